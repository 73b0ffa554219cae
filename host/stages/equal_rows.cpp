// A hash table with chains, under a universal hash (Carter and Wegman) whose key is new each time.
// So the expected time is linear for any rows. The hash never decides that two are equal.

#include "stages/equal_rows.hpp"

#include "backends/process.hpp"

#include <bit>
#include <cstring>

namespace pairwarp {
namespace {

__extension__ using Wide = unsigned __int128;

/// A row is the coefficients of a polynomial, seven bytes each, and its hash is the value at a
/// secret point modulo 2^61 - 1. Two rows of n coefficients agree at no more than n points.
class KeyedHash {
public:
    /// Continues the hash `state` with a row. States are below 2^62, and not fully reduced.
    [[nodiscard]] std::uint64_t absorb(std::uint64_t state, const std::optional<Bytes>& row) const {
        Bytes rest = row.value_or(Bytes{});
        state = step(state, 1, row ? rest.size() + 1 : 0);
        for (; rest.size() > 14; rest = rest.subspan(14)) {
            state = step(state, seven_bytes(rest.data()), seven_bytes(rest.data() + 7));
        }
        std::array<std::uint8_t, 15> last{};
        std::ranges::copy(rest, last.begin());
        return step(state, seven_bytes(last.data()), seven_bytes(last.data() + 7));
    }

    /// Dietzfelbinger's multiply-shift, to one of 2^bits chains.
    [[nodiscard]] std::size_t chain_of(std::uint64_t state, int bits) const {
        return state * multiplier_ >> (64 - bits);
    }

private:
    static constexpr std::uint64_t prime = (std::uint64_t{1} << 61) - 1;

    /// From below 2^124 to below 2^62.
    static std::uint64_t reduce(Wide n) {
        const auto folded = static_cast<std::uint64_t>((n & prime) + (n >> 61));
        return (folded & prime) + (folded >> 61);
    }

    /// The eighth byte must be readable.
    static std::uint64_t seven_bytes(const std::uint8_t* bytes) {
        static_assert(std::endian::native == std::endian::little);
        std::uint64_t word = 0;
        std::memcpy(&word, bytes, sizeof word);
        return word << 8 >> 8;
    }

    /// Two steps of Horner's rule.
    [[nodiscard]] std::uint64_t step(std::uint64_t state, std::uint64_t a, std::uint64_t b) const {
        return reduce(Wide{state} * square_ + Wide{a} * point_ + b);
    }

    std::array<std::uint64_t, 2> key_ = draw_secret<std::array<std::uint64_t, 2>>();
    std::uint64_t multiplier_ = key_[0] | 1;
    std::uint64_t point_ = key_[1] % prime;
    std::uint64_t square_ = reduce(Wide{point_} * point_) % prime;
};

bool are_equal(const ByteRows& rows, std::size_t i, std::size_t j) {
    return rows[i].has_value() == rows[j].has_value() &&
           std::ranges::equal(rows.bytes(i), rows.bytes(j));
}

template <class Hash, class Equal>
Classes classes_by(std::size_t rows, const Hash& hash_of, const Equal& equal) {
    Classes classes{{}, Indices(rows)};
    if (rows <= 1) {
        classes.first_rows = classes.of_row;
        return classes;
    }
    const KeyedHash key;
    std::vector<std::uint64_t> hashes(rows);
    for (std::size_t row = 0; row < rows; ++row) {
        hashes[row] = hash_of(key, row);
    }

    constexpr std::uint32_t none = UINT32_MAX;
    const auto bits = static_cast<int>(std::bit_width(rows));
    Indices heads(std::size_t{1} << bits, none); // the first rows of the classes, in chains
    Indices next(rows);
    classes.first_rows.reserve(rows);
    for (std::uint32_t row = 0; row < rows; ++row) {
        __builtin_prefetch(
            &heads[key.chain_of(hashes[std::min<std::size_t>(row + 16, rows - 1)], bits)]);
        std::uint32_t& head = heads[key.chain_of(hashes[row], bits)];
        std::uint32_t earlier = head;
        while (earlier != none && !(hashes[earlier] == hashes[row] && equal(earlier, row))) {
            earlier = next[earlier];
        }
        if (earlier == none) {
            next[row] = std::exchange(head, row);
            classes.of_row[row] = classes.first_rows.size();
            classes.first_rows.push_back(row);
        } else {
            classes.of_row[row] = classes.of_row[earlier];
        }
    }
    return classes;
}

} // namespace

Classes classes_of(const ByteRows& rows) {
    return classes_by(
        rows.size(), [&](const KeyedHash& key, std::size_t i) { return key.absorb(0, rows[i]); },
        [&](std::size_t i, std::size_t j) { return are_equal(rows, i, j); });
}

Classes classes_of(const ByteRows& first, const ByteRows& second) {
    return classes_by(
        first.size(),
        [&](const KeyedHash& key, std::size_t i) {
            return key.absorb(key.absorb(0, first[i]), second[i]);
        },
        [&](std::size_t i, std::size_t j) {
            return are_equal(first, i, j) && are_equal(second, i, j);
        });
}

Classes classes_of(const Indices& numbers) {
    return classes_by(
        numbers.size(), [&](const KeyedHash&, std::size_t i) { return numbers[i]; },
        [&](std::size_t i, std::size_t j) { return numbers[i] == numbers[j]; });
}

} // namespace pairwarp
