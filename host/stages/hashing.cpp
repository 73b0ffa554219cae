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

/// The tag itself, or its digest if it is longer than 255 bytes (section 5.3.3).
std::vector<std::uint8_t> short_tag(Workspace& work, Bytes tag) {
    if (tag.size() <= 255) {
        return {tag.begin(), tag.end()};
    }
    constexpr std::string_view prefix = "H2C-OVERSIZE-DST-";
    std::vector<std::uint8_t> text(prefix.begin(), prefix.end());
    std::ranges::copy(tag, std::back_inserter(text));

    std::array<std::uint32_t, 8> words{};
    const Buffer digest = work.allocate(sizeof words);
    work.launch("digest_text", 1, digest, work.upload(text),
                static_cast<std::uint32_t>(text.size()));
    work.download({reinterpret_cast<std::uint8_t*>(words.data()), sizeof words}, digest);

    std::vector<std::uint8_t> bytes;
    for (const std::uint32_t word : words) {
        for (int shift = 24; shift >= 0; shift -= 8) {
            bytes.push_back(static_cast<std::uint8_t>(word >> shift));
        }
    }
    return bytes;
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

Buffer expand_messages(Workspace& work, const Messages& messages, Bytes tag,
                       std::uint32_t digests) {
    const std::size_t length = std::size_t{32} * digests;
    std::vector<std::uint8_t> suffix{static_cast<std::uint8_t>(length >> 8),
                                     static_cast<std::uint8_t>(length), 0};
    const std::vector<std::uint8_t> dst = short_tag(work, tag);
    std::ranges::copy(dst, std::back_inserter(suffix));
    suffix.push_back(static_cast<std::uint8_t>(dst.size()));

    Buffer uniform = work.allocate(messages.size() * length);
    work.launch("expand_messages", messages.size(), uniform, digests, work.upload(messages.bytes()),
                work.upload(messages.offsets()), work.upload(suffix),
                static_cast<std::uint32_t>(suffix.size()));
    return uniform;
}

Array hash_to_group(Workspace& work, Group group, const Messages& messages, Bytes tag,
                    Cofactor cofactor) {
    // Two field elements, with 64 bytes for each of their coefficients.
    const Buffer uniform = expand_messages(work, messages, tag, 4 * degree(group));
    const Array points = map_to_curve(work, group, uniform, messages.size());
    return cofactor == Cofactor::keep ? normalize(work, group, points)
                                      : clear_cofactors(work, group, points);
}

Array map_to_curve(Workspace& work, Group group, const Buffer& uniform, std::size_t rows) {
    Array points = work.allocate_array(rows, 3 * degree(group));
    work.launch_in(*work.layout().of_points, kernel_name(group, "map_rows"), rows, points, uniform);
    return points;
}

Array clear_cofactors(Workspace& work, Group group, const Array& points) {
    const Array cleared = work.allocate_array(points.rows, 3 * degree(group));
    work.launch(kernel_name(group, "clear_cofactors"), points.rows, cleared, points,
                static_cast<std::uint32_t>(points.elements / degree(group)));
    return normalize(work, group, cleared);
}

} // namespace pairwarp
