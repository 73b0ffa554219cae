// Test vectors from JSON files. Only records.cpp pays for compiling the parser.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace pairwarp::test {

using ByteString = std::vector<std::uint8_t>;

/// A JSON object. Values that are not strings are spelled as in the file.
using Record = std::map<std::string, std::string>;

/// The objects in the list that a JSON pointer, such as "/cases", names. There must be some.
std::vector<Record> read_records(const std::string& path, const std::string& pointer);

ByteString from_hex(const std::string& text);

inline ByteString bytes_of(std::string_view text) {
    return {text.begin(), text.end()};
}

} // namespace pairwarp::test
