#include "stages/hashing.hpp"

#include "stages/equal_rows.hpp"
#include "stages/points.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>

namespace pairwarp {
namespace {

Status message_status(const std::optional<Bytes>& message) {
    if (!message) {
        return Status::bad_encoding;
    }
    return message->size() > std::size_t{1} << 30 ? Status::bad_length : Status::valid;
}

Bytes hashable(const std::optional<Bytes>& message) {
    return message_status(message) == Status::valid ? message.value_or(Bytes{}) : Bytes{};
}

/// Of `count` digests, which kernels hold as words.
Encoded download_digests(Workspace& work, const Buffer& digests, std::size_t count) {
    Encoded bytes(32 * count);
    work.download(bytes, digests);
    for (auto word = bytes.begin(); word != bytes.end(); word += 4) {
        std::reverse(word, word + 4);
    }
    return bytes;
}

/// The tag itself, or its digest if it is longer than 255 bytes (section 5.3.3).
Encoded short_tag(Workspace& work, Bytes tag, Hasher hasher) {
    if (tag.size() <= 255) {
        return {tag.begin(), tag.end()};
    }
    constexpr std::string_view prefix = "H2C-OVERSIZE-DST-";
    Messages text;
    text.append(Encoded(prefix.begin(), prefix.end()), tag);
    if (hasher == Hasher::keccak) {
        return keccak_digests(work, text);
    }
    const Buffer digest = work.allocate(32);
    work.launch("digest_text", 1, digest, work.upload(text.bytes()), text.offsets().back());
    return download_digests(work, digest, 1);
}

/// Projective points of G1.
Array increment_to_curve(Workspace& work, const Messages& messages) {
    const std::size_t words = work.curve().uniform_bytes / 4;
    Indices numbers(messages.size() * words);
    for (std::size_t row = 0; row < messages.size(); ++row) {
        const Bytes message =
            messages.bytes().first(messages.offsets()[row + 1]).subspan(messages.offsets()[row]);
        for (std::size_t i = 0; message.size() == increment_message_bytes && i < message.size();
             ++i) {
            std::uint32_t& word = numbers[(row + 1) * words - message.size() / 4 + i / 4];
            word = word << 8 | message[i];
        }
    }
    Array points = work.allocate_array(messages.size(), 3);
    work.launch("g1_increment_rows", points.rows, points, work.upload(numbers));
    return points;
}

} // namespace

std::vector<Status> message_statuses(const ByteRows& messages) {
    std::vector<Status> statuses(messages.size());
    for (std::size_t i = 0; i < messages.size(); ++i) {
        statuses[i] = message_status(messages[i]);
    }
    return statuses;
}

Messages::Messages(const ByteRows& prefixes, const ByteRows& bodies) {
    constexpr std::size_t spare = 64; // so that a known answer's message moves nothing
    std::size_t size = spare;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        size += prefixes.bytes(i).size() + hashable(bodies[i]).size();
    }
    bytes_.reserve(size);
    offsets_.reserve(bodies.size() + 2);
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        append(prefixes.bytes(i), hashable(bodies[i]));
    }
}

void Messages::append(Bytes prefix, Bytes body) {
    if (bytes_.size() + prefix.size() + body.size() > std::numeric_limits<std::int32_t>::max()) {
        throw std::logic_error("a chunk's messages are longer than the kernels allow");
    }
    bytes_.insert(bytes_.end(), prefix.begin(), prefix.end());
    bytes_.insert(bytes_.end(), body.begin(), body.end());
    offsets_.push_back(static_cast<std::uint32_t>(bytes_.size()));
}

DistinctMessages::DistinctMessages(const ByteRows& prefixes, const ByteRows& bodies)
    : statuses(message_statuses(bodies)) {
    Classes classes = classes_of(prefixes, bodies);
    messages = {prefixes.select(classes.first_rows), bodies.select(classes.first_rows)};
    of_row = std::move(classes.of_row);
}

void check_tag(Bytes tag, std::string_view name) {
    if (tag.empty() || tag.size() > 65535) {
        throw std::invalid_argument(std::string(name) + " must have 1 to 65535 bytes");
    }
}

Encoded keccak_digests(Workspace& work, const Messages& messages) {
    const Buffer digests = work.allocate(32 * messages.size());
    work.launch("keccak_digests", messages.size(), digests, work.upload(messages.bytes()),
                work.upload(messages.offsets()));
    return download_digests(work, digests, messages.size());
}

Buffer expand_messages(Workspace& work, const Messages& messages, Bytes tag, std::uint32_t digests,
                       Hasher hasher) {
    const std::size_t length = std::size_t{32} * digests;
    std::vector<std::uint8_t> suffix{static_cast<std::uint8_t>(length >> 8),
                                     static_cast<std::uint8_t>(length), 0};
    const std::vector<std::uint8_t> dst = short_tag(work, tag, hasher);
    std::ranges::copy(dst, std::back_inserter(suffix));
    suffix.push_back(static_cast<std::uint8_t>(dst.size()));

    Buffer uniform = work.allocate(messages.size() * length);
    work.launch(hasher == Hasher::keccak ? "keccak_expand_messages" : "expand_messages",
                messages.size(), uniform, digests, work.upload(messages.bytes()),
                work.upload(messages.offsets()), work.upload(suffix),
                static_cast<std::uint32_t>(suffix.size()));
    return uniform;
}

Array hash_to_group(Workspace& work, Group group, const Messages& messages, Bytes tag,
                    Cofactor cofactor, Hasher hasher) {
    if (hasher == Hasher::increment) {
        return normalize(work, group, increment_to_curve(work, messages));
    }
    const std::size_t bytes = 2 * degree(group) * work.curve().uniform_bytes; // for two elements
    const Buffer uniform = expand_messages(work, messages, tag, bytes / 32, hasher);
    const Array points = map_to_curve(work, group, uniform, messages.size());
    return cofactor == Cofactor::keep ? normalize(work, group, points)
                                      : clear_cofactors(work, group, points);
}

Array map_to_curve(Workspace& work, Group group, const Buffer& uniform, std::size_t rows) {
    Array points = work.allocate_array(rows, 3 * degree(group));
    const Layout& layout = work.curve().map == Map::sswu ? *work.layout().of_points : thread_layout;
    work.launch_in(layout, kernel_name(group, "map_rows"), rows, points, uniform);
    return points;
}

Array clear_cofactors(Workspace& work, Group group, const Array& points) {
    const Array cleared = work.allocate_array(points.rows, 3 * degree(group));
    work.launch(kernel_name(group, "clear_cofactors"), points.rows, cleared, points,
                static_cast<std::uint32_t>(points.elements / degree(group)));
    return normalize(work, group, cleared);
}

} // namespace pairwarp
