// SHA-256 and expand_message_xmd, against hashlib and RFC 9380.
#include "kernels/rig.hpp"
#include "stages/hashing.hpp"
#include "support/catch.hpp"
#include "support/tested_device.hpp"

#include <cstdlib>

namespace pairwarp::test {
namespace {

/// The bytes that a kernel holds as big-endian words.
ByteString download_words(Workspace& work, const Buffer& buffer, std::size_t size) {
    std::vector<std::uint32_t> words(size / 4);
    work.download({reinterpret_cast<std::uint8_t*>(words.data()), size}, buffer);
    ByteString bytes;
    for (const std::uint32_t word : words) {
        append_integer(bytes, word, 4);
    }
    return bytes;
}

/// Cases that share a tag and a length run side by side, in one launch.
void check_expansions(const std::vector<Record>& cases) {
    Rig rig("bls12-381");
    std::map<std::pair<std::string, std::size_t>, std::vector<Record>> launches;
    for (const Record& record : cases) {
        launches[{record.at("dst"), std::stoul(record.at("len"))}].push_back(record);
    }
    for (const auto& [key, records] : launches) {
        const auto& [tag, length] = key;
        Messages messages;
        for (const Record& record : records) {
            messages.append({}, from_hex(record.at("msg")));
        }
        const ByteString all = download_words(
            rig.work, expand_messages(rig.work, messages, bytes_of(tag), length / 32),
            records.size() * length);
        for (std::size_t i = 0; i < records.size(); ++i) {
            CAPTURE(key.first.size(), records[i].at("msg").size() / 2);
            CHECK(ByteString(all.data() + i * length, all.data() + (i + 1) * length) ==
                  from_hex(records[i].at("out")));
        }
    }
}

} // namespace

TEST_CASE("SHA-256 pads every length as hashlib does") {
    Rig rig("bls12-381");
    for (const Record& record : read_records(HASHLIB_ANSWERS, "/digests")) {
        const ByteString text = from_hex(record.at("text"));
        CAPTURE(text.size());
        const Buffer digest = rig.work.allocate(32);
        rig.work.launch("digest_text", 1, digest, rig.work.upload(text),
                        static_cast<std::uint32_t>(text.size()));
        CHECK(download_words(rig.work, digest, 32) == from_hex(record.at("out")));
    }
}

TEST_CASE("messages of unequal length expand side by side, under tags of any length") {
    check_expansions(read_records(HASHLIB_ANSWERS, "/expansions"));
}

TEST_CASE("messages expand as in RFC 9380", "[.public-vectors]") {
    const char* folder = std::getenv("PAIRWARP_VECTORS");
    if (folder == nullptr || *folder == '\0') {
        skip_run("PAIRWARP_VECTORS names no folder");
    }
    check_expansions(
        read_records(std::string(folder) + "/rfc9380-expand-xmd-sha256.json", "/cases"));
}

} // namespace pairwarp::test
