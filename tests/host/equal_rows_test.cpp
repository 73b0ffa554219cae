// Classes of equal rows, against an ordered map.
#include "batch.hpp"
#include "stages/equal_rows.hpp"
#include "support/catch.hpp"

#include <random>

namespace pairwarp::test {
namespace {

template <class Key>
void check_classes(const Classes& found, const std::vector<Key>& keys) {
    Classes expected;
    std::map<Key, std::uint32_t> seen;
    for (std::uint32_t row = 0; row < keys.size(); ++row) {
        const auto [entry, is_new] = seen.emplace(keys[row], seen.size());
        expected.of_row.push_back(entry->second);
        if (is_new) {
            expected.first_rows.push_back(row);
        }
    }
    CHECK((found.of_row == expected.of_row && found.first_rows == expected.first_rows));
}

} // namespace

TEST_CASE("rows are equal if every byte is, and a null equals only a null") {
    const std::size_t rows = GENERATE(0, 1, 2, 3000);
    std::mt19937 random(rows);
    // Zeros of every length around the hash's steps, with at most one bit set.
    std::array<Table, 2> tables;
    std::array<ByteString, 2> nulls;
    std::vector<std::array<std::optional<ByteString>, 2>> both(rows);
    std::vector<std::optional<ByteString>> firsts;
    for (auto& row : both) {
        for (const std::size_t side : {0, 1}) {
            ByteString bytes(random() % (side == 0 ? 31 : 2));
            if (!bytes.empty() && random() % 2 == 0) {
                bytes[random() % bytes.size()] = 0x80;
            }
            tables[side].push_back(bytes);
            nulls[side].push_back(random() % 9 == 0 ? 1 : 0);
            row[side] = nulls[side].back() != 0 ? std::nullopt : std::optional(bytes);
        }
        firsts.push_back(row[0]);
    }
    const Column first = tables[0].column().with_nulls(nulls[0]);
    check_classes(classes_of(first), firsts);
    check_classes(classes_of(first, tables[1].column().with_nulls(nulls[1])), both);
}

TEST_CASE("numbers are equal only if they are the same") {
    Indices numbers;
    for (std::uint32_t i = 0; i < 5000; ++i) {
        numbers.push_back((i * i % 1009) << 22);
    }
    check_classes(classes_of(numbers), numbers);
}

} // namespace pairwarp::test
