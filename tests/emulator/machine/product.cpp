#include "machine/product.hpp"

#include "machine/arithmetic.hpp"
#include "machine/lanes.hpp"

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace emulator {
namespace {

/// The rows of high:low = a * b + add_high:add_low + carry_in.
struct ProductRows {
    ProductRows(const LaneState& state, const Instruction& op)
        : a(state.row(op.in[0])), b(state.row(op.in[1])), add_low(state.row(op.in[2])),
          carry_in(state.row(op.in[3])), add_high(state.row(op.in[4])), low(state.row(op.out[0])),
          carry_out(state.row(op.out[1])), high(state.row(op.out[2])) {}

    const u32 *a, *b, *add_low, *carry_in, *add_high;
    u32 *low, *carry_out, *high;
};

/// Without `high_carries`, the carry is left as the low half set it.
template <bool high_carries>
void product(LaneState& state, const Instruction& op) {
    const ProductRows rows(state, op);
    across_lanes(state, [&](std::size_t lane) {
        const u64 whole = u64{rows.a[lane]} * rows.b[lane];
        const u64 low = (whole & 0xFFFFFFFF) + rows.add_low[lane] + rows.carry_in[lane];
        const u64 high = (whole >> 32) + rows.add_high[lane] + (low >> 32);
        rows.low[lane] = static_cast<u32>(low);
        rows.high[lane] = static_cast<u32>(high);
        rows.carry_out[lane] = (high_carries ? high : low) >> 32;
    });
}

#ifdef __x86_64__
using Octet [[gnu::vector_size(32), gnu::may_alias]] = u32;

/// The same by hand: compilers widen by moving words between lanes, which doubles the work.
template <bool high_carries>
[[gnu::target("avx2")]] void product_avx2(LaneState& state, const Instruction& op) {
    const ProductRows rows(state, op);
    const std::size_t width = std::size_t{state.octets} * 8;
    for (std::size_t lane = 0; lane < width; lane += 8) {
        const __m256i a = *reinterpret_cast<const __m256i*>(rows.a + lane);
        const __m256i b = *reinterpret_cast<const __m256i*>(rows.b + lane);
        const __m256i even = _mm256_mul_epu32(a, b);
        const __m256i odd = _mm256_mul_epu32(_mm256_srli_epi64(a, 32), _mm256_srli_epi64(b, 32));
        const auto product_low = Octet(_mm256_blend_epi32(even, _mm256_slli_epi64(odd, 32), 0xAA));
        const auto product_high = Octet(_mm256_blend_epi32(_mm256_srli_epi64(even, 32), odd, 0xAA));

        const Octet add_low = *reinterpret_cast<const Octet*>(rows.add_low + lane);
        const Octet add_high = *reinterpret_cast<const Octet*>(rows.add_high + lane);
        const Octet carry_in = *reinterpret_cast<const Octet*>(rows.carry_in + lane);
        const Octet low = product_low + add_low + carry_in;
        const Octet middle = ((product_low & add_low) | ((product_low | add_low) & ~low)) >> 31;
        const Octet high = product_high + middle + add_high; // product_high is below 2^32 - 1
        *reinterpret_cast<Octet*>(rows.low + lane) = low;
        *reinterpret_cast<Octet*>(rows.high + lane) = high;
        *reinterpret_cast<Octet*>(rows.carry_out + lane) =
            high_carries ? Octet(high >= add_high) + 1 : middle;
    }
}
#endif

template <bool high_carries>
Handler product_handler() {
#ifdef __x86_64__
    if (use_avx2()) {
        return product_avx2<high_carries>;
    }
#endif
    return product<high_carries>;
}

} // namespace

bool fuse_product(Instruction& low, const Instruction& high, Slot unused) {
    static const Handler mad_low = find_form("mad.lo.cc.u32")->handler;
    static const Handler mad_high = find_form("madc.hi.u32")->handler;
    static const Handler mul_low = find_form("mul.lo.u32")->handler;
    static const Handler mul_high = find_form("mul.hi.u32")->handler;

    const bool chained = low.handler == mad_low && high.handler == mad_high &&
                         high.in[3] == low.out[1] && high.in[2] != low.out[0];
    const bool plain = low.handler == mul_low && high.handler == mul_high;
    const bool same_factors = low.in[0] == high.in[0] && low.in[1] == high.in[1] &&
                              low.out[0] != high.in[0] && low.out[0] != high.in[1];
    if (!(chained || plain) || !same_factors) {
        return false;
    }
    if (plain) {
        low.in[2] = low.in[3] = constant_slot(0);
        low.out[1] = unused;
    }
    const bool high_carries = chained && high.out[1] == low.out[1];
    low.handler = high_carries ? product_handler<true>() : product_handler<false>();
    low.in[4] = chained ? high.in[2] : constant_slot(0);
    low.out[2] = high.out[0];
    low.inputs = 5;
    low.outputs = 3;
    low.multiplier = high.multiplier;
    return true;
}

} // namespace emulator
