// The stages between bytes on the host, and points or values in Fp12 on the device.
#pragma once

#include "stages/formats.hpp"

#include <functional>

namespace pairwarp {

/// An encoding of points that users can name.
struct Encoding {
    /// An empty name is the curve's default. Throws std::invalid_argument for one that it lacks.
    static Encoding find(const Curve& curve, std::string_view name);

    std::string_view name;
    std::uint32_t written;
    std::uint32_t read;
};

struct Decoded {
    Array values; ///< a bad row's passes the same checks, but means nothing
    std::vector<Status> statuses;
};

enum class Subgroup : std::uint8_t { check, trust };

/// Affine points. Infinity, properly encoded, has Status::infinity.
///
/// `known` are valid points in the "affine" encoding, which are decoded from `format` in the same
/// launch. They follow the rows' points, and have no statuses: to refuse one is a device's fault.
Decoded decode_points(Workspace& work, Group group, const ByteRows& rows, std::uint32_t format,
                      Subgroup subgroup, Bytes known = {});

/// Waits for the device, and returns a status for each row. Its workspace must still be there.
using AwaitStatuses = std::function<std::vector<Status>()>;

struct Decoding {
    Array values;
    AwaitStatuses statuses;
};

/// The same, but it only queues the work, so that the host can get on with something else.
Decoding start_decoding(Workspace& work, Group group, const ByteRows& rows, std::uint32_t format,
                        Subgroup subgroup, Bytes known = {});

/// Valid points, back to back in the "affine" encoding. This does not wait, and checks nothing.
Array constant_points(Workspace& work, Group group, Bytes points);

/// Values, of twelve big-endian coefficients each. `known` are more of the same, as above.
Decoded decode_values(Workspace& work, const ByteRows& rows, Bytes known = {});

/// Encodes affine points. The bytes fill `first`, and those that are left over are returned. A
/// point that was never written is a fault of the device.
Encoded encode_points(Workspace& work, Group group, const Array& points, std::uint32_t format,
                      std::span<std::uint8_t> first = {});

/// The same for values.
Encoded encode_values(Workspace& work, const Array& values, std::span<std::uint8_t> first = {});

} // namespace pairwarp
