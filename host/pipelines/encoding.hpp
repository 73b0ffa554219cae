// The encodings of points that an Engine reads and writes.
#pragma once

#include "pipelines/points.hpp"

namespace pairwarp {

struct Encoding {
    /// An empty name is the curve's default. Throws std::invalid_argument for one that it lacks.
    static Encoding find(const Curve& curve, std::string_view name);

    /// Affine points. Infinity is Status::valid here.
    [[nodiscard]] Decoded decode(Workspace& work, Group group, const Cells& cells,
                                 Subgroup subgroup) const;

    std::string_view name;
    std::uint32_t
        format; ///< as written. Where it is compressed, the uncompressed form is read too.
};

} // namespace pairwarp
