#include "kernels/rig.hpp"

#include "backends/registry.hpp"
#include "pairwarp/engine.hpp"
#include "support/catch.hpp"
#include "support/tested_device.hpp"

namespace pairwarp {

Catalog probe_modules();

namespace test {
namespace {

/// The powers of w whose coefficients a device stores, in its order.
constexpr std::array<std::size_t, 6> stored_powers{0, 2, 4, 1, 3, 5};

/// The coefficients over Fp, in a device's order.
std::vector<Integer> flatten(const EngineCurve& c, const Element& element) {
    if (&element.field() != &c.fp12) {
        return element.coefficients();
    }
    const Elements tower = c.to_tower(element);
    std::vector<Integer> flat;
    for (const std::size_t power : stored_powers) {
        flat.insert(flat.end(), {tower[power][0], tower[power][1]});
    }
    return flat;
}

Element unflatten(const EngineCurve& c, const Field& field, std::vector<Integer> flat) {
    if (&field != &c.fp12) {
        return field.element(std::move(flat));
    }
    Elements tower(6, c.fp2.zero());
    for (std::size_t k = 0; k < 6; ++k) {
        tower[stored_powers[k]] = c.fp2.element({flat[2 * k], flat[2 * k + 1]});
    }
    return c.from_tower(tower);
}

std::string spell(const Element& element) {
    std::string text;
    for (const Integer& coefficient : element.coefficients()) {
        text += " 0x" + coefficient.get_str(16);
    }
    return text;
}

std::string spell(const Point& point) {
    return point.is_infinity() ? " infinity" : spell(point.x()) + "," + spell(point.y());
}

template <class T>
void check_each(const std::string& what, const std::vector<T>& rows,
                const std::function<T(std::size_t)>& expected) {
    CHECK_FALSE(rows.empty());
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (const T wanted = expected(row); rows[row] != wanted) {
            FAIL_CHECK(what << ", row " << row << ":" << spell(rows[row]) << "\nshould be"
                            << spell(wanted));
            return;
        }
    }
}

} // namespace

std::vector<Layout> device_layouts() {
    if (probed_device()->traits().is_gpu) {
        return {layouts.begin(), layouts.end()};
    }
    return {thread_layout};
}

std::vector<Layout> one_lane_layouts() {
    std::vector<Layout> found = device_layouts();
    std::erase_if(found, [](const Layout& layout) { return layout.team_lanes > 1; });
    return found;
}

std::vector<std::string> formula_curves() {
    return {FORMULA_CURVES};
}

const std::shared_ptr<Device>& probed_device() {
    static const std::vector<Module> modules = [] {
        std::vector<Module> all(product_modules().begin(), product_modules().end());
        all.insert(all.end(), probe_modules().begin(), probe_modules().end());
        return all;
    }();
    static const std::shared_ptr<Device> device = open_device(tested_device(), modules);
    return device;
}

ReferenceGroup::ReferenceGroup(const EngineCurve& c, Group which)
    : group(which), field(which == Group::g1 ? c.fp : c.fp2),
      curve(which == Group::g1 ? c.curve : c.twist), generator(which == Group::g1 ? c.g1 : c.g2),
      cofactor(which == Group::g1 ? c.h1 : c.h2) {}

Rig::Rig(const std::string& curve, const Layout& layout)
    : c(reference::engine_curve(curve)),
      work(queue_, find_curve(curve),
           {&layout, nullptr, layout == shared_layout ? &layout : &thread_layout, slot_lanes}) {}

Array Rig::upload(const Elements& elements, std::size_t per_row) {
    const std::size_t width = work.curve().field_bytes;
    ByteString bytes;
    for (const Element& element : elements) {
        for (const Integer& coefficient : flatten(c, element)) {
            append_integer(bytes, coefficient, width);
        }
    }
    // The kernel that reads Fp12 takes any twelve coefficients.
    const std::size_t dozens = divide_up(bytes.size(), 12 * width);
    bytes.resize(dozens * 12 * width);
    const Column rows = Column::fixed(bytes.data(), dozens, 12 * width);
    return {decode_values(work, rows).values.buffer, elements.size() / per_row,
            static_cast<std::uint32_t>(per_row * elements.at(0).field().degree())};
}

Elements Rig::download(const Array& array, const Field& field) {
    const std::size_t width = work.curve().field_bytes;
    const Array dozens = work.allocate_array(divide_up(array.rows * array.elements, 12), 12);
    work.launch("gather", array.rows, dozens, 0U, 1U, array, work.upload(all_rows(array.rows)),
                array.elements);
    const ByteString bytes = encode_values(work, dozens);

    Elements elements;
    std::vector<Integer> flat;
    for (std::size_t i = 0; i < array.rows * array.elements; ++i) {
        mpz_import(flat.emplace_back().get_mpz_t(), width, 1, 1, 0, 0, &bytes[i * width]);
        if (flat.back() >= c.p) {
            FAIL("the device wrote a coefficient that is not below p");
        }
        if (flat.size() == field.degree()) {
            elements.push_back(unflatten(c, field, std::exchange(flat, {})));
        }
    }
    return elements;
}

Array Rig::upload_affine(const ReferenceGroup& in, const PointList& points) {
    Elements coordinates;
    for (const Point& point : points) {
        coordinates.push_back(point.is_infinity() ? in.field.one() : point.x());
        coordinates.push_back(point.is_infinity() ? in.field.zero() : point.y());
    }
    return upload(coordinates, 2);
}

PointList Rig::download_affine(const ReferenceGroup& in, const Array& array) {
    const Elements xy = download(array, in.field);
    PointList points;
    for (std::size_t i = 0; i < xy.size(); i += 2) {
        points.push_back(xy[i] == in.field.one() && xy[i + 1].is_zero() ? Point()
                                                                        : Point(xy[i], xy[i + 1]));
    }
    return points;
}

Array Rig::upload_projective(const ReferenceGroup& in, const PointList& points,
                             const Elements& scales) {
    Elements xyz;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Element scale = scales.empty() ? in.field.one() : scales.at(i);
        if (points[i].is_infinity()) {
            xyz.insert(xyz.end(), {in.field.zero(), scale, in.field.zero()});
        } else {
            xyz.insert(xyz.end(), {points[i].x() * scale, points[i].y() * scale, scale});
        }
    }
    return upload(xyz, 3);
}

PointList Rig::download_projective(const ReferenceGroup& in, const Array& array) {
    const Elements xyz = download(array, in.field);
    PointList points;
    for (std::size_t i = 0; i < xyz.size(); i += 3) {
        const bool at_infinity = xyz[i].is_zero() && !xyz[i + 1].is_zero() && xyz[i + 2].is_zero();
        points.push_back(at_infinity ? Point()
                                     : Point(xyz[i] / xyz[i + 2], xyz[i + 1] / xyz[i + 2]));
    }
    return points;
}

Array Rig::probe(const std::string& kernel, std::uint32_t operation, const Array& a, const Array& b,
                 std::uint32_t k) {
    Array results = work.allocate_array(a.rows, a.elements);
    work.launch_on("probe", {a.rows}, kernel, a.rows, results, a, b, operation, k);
    return results;
}

void append_integer(ByteString& bytes, const Integer& n, std::size_t width) {
    const std::size_t used = divide_up(reference::bit_length(n), 8);
    if (used > width) {
        throw std::length_error("an integer does not fit its field");
    }
    bytes.resize(bytes.size() + width);
    mpz_export(bytes.data() + bytes.size() - used, nullptr, 1, 1, 0, 0, n.get_mpz_t());
}

Integer eigenvalue(const EngineCurve& c) {
    const Integer& u = c.u;
    return c.family == reference::Family::bls12 ? Integer(-u * u)
                                                : Integer(((36 * u + 18) * u + 6) * u + 1);
}

void check_rows(const std::string& what, const Elements& rows,
                const std::function<Element(std::size_t)>& expected) {
    check_each(what, rows, expected);
}

void check_rows(const std::string& what, const PointList& rows,
                const std::function<Point(std::size_t)>& expected) {
    check_each(what, rows, expected);
}

} // namespace test
} // namespace pairwarp
