#include "device/curve.hpp"

#include "abi.h"

#include <stdexcept>
#include <string>

namespace pairwarp {

std::size_t Curve::point_bytes(Group group, std::uint32_t format) const {
    const std::size_t coordinates = (format & FORMAT_COMPRESSED) != 0 ? 1 : 2;
    const bool padded = (format & FORMAT_PADDED) != 0;
    return coordinates * degree(group) * (padded ? std::size_t{PADDED_FIELD_BYTES} : field_bytes);
}

std::span<const Curve> all_curves() {
    // Never destroyed, as a thread may be in a call while the process exits.
    static const auto* const curves = new std::vector<Curve>{
#include "curves.inc"
    };
    return *curves;
}

const Curve& find_curve(std::string_view name) {
    std::string names;
    for (const Curve& curve : all_curves()) {
        if (curve.name == name) {
            return curve;
        }
        names += (names.empty() ? "" : ", ") + std::string(curve.name);
    }
    throw std::invalid_argument("unknown curve \"" + std::string(name) + "\": use " + names);
}

} // namespace pairwarp
