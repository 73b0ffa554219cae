// Each integer instruction against plain C++, on edge values and seeded random ones.
#include "gpu.hpp"

#include <random>
#include <sstream>

namespace {

using Big = __int128_t;
using UnsignedBig = __uint128_t;

/// One thread's operands, read as a type such as "s32".
struct Operands {
    unsigned width;
    bool is_signed;
    const u64* raw;

    [[nodiscard]] Big as_type(u64 value) const {
        const Big modulus = Big(UnsignedBig{1} << width);
        const Big low = value % modulus;
        return is_signed && low >= modulus / 2 ? low - modulus : low;
    }
    [[nodiscard]] Big a() const { return as_type(raw[0]); }
    [[nodiscard]] Big b() const { return as_type(raw[1]); }
    [[nodiscard]] Big c() const { return as_type(raw[2]); }
    [[nodiscard]] UnsignedBig product() const { return UnsignedBig(a()) * UnsignedBig(b()); }
    [[nodiscard]] u32 word(int index) const { return raw[index]; }
    [[nodiscard]] u64 bit_of_a(unsigned index) const { return raw[0] >> index & 1U; }
};

using Expected = UnsignedBig (*)(const Operands&);
#define EXPECT(value) [](const Operands& v) -> UnsignedBig { return (value); }

/// 1,024 threads' operands: small numbers, runs of ones, and random words.
std::vector<u64> interesting_inputs() {
    std::mt19937_64 random(1); // NOLINT(bugprone-random-generator-seed): the test must repeat
    std::vector<u64> inputs(4096);
    for (u64& input : inputs) {
        const u64 boundary = u64{1} << (random() % 8 * 8 + 7);
        const u64 choices[] = {0,        ~u64{0}, random() % 70, boundary, boundary - 1,
                               random(), random()};
        input = choices[random() % std::size(choices)];
    }
    return inputs;
}

void replace_all(std::string& text, char mark, const std::string& with) {
    for (std::size_t at = text.find(mark); at != std::string::npos; at = text.find(mark, at)) {
        text.replace(at, 1, with);
    }
}

/// Runs `code` for each of the space-separated `types`. In it T stands for the type, and A, B, C
/// and X for registers of that width. The result is X, or else `result_width` bits of %x or %x32.
void compare(const std::string& code, const std::string& types, Expected expected,
             unsigned result_width = 0) {
    static const std::vector<u64> inputs = interesting_inputs();
    std::istringstream list(types);
    for (std::string type; list >> type;) {
        const unsigned width = std::stoi(type.substr(1));
        const unsigned bits = result_width == 0 ? width : result_width;
        const std::string suffix = width == 64 ? "" : type.substr(1);
        std::string body = code + ";";
        replace_all(body, 'T', type);
        for (const char name : {'a', 'b', 'c', 'x'}) {
            replace_all(body, static_cast<char>(name - 'a' + 'A'), std::string{'%', name} + suffix);
        }
        body += bits == 16 ? "cvt.u64.u16 %x, %x16;" : bits == 32 ? "cvt.u64.u32 %x, %x32;" : "";

        const std::vector<u64> results = Gpu::run(body, inputs);
        for (std::size_t thread = 0; thread < results.size(); ++thread) {
            const u64* const raw = &inputs[4 * thread];
            const auto wanted =
                static_cast<u64>(expected({width, type[0] == 's', raw}) % (UnsignedBig{1} << bits));
            if (results[thread] != wanted) {
                CAPTURE(body, raw[0], raw[1], raw[2], raw[3]);
                REQUIRE(results[thread] == wanted);
            }
        }
        SUCCEED();
    }
}

const char* const integers = "u16 u32 u64 s16 s32 s64";
const char* const bit_types = "b16 b32 b64";

// The next four follow the pseudocode of the PTX ISA, bit by bit.

u64 extracted(const Operands& v) {
    const unsigned position = v.word(1) % 256;
    const unsigned length = v.word(2) % 256;
    const unsigned top = v.width - 1;
    const u64 sign =
        v.is_signed && length != 0 ? v.bit_of_a(std::min(position + length - 1, top)) : 0;
    u64 result = 0;
    for (unsigned i = 0; i <= top; ++i) {
        result |= (i < length && position + i <= top ? v.bit_of_a(position + i) : sign) << i;
    }
    return result;
}

u64 inserted(const Operands& v) {
    const unsigned position = v.word(2) % 256;
    u64 result = v.raw[1];
    for (unsigned i = 0; i < v.word(3) % 256 && position + i < v.width; ++i) {
        result = (result & ~(u64{1} << (position + i))) | v.bit_of_a(i) << (position + i);
    }
    return result;
}

/// -1 if every bit is a sign bit.
int highest_bit(const Operands& v) {
    int index = static_cast<int>(v.width) - 1;
    while (index >= 0 && v.bit_of_a(index) == (v.a() < 0 ? 1 : 0)) {
        --index;
    }
    return index;
}

u64 permuted(const Operands& v) {
    const u64 bytes = u64{v.word(1)} << 32U | v.word(0);
    u64 result = 0;
    for (unsigned i = 0; i < 32; ++i) {
        const unsigned selector = v.word(2) >> (i / 8 * 4) & 15U;
        result |= (bytes >> (selector % 8 * 8 + (selector >= 8 ? 7 : i % 8)) & 1U) << i;
    }
    return result;
}

template <class Bit>
u64 sum_over_bits(const Operands& v, Bit bit) {
    u64 sum = 0;
    for (unsigned i = 0; i < v.width; ++i) {
        sum += bit(i);
    }
    return sum;
}

u64 funnel(const Operands& v) {
    return u64{v.word(1)} << 32U | v.word(0);
}

/// a + c + the carry out of a + b.
UnsignedBig second_sum(const Operands& v) {
    return v.a() + v.c() + (UnsignedBig(v.a() + v.b()) >> v.width);
}

/// a32 * b32 + c + the carry out of 2 * d32.
UnsignedBig multiply_add(const Operands& v) {
    return UnsignedBig{v.word(0)} * v.word(1) + v.raw[2] + (v.word(3) >> 31U);
}

} // namespace

TEST_CASE_METHOD(Gpu, "integer arithmetic") {
    compare("add.T X, A, B", integers, EXPECT(v.a() + v.b()));
    compare("sub.T X, A, B", integers, EXPECT(v.a() - v.b()));
    compare("add.T X, A, -0x11", integers, EXPECT(v.a() - 17));
    compare("neg.T X, A", "s16 s32 s64", EXPECT(-v.a()));
    compare("abs.T X, A", "s16 s32 s64", EXPECT(v.a() < 0 ? -v.a() : v.a()));
    compare("min.T X, A, B", integers, EXPECT(std::min(v.a(), v.b())));
    compare("max.T X, A, B", integers, EXPECT(std::max(v.a(), v.b())));
    compare("div.T X, A, B", integers, EXPECT(v.b() == 0 ? -1 : v.a() / v.b()));
    compare("rem.T X, A, B", integers, EXPECT(v.b() == 0 ? -1 : v.a() % v.b()));
    compare("mul.lo.T X, A, B", integers, EXPECT(v.product()));
    compare("mul.hi.T X, A, B", integers, EXPECT(v.product() >> v.width));
    compare("mad.lo.T X, A, B, C", integers, EXPECT(v.product() + v.c()));
    compare("mad.hi.T X, A, B, C", integers, EXPECT((v.product() >> v.width) + v.c()));
    compare("mul.wide.T %x32, A, B", "u16 s16", EXPECT(v.product()), 32);
    compare("mul.wide.T %x, A, B", "u32 s32", EXPECT(v.product()), 64);
    compare("mad.wide.T %x, A, B, %c", "u32 s32", EXPECT(v.product() + v.raw[2]), 64);
}

TEST_CASE_METHOD(Gpu, "logic, shifts and bit fields") {
    compare("and.T X, A, B", bit_types, EXPECT(v.raw[0] & v.raw[1]));
    compare("or.T X, A, B", bit_types, EXPECT(v.raw[0] | v.raw[1]));
    compare("xor.T X, A, B", bit_types, EXPECT(v.raw[0] ^ v.raw[1]));
    compare("not.T X, A", bit_types, EXPECT(~v.raw[0]));
    compare("cnot.T X, A", bit_types, EXPECT(v.a() == 0));
    compare("shl.T X, A, %b32", bit_types, EXPECT(UnsignedBig(v.a()) << std::min(v.word(1), 64U)));
    compare("shr.T X, A, %b32", integers, EXPECT(UnsignedBig(v.a()) >> std::min(v.word(1), 64U)));
    compare("shf.l.wrap.T X, A, B, C", "b32", EXPECT(funnel(v) << v.word(2) % 32 >> 32U));
    compare("shf.r.wrap.T X, A, B, C", "b32", EXPECT(funnel(v) >> v.word(2) % 32));
    compare("shf.l.clamp.T X, A, B, C", "b32",
            EXPECT(funnel(v) << std::min(v.word(2), 32U) >> 32U));
    compare("shf.r.clamp.T X, A, B, C", "b32", EXPECT(funnel(v) >> std::min(v.word(2), 32U)));
    compare("lop3.T X, A, B, C, 0xca", "b32",
            EXPECT((v.raw[0] & v.raw[1]) | (~v.raw[0] & v.raw[2])));
    compare("lop3.T X, A, B, C, 0x1e", "b32", EXPECT(v.raw[0] ^ (v.raw[1] | v.raw[2])));
    compare("prmt.T X, A, B, C", "b32", EXPECT(permuted(v)));
    compare("bfe.T X, A, %b32, %c32", "u32 s32 u64 s64", EXPECT(extracted(v)));
    compare("bfi.T X, A, B, %c32, %d32", "b32 b64", EXPECT(inserted(v)));
    compare("bfind.T %x32, A", "u32 s32 u64 s64", EXPECT(highest_bit(v)), 32);
    compare("bfind.shiftamt.T %x32, A", "u32 s32 u64 s64",
            EXPECT(highest_bit(v) < 0 ? ~0U : v.width - 1 - highest_bit(v)), 32);
    compare("clz.T %x32, A", "b32 b64", EXPECT(v.width - 1 - highest_bit(v)), 32);
    compare("popc.T %x32, A", "b32 b64",
            EXPECT(sum_over_bits(v, [&](unsigned i) { return v.bit_of_a(i); })), 32);
    compare("brev.T X, A", "b32 b64",
            EXPECT(sum_over_bits(v, [&](unsigned i) { return v.bit_of_a(v.width - 1 - i) << i; })));
}

TEST_CASE_METHOD(Gpu, "comparisons and predicates") {
    const std::string choose = ".T %p, A, B; selp.T X, C, 7, %p";
    compare("setp.eq" + choose, integers, EXPECT(v.a() == v.b() ? v.c() : 7));
    compare("setp.ne" + choose, integers, EXPECT(v.a() != v.b() ? v.c() : 7));
    compare("setp.lt" + choose, integers, EXPECT(v.a() < v.b() ? v.c() : 7));
    compare("setp.le" + choose, integers, EXPECT(v.a() <= v.b() ? v.c() : 7));
    compare("setp.gt" + choose, integers, EXPECT(v.a() > v.b() ? v.c() : 7));
    compare("setp.ge" + choose, integers, EXPECT(v.a() >= v.b() ? v.c() : 7));
    compare("setp.lo" + choose, "u32", EXPECT(v.a() < v.b() ? v.c() : 7));
    compare("setp.hs" + choose, "u32", EXPECT(v.a() >= v.b() ? v.c() : 7));

    const std::string signs = "setp.lt.T %p, A, 0; setp.lt.T %q, B, 0;";
    const std::string result = "; selp.T X, 1, 0, %p";
    compare(signs + "and.pred %p, %p, !%q" + result, "s32", EXPECT(v.a() < 0 && v.b() >= 0));
    compare(signs + "or.pred %p, %p, %q" + result, "s32", EXPECT(v.a() < 0 || v.b() < 0));
    compare(signs + "mov.pred %q, -1; xor.pred %p, %p, %q" + result, "s32", EXPECT(v.a() >= 0));
    compare(signs + "mov.T X, C; @!%p add.T X, X, 1", "s32", EXPECT(v.c() + (v.a() >= 0)));
}

TEST_CASE_METHOD(Gpu, "conversions, packing and narrow loads") {
    using std::int16_t, std::int32_t, std::int8_t;
    compare("cvt.u64.T %x, A", integers, EXPECT(v.a()), 64);
    compare("cvt.s32.T %x32, A", integers, EXPECT(v.a()), 32);
    compare("cvt.T.s8 X, A", integers, EXPECT(static_cast<int8_t>(v.raw[0])));
    compare("cvt.T.u8 X, A", integers, EXPECT(v.raw[0] % 256));
    compare("cvt.s16.T %x, A", "u32 u64", EXPECT(static_cast<int16_t>(v.raw[0])), 64);
    compare("cvt.u32.T %x, A", "s16", EXPECT(static_cast<u32>(v.a())), 64);
    compare("mov.T X, {%a32, %b32}", "b64", EXPECT(funnel(v)));
    compare("mov.T X, {%a16, %b16}", "b32", EXPECT(v.word(1) << 16U | v.word(0) % 65536));
    compare("mov.b64 {_, %x32}, %a", "b32", EXPECT(v.raw[0] >> 32U));
    compare("mov.b64 {_, _, _, %x16}, %a", "b16", EXPECT(v.raw[0] >> 48U));
    compare("ld.global.s8 X, [%row+1]", integers, EXPECT(static_cast<int8_t>(v.raw[0] >> 8U)));
    compare("ld.u16 X, [%row+10]", integers, EXPECT(v.raw[1] >> 16U & 0xFFFFU));
    compare("ld.global.nc.s32 X, [%row+4]", "s64", EXPECT(static_cast<int32_t>(v.raw[0] >> 32U)));
    compare("{ .local .align 8 .b8 frame[8]; st.local.u64 [frame], %a;"
            "st.local.v2.u8 [frame+2], {%b16, %c16}; ld.local.s16 X, [frame+2]; } mov.T X, X",
            integers, EXPECT(static_cast<int16_t>(v.raw[1] % 256 | v.raw[2] << 8U)));
}

TEST_CASE_METHOD(Gpu, "carry chains") {
    const char* const words = "u32 u64";
    compare("add.cc.T X, A, B; addc.cc.T X, A, C; addc.T X, X, 0", words,
            EXPECT(second_sum(v) + (second_sum(v) >> v.width)));
    compare("sub.cc.T X, A, B; subc.cc.T X, A, C; subc.T X, X, 0", words,
            EXPECT(v.a() - v.c() - (v.a() < v.b()) - (v.a() < v.c() + (v.a() < v.b()))));
    compare("mad.lo.cc.T X, A, B, C; madc.hi.T X, A, B, 0", words,
            EXPECT((v.product() + v.c()) >> v.width));
    compare("mad.hi.cc.T X, A, B, C; madc.lo.T X, A, C, 0", words,
            EXPECT(UnsignedBig(v.a()) * v.c() + (((v.product() >> v.width) + v.c()) >> v.width)));
}

TEST_CASE_METHOD(Gpu, "the two halves of a product, which run as one instruction") {
    const std::string low = "mov.b64 {%x32, %y32}, %c; add.cc.T %d32, %d32, %d32;"
                            "madc.lo.cc.T %x32, A, B, %x32;";
    const std::string both = low + "madc.hi.cc.T %y32, A, B, %y32;";
    compare(both + "mov.b64 %x, {%x32, %y32}", "u32", EXPECT(multiply_add(v)), 64);
    compare(both + "addc.T X, 0, 0", "u32", EXPECT(multiply_add(v) >> 64U));
    compare(low + "madc.hi.T %y32, A, B, %y32; addc.T X, 0, 0", "u32",
            EXPECT((u32(v.product()) + u64{v.word(2)} + (v.word(3) >> 31U)) >> 32U));

    // The high half reads what the low half wrote.
    compare("mad.lo.cc.T A, A, B, 0; madc.hi.cc.T X, A, B, 0", "u32",
            EXPECT(u32(v.product()) * u64{v.word(1)} >> 32U));
    compare("mad.lo.cc.T X, A, B, 0; madc.hi.cc.T X, A, B, X", "u32",
            EXPECT(v.product() + (v.product() >> 32U)));
}
