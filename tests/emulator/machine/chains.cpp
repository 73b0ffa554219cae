#include "machine/chains.hpp"

#include "machine/arithmetic.hpp"
#include "machine/lanes.hpp"

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace emulator {
namespace {

/// The rows of high:low = a * b + add_high:add_low + carry. As in every link of a chain, the carry
/// is the last input and the second output.
struct ProductRows {
    ProductRows(const LaneState& state, const Instruction& op)
        : a(state.row(op.in[0])), b(state.row(op.in[1])), add_low(state.row(op.in[2])),
          add_high(state.row(op.in[3])), low(state.row(op.out[0])), high(state.row(op.out[2])) {}

    const u32 *a, *b, *add_low, *add_high;
    u32 *low, *high;
};

Slot carry_in(const Instruction& op) {
    return op.in[op.inputs - 1];
}
Slot carry_out(const Instruction& op) {
    return op.out[1];
}

void product(LaneState& state, const Instruction& op) {
    const ProductRows rows(state, op);
    const u32* const carry = state.row(carry_in(op));
    u32* const next_carry = state.row(carry_out(op));
    across_lanes(state, [&](std::size_t lane) {
        const u64 low = u64{rows.a[lane]} * rows.b[lane] + rows.add_low[lane] + carry[lane];
        const u64 high = (low >> 32U) + rows.add_high[lane];
        rows.low[lane] = static_cast<u32>(low);
        rows.high[lane] = static_cast<u32>(high);
        next_carry[lane] = high >> 32U;
    });
}

#ifdef __x86_64__
/// Eight lanes of a row.
using Octet [[gnu::vector_size(32), gnu::may_alias]] = u32;

const Octet& octet(const u32* row, std::size_t index) {
    return reinterpret_cast<const Octet*>(row)[index];
}

Octet& octet(u32* row, std::size_t index) {
    return reinterpret_cast<Octet*>(row)[index];
}

/// Gives a + b + carry, and updates the carry.
[[gnu::target("avx2")]] Octet add(Octet a, Octet b, Octet& carry) {
    const Octet sum = a + b + carry;
    carry = ((a & b) | ((a | b) & ~sum)) >> 31;
    return sum;
}

template <bool subtracts>
struct SumLink {
    SumLink(const LaneState& state, const Instruction& op)
        : a(state.row(op.in[0])), b(state.row(op.in[1])), result(state.row(op.out[0])) {}

    /// a - b - borrow is the complement of ~a + b + borrow, and borrows when that carries.
    [[gnu::target("avx2")]] void step(std::size_t index, Octet& carry) const {
        constexpr u32 flip = subtracts ? ~0U : 0;
        octet(result, index) = add(octet(a, index) ^ flip, octet(b, index), carry) ^ flip;
    }

    const u32 *a, *b;
    u32* result;
};

struct ProductLink : ProductRows {
    using ProductRows::ProductRows;

    /// Even and odd lanes are multiplied in place. Compilers widen by moving words between lanes,
    /// which doubles the work.
    [[gnu::target("avx2")]] void step(std::size_t index, Octet& carry) const {
        const auto x = __m256i(octet(a, index));
        const auto y = __m256i(octet(b, index));
        const __m256i even = _mm256_mul_epu32(x, y);
        const __m256i odd = _mm256_mul_epu32(_mm256_srli_epi64(x, 32), _mm256_srli_epi64(y, 32));
        const auto product_low = Octet(_mm256_blend_epi32(even, _mm256_slli_epi64(odd, 32), 0xAA));
        const auto product_high = Octet(_mm256_blend_epi32(_mm256_srli_epi64(even, 32), odd, 0xAA));

        const Octet addend = octet(add_high, index);
        octet(low, index) = add(product_low, octet(add_low, index), carry);
        const Octet sum = product_high + addend + carry; // product_high + carry cannot wrap
        octet(high, index) = sum;
        carry = Octet(sum >= addend) + 1;
    }
};

template <class Link, std::size_t... index>
[[gnu::target("avx2"), gnu::flatten]] void run_links(LaneState& state, const Instruction& first) {
    Octet carry[] = {octet(state.row(carry_in(first)), index)...};
    const Instruction* const end = &first + first.run;
    for (const Instruction* op = &first; op != end; ++op) {
        const Link link(state, *op);
        (link.step(index, carry[index]), ...);
    }
    ((octet(state.row(carry_out(first)), index) = carry[index]), ...);
}

template <class Link>
void chain(LaneState& state, const Instruction& first) {
    if (state.octets == 1) {
        run_links<Link, 0>(state, first);
    } else if (state.octets == 2) {
        run_links<Link, 0, 1>(state, first);
    } else {
        run_links<Link, 0, 1, 2, 3>(state, first);
    }
}
#endif

} // namespace

bool fuse_product(Instruction& low, const Instruction& high) {
    static const Handler mad_low = find_form("mad.lo.cc.u32")->handler;
    static const Handler mad_high = find_form("madc.hi.cc.u32")->handler;
    if (low.handler != mad_low || high.handler != mad_high) {
        return false;
    }
    const bool chained = carry_in(high) == carry_out(low) && carry_out(high) == carry_out(low);
    const bool same_factors = low.in[0] == high.in[0] && low.in[1] == high.in[1];
    const bool reads_low =
        high.in[0] == low.out[0] || high.in[1] == low.out[0] || high.in[2] == low.out[0];
    if (!chained || !same_factors || reads_low) {
        return false;
    }
    low.handler = vectorised<product>();
    low.in = {low.in[0], low.in[1], low.in[2], high.in[2], carry_in(low)};
    low.inputs = 5;
    low.out[2] = high.out[0];
    low.outputs = 3;
    low.multiplier = true;
    return true;
}

Handler chain_handler([[maybe_unused]] const Instruction& previous,
                      [[maybe_unused]] const Instruction& next) {
#ifdef __x86_64__
    static const Handler sum = find_form("addc.u32")->handler;
    static const Handler difference = find_form("subc.u32")->handler;
    const Handler handler = next.handler == vectorised<product>() ? chain<ProductLink>
                            : next.handler == sum                 ? chain<SumLink<false>>
                            : next.handler == difference          ? chain<SumLink<true>>
                                                                  : nullptr;
    if (handler != nullptr && use_avx2() && previous.handler == next.handler &&
        carry_in(next) == carry_out(previous) && carry_out(next) == carry_out(previous)) {
        return handler;
    }
#endif
    return nullptr;
}

} // namespace emulator
