#include "support/records.hpp"

#include <nlohmann/json.hpp>

#include <fstream>
#include <stdexcept>

namespace pairwarp::test {

std::vector<Record> read_records(const std::string& path, const std::string& pointer) {
    using nlohmann::json;
    std::ifstream file(path);
    if (!file) {
        throw std::runtime_error("cannot read " + path);
    }
    const json document = json::parse(file);
    std::vector<Record> records;
    for (const json& object : document.at(json::json_pointer(pointer))) {
        Record& record = records.emplace_back();
        for (const auto& [key, value] : object.items()) {
            record[key] = value.is_string() ? value.get<std::string>() : value.dump();
        }
    }
    if (records.empty()) {
        throw std::runtime_error(path + " has no records at " + pointer);
    }
    return records;
}

ByteString from_hex(const std::string& text) {
    ByteString bytes;
    for (std::size_t i = 0; i < text.size(); i += 2) {
        bytes.push_back(static_cast<std::uint8_t>(std::stoul(text.substr(i, 2), nullptr, 16)));
    }
    return bytes;
}

} // namespace pairwarp::test
