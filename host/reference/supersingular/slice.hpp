// Bit-sliced words: 64 coefficients of a polynomial over F_2 or F_3, added all at once.
#pragma once

#include <array>
#include <cstdint>

namespace pairwarp::reference::supersingular {

inline constexpr unsigned digits_per_word = 64;

/// The residue of n in [0, P).
template <unsigned P>
constexpr unsigned residue(int n) {
    constexpr int p = P;
    return static_cast<unsigned>((n % p + p) % p);
}

/// 64 elements of F_P. Bit i of `planes[v - 1]` is set when digit i has the value v.
template <unsigned P>
struct Slice {
    static_assert(P == 2 || P == 3);

    std::array<std::uint64_t, P - 1> planes;

    bool operator==(const Slice&) const = default;
    bool is_zero() const { return (planes.front() | planes.back()) == 0; }

    /// The word with `function` applied to each plane.
    template <class Function>
    Slice map(Function function) const {
        if constexpr (P == 2) {
            return {{function(planes[0])}};
        } else {
            return {{function(planes[0]), function(planes[1])}};
        }
    }

    /// Digit i, in [0, P).
    unsigned digit(unsigned i) const { return static_cast<unsigned>((*this >> i).window(1)); }

    /// The lowest `width` bits of each plane, side by side.
    std::uint64_t window(unsigned width) const {
        const std::uint64_t mask = (std::uint64_t{1} << width) - 1;
        return (planes.front() & mask) | (planes.back() & mask) << width * (P - 2);
    }

    /// Shifts by fewer than 64 digits.
    Slice operator<<(unsigned n) const {
        return map([n](std::uint64_t plane) { return plane << n; });
    }
    Slice operator>>(unsigned n) const {
        return map([n](std::uint64_t plane) { return plane >> n; });
    }

    /// The digits that `<< n` pushes into the next word, for n < 64.
    Slice overflow(unsigned n) const { return *this >> 1 >> (digits_per_word - 1 - n); }

    /// The sum of two words that have no non-zero digit in the same place.
    Slice operator|(const Slice& other) const {
        Slice sum = *this;
        sum.planes.front() |= other.planes.front();
        sum.planes.back() |= other.planes.back();
        return sum;
    }

    Slice operator+(const Slice& other) const {
        if constexpr (P == 2) {
            return {{planes[0] ^ other.planes[0]}};
        } else {
            const auto [one, two] = planes;
            const std::uint64_t differ = (one | other.planes[1]) ^ (two | other.planes[0]);
            return {{(two | other.planes[1]) ^ differ, (one | other.planes[0]) ^ differ}};
        }
    }

    Slice operator-() const {
        if constexpr (P == 2) {
            return *this;
        } else {
            return {{planes[1], planes[0]}};
        }
    }

    /// Word `part` (below P) of the P words in which digit i has moved to place P i.
    Slice spread(unsigned part) const {
        static constexpr auto spread_byte = [] {
            std::array<std::uint32_t, 256> table{};
            for (unsigned byte = 1; byte < table.size(); ++byte) {
                table[byte] = table[byte / 2] << P | (byte & 1U);
            }
            return table;
        }();
        const unsigned first = (digits_per_word * part + P - 1) / P;
        return map([&](std::uint64_t plane) {
            std::uint64_t result = 0;
            plane >>= first;
#pragma GCC unroll 4
            for (unsigned place = 0; place < digits_per_word; place += 8 * P, plane >>= 8U) {
                result |= std::uint64_t{spread_byte[plane & 0xffU]} << place;
            }
            return result << (P * first - digits_per_word * part);
        });
    }
};

} // namespace pairwarp::reference::supersingular
