// Carries the reference's elements and points to the tested device and back.
#pragma once

#include "reference/engine_curve.hpp"
#include "stages/pairings.hpp"
#include "support/records.hpp"

#include <functional>

namespace pairwarp::test {

using reference::Element;
using reference::EllipticCurve;
using reference::EngineCurve;
using reference::Field;
using reference::Integer;
using reference::Point;
using Elements = std::vector<Element>;
using PointList = std::vector<Point>;

/// The curves whose probes reach beyond Fp2. Between them they take every branch of the formulas.
std::vector<std::string> formula_curves();

/// The device of tested_device(), with the shipped kernels and the probes.
const std::shared_ptr<Device>& probed_device();

/// Those that it has, and of them, those that also work on points.
std::vector<Layout> device_layouts();
std::vector<Layout> one_lane_layouts();

/// G1 or G2, as the reference has it.
struct ReferenceGroup {
    ReferenceGroup(const EngineCurve& c, Group which);

    Group group;
    const Field& field;
    const EllipticCurve& curve;
    const Point& generator;
    const Integer& cofactor;
};

/// What cleared memory holds.
inline Point unwritten(const ReferenceGroup& in) {
    return {in.field.zero(), in.field.zero()};
}

class Rig {
    Queue queue_{probed_device()}; // with no arena, so that a stray access leaves its allocation

    /// So few that even short tests take turns.
    static constexpr std::size_t slot_lanes = 5;

public:
    explicit Rig(const std::string& curve, const Layout& layout = thread_layout);

    /// Rows of `per_row` elements, all of Fp, of Fp2 or of Fp12.
    Array upload(const Elements& elements, std::size_t per_row = 1);
    Elements download(const Array& array, const Field& field);

    /// A point may be unwritten(in), here and in the download.
    Array upload_affine(const ReferenceGroup& in, const PointList& points);
    PointList download_affine(const ReferenceGroup& in, const Array& array);

    /// Point i has z = 1 if there are no `scales`, and otherwise is scaled by scales[i].
    Array upload_projective(const ReferenceGroup& in, const PointList& points,
                            const Elements& scales = {});

    /// Throws std::domain_error for (x : 0 : 0).
    PointList download_projective(const ReferenceGroup& in, const Array& array);

    /// Runs a kernel of probes/. The results are shaped like `a`.
    Array probe(const std::string& kernel, std::uint32_t operation, const Array& a, const Array& b,
                std::uint32_t k = 0);

    const EngineCurve& c;
    Workspace work;
};

/// n >= 0, big-endian, at the end of `bytes`.
void append_integer(ByteString& bytes, const Integer& n, std::size_t width);

/// One, or zero.
inline Element truth(const Field& field, bool condition) {
    return field.constant(condition ? 1 : 0);
}

/// Zero for zero, as the kernels have it.
inline Element inverse_or_zero(const Element& a) {
    return a.is_zero() ? a : a.inverse();
}

/// The eigenvalue of (x, y) -> (wx, y) that the kernels use.
Integer eigenvalue(const EngineCurve& c);

/// Fails the test at the first row that is not expected(row), or if there are no rows.
void check_rows(const std::string& what, const Elements& rows,
                const std::function<Element(std::size_t)>& expected);
void check_rows(const std::string& what, const PointList& rows,
                const std::function<Point(std::size_t)>& expected);

} // namespace pairwarp::test
