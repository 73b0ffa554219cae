// What the host does to the bytes of points and scalars, with no arithmetic in a field.
#pragma once

#include "abi.h"
#include "stages/byte_rows.hpp"

namespace pairwarp {

constexpr std::uint32_t affine_format = 0;
constexpr std::uint32_t uncompressed_format = FORMAT_FLAGGED | FORMAT_HIGH_FIRST;
constexpr std::uint32_t compressed_format = uncompressed_format | FORMAT_COMPRESSED;

/// Zcash's encoding, where each row may be compressed or not, as its width says.
constexpr std::uint32_t either_format = uncompressed_format | FORMAT_EITHER;

/// From finite points in the "affine" encoding, back to back, to a format.
Encoded to_format(const Curve& curve, Group group, Bytes points, std::uint32_t format);

/// Of a finite point in either of Zcash's forms.
Encoded compress(const Curve& curve, Group group, Bytes point);

/// Of a point in the "affine" encoding.
Encoded negate(const Curve& curve, Bytes point);

/// Whether a row is exactly `count` big-endian numbers below the curve's order.
Status scalars_status(const Curve& curve, const std::optional<Bytes>& row, std::size_t count);

} // namespace pairwarp
