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
        return {*found, compressed_format, uncompressed_format};
    }
    if (*found == "evm") { // EIP-197 where an element fills one word of the EVM, or else EIP-2537
        const std::uint32_t format = curve.field_bytes == 32 ? FORMAT_HIGH_FIRST : FORMAT_PADDED;
        return {*found, format, format};
    }
    return {*found, affine_format, affine_format};
}

Decoded Encoding::decode(Workspace& work, Group group, const Cells& cells,
                         Subgroup subgroup) const {
    Decoded decoded = decode_points(work, group, cells, format, also_read, subgroup);
    std::ranges::replace(decoded.statuses, Status::infinity, Status::valid);
    return decoded;
}

} // namespace pairwarp
