#include "pipelines/encoding.hpp"

#include <algorithm>
#include <stdexcept>

namespace pairwarp {

Encoding Encoding::find(const Curve& curve, std::string_view name) {
    const auto found =
        name.empty() ? curve.encodings.begin() : std::ranges::find(curve.encodings, name);
    if (found == curve.encodings.end()) {
        std::string names;
        for (const std::string_view known : curve.encodings) {
            names += (names.empty() ? "" : ", ") + std::string(known);
        }
        throw std::invalid_argument(std::string(curve.name) + " has no encoding \"" +
                                    std::string(name) + "\": use " + names);
    }
    if (*found == "zcash") {
        return {*found, compressed_format};
    }
    if (*found == "evm") { // EIP-197 where an element fills one word of the EVM, or else EIP-2537
        const std::uint32_t format = curve.field_bytes == 32 ? FORMAT_HIGH_FIRST : FORMAT_PADDED;
        return {*found, format};
    }
    return {*found, affine_format};
}

Decoded Encoding::decode(Workspace& work, Group group, const Cells& cells,
                         Subgroup subgroup) const {
    Decoded decoded = format == compressed_format
                          ? decode_either_width(work, group, cells, subgroup)
                          : decode_points(work, group, cells, format, subgroup);
    std::ranges::replace(decoded.statuses, Status::infinity, Status::valid);
    return decoded;
}

} // namespace pairwarp
