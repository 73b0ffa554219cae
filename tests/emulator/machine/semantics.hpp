// What the integer instructions compute in one lane, after chapter 9.7 of NVIDIA's PTX ISA.
#pragma once

#include "machine/program.hpp"

#include <algorithm>
#include <bit>
#include <type_traits>

namespace emulator::semantics {

template <class T>
constexpr u32 bits = 8 * sizeof(T);

template <class T>
using Unsigned = std::make_unsigned_t<T>;

/// Twice as wide as T, with the same signedness.
template <class T>
using Wide = std::conditional_t<
    std::is_signed_v<T>,
    std::conditional_t<bits<T> == 16, s32, std::conditional_t<bits<T> == 32, s64, __int128_t>>,
    std::conditional_t<bits<T> == 16, u32, std::conditional_t<bits<T> == 32, u64, __uint128_t>>>;

template <class T>
struct Carried {
    T value;
    u32 carry;
};

// clang-format off
template <class T> T move(T a) { return a; }
template <class T> T add(T a, T b) { return a + b; }
template <class T> T subtract(T a, T b) { return a - b; }
template <class T> T negate(T a) { return 0 - a; }
template <class T> T absolute(T a) { return a < 0 ? 0 - static_cast<Unsigned<T>>(a) : a; }
template <class T> T minimum(T a, T b) { return a < b ? a : b; }
template <class T> T maximum(T a, T b) { return a < b ? b : a; }

template <class T> T multiply_low(T a, T b) { return a * b; }
template <class T> Wide<T> multiply_wide(T a, T b) { return static_cast<Wide<T>>(a) * b; }
template <class T> T multiply_high(T a, T b) {
    return static_cast<Wide<Unsigned<T>>>(multiply_wide(a, b)) >> bits<T>;
}
template <class T> T mad_low(T a, T b, T c) { return a * b + c; }
template <class T> T mad_high(T a, T b, Unsigned<T> c) { return multiply_high(a, b) + c; }
template <class T> Wide<T> mad_wide(T a, T b, Unsigned<Wide<T>> c) {
    return multiply_wide(a, b) + c;
}

template <class T> T bit_and(T a, T b) { return a & b; }
template <class T> T bit_or(T a, T b) { return a | b; }
template <class T> T bit_xor(T a, T b) { return a ^ b; }
template <class T> T bit_not(T a) { return ~a; }
template <class T> T is_zero(T a) { return a == 0; }
template <class T> T is_nonzero(T a) { return a != 0; }
template <class T> T select(T a, T b, u32 predicate) { return predicate != 0 ? a : b; }

template <class T> u32 equal(T a, T b) { return a == b; }
template <class T> u32 unequal(T a, T b) { return a != b; }
template <class T> u32 less(T a, T b) { return a < b; }
template <class T> u32 at_most(T a, T b) { return a <= b; }
template <class T> u32 greater(T a, T b) { return a > b; }
template <class T> u32 at_least(T a, T b) { return a >= b; }

template <class T> u32 population(T a) { return std::popcount(a); }
template <class T> u32 leading_zeros(T a) { return std::countl_zero(a); }
// clang-format on

/// Division by zero is unspecified and does not trap; it gives all ones here.
template <class T>
T divide(T a, T b) {
    return b == 0 ? static_cast<T>(-1) : static_cast<T>(static_cast<Wide<T>>(a) / b);
}

template <class T>
T remainder(T a, T b) {
    return b == 0 ? static_cast<T>(-1) : static_cast<T>(static_cast<Wide<T>>(a) % b);
}

template <class T>
Carried<T> add_carry(T a, T b, u32 carry) {
    const T sum = a + b + carry;
    return {sum, static_cast<u32>(((a & b) | ((a | b) & ~sum)) >> (bits<T> - 1))};
}

template <class T>
Carried<T> subtract_borrow(T a, T b, u32 borrow) {
    const T difference = a - b - borrow;
    return {difference, static_cast<u32>(((~a & b) | ((~a | b) & difference)) >> (bits<T> - 1))};
}

template <class T>
Carried<T> mad_low_carry(T a, T b, T c, u32 carry) {
    return add_carry<T>(a * b, c, carry);
}

template <class T>
Carried<Unsigned<T>> mad_high_carry(T a, T b, Unsigned<T> c, u32 carry) {
    return add_carry<Unsigned<T>>(multiply_high(a, b), c, carry);
}

/// Shift amounts beyond the width act as the width.
template <class T>
T shift_left(T a, u32 amount) {
    return amount < bits<T> ? a << amount : 0;
}

template <class T>
T shift_right(T a, u32 amount) {
    if constexpr (std::is_signed_v<T>) {
        // NOLINTNEXTLINE(bugprone-signed-bitwise): shr.s is the arithmetic shift
        return a >> std::min(amount, bits<T> - 1);
    } else {
        return amount < bits<T> ? a >> amount : 0;
    }
}

template <bool left, bool clamp>
u32 funnel_shift(u32 low, u32 high, u32 amount) {
    const u32 n = clamp ? std::min(amount, 32U) : amount & 31U;
    return left ? shift_left(high, n) | shift_right(low, 32 - n)
                : shift_left(high, 32 - n) | shift_right(low, n);
}

template <class T>
T reverse(T a) {
    T reversed = 0;
    for (u32 bit = 0; bit < bits<T>; ++bit) {
        reversed = reversed << 1U | (a >> bit & 1U);
    }
    return reversed;
}

/// The position of the highest bit that is not a sign bit, or its distance from the top.
template <class T, bool as_shift>
u32 find_bit(T a) {
    const auto magnitude = static_cast<Unsigned<T>>(std::is_signed_v<T> && a < T{} ? -1 - a : a);
    if (magnitude == 0) {
        return ~0U;
    }
    const u32 zeros = std::countl_zero(magnitude);
    return as_shift ? zeros : bits<T> - 1 - zeros;
}

template <class T>
T extract_field(T a, u32 position, u32 length) {
    const u32 spare = bits<T> - std::min(length & 0xFFU, bits<T>);
    const auto field = static_cast<Unsigned<T>>(shift_right(a, position & 0xFFU));
    return shift_right(static_cast<T>(shift_left(field, spare)), spare);
}

template <class T>
T insert_field(T field, T base, u32 position, u32 length) {
    const T mask = shift_left<T>(~shift_left<T>(~T{}, length & 0xFFU), position & 0xFFU);
    return (shift_left(field, position & 0xFFU) & mask) | (base & ~mask);
}

/// Each nibble of `selectors` picks a byte of b:a; its top bit asks for that byte's sign instead.
inline u32 permute(u32 a, u32 b, u32 selectors) {
    const auto pick = [&](u32 selector) {
        const u32 byte = ((selector & 4U) != 0 ? b : a) >> 8U * (selector & 3U) & 0xFFU;
        return (selector & 8U) != 0 ? (byte >> 7U) * 0xFF : byte;
    };
    return pick(selectors) | pick(selectors >> 4U) << 8U | pick(selectors >> 8U) << 16U |
           pick(selectors >> 12U) << 24U;
}

/// Each bit of the result is bit 4a + 2b + c of `table`.
inline u32 lookup3(u32 a, u32 b, u32 c, u32 table) {
    const auto entry = [&](u32 index) { return 0 - (table >> index & 1U); };
    const auto by_c = [&](u32 index) { return (c & entry(index + 1)) | (~c & entry(index)); };
    const auto by_b = [&](u32 index) { return (b & by_c(index + 2)) | (~b & by_c(index)); };
    return (a & by_b(4)) | (~a & by_b(0));
}

} // namespace emulator::semantics
