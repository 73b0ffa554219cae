// The group law, endomorphisms, subgroup checks and scalar products.
#include "kernels/probes/operations.h"
#include "kernels/values.hpp"
#include "pairwarp/engine.hpp"
#include "pairwarp/errors.hpp"
#include "stages/msm/randomized.hpp"
#include "support/catch.hpp"

namespace pairwarp::test {
namespace {

ReferenceGroup each_group(const EngineCurve& c) {
    return {c, GENERATE(Group::g1, Group::g2)};
}

/// Every ordered pair from some points of the subgroup: equal, opposite, infinite, sharing a y.
std::pair<PointList, PointList> awkward_pairs(const EngineCurve& c, const ReferenceGroup& in,
                                              Values& values) {
    const Point p = values.subgroup_point(in);
    const PointList points{
        Point(), p, -p, in.curve.add(p, p), in.curve.multiply(eigenvalue(c), p), in.generator};
    std::pair<PointList, PointList> pairs;
    for (const Point& first : points) {
        pairs.first.insert(pairs.first.end(), points.size(), first);
        pairs.second.insert(pairs.second.end(), points.begin(), points.end());
    }
    return pairs;
}

/// The answers of POINT_EQUAL or POINT_IN_SUBGROUP.
std::vector<bool> ask(Rig& rig, const ReferenceGroup& in, PointOperation question, const Array& a,
                      const Array& b) {
    const Elements xyz =
        rig.download(rig.probe(kernel_name(in.group, "probe"), question, a, b), in.field);
    std::vector<bool> answers;
    for (std::size_t i = 0; i < xyz.size(); i += 3) {
        answers.push_back(!xyz[i].is_zero());
    }
    return answers;
}

/// Ragged runs, with every size from `shortest` to the limit, over 36 rows.
Segments ragged_segments(std::size_t shortest) {
    Segments segments;
    for (const std::size_t size : {3, 0, 8, 1, 7, 2, 6, 4, 5, 0}) {
        segments.append(size >= shortest ? 1 : 0, size);
    }
    return segments;
}

} // namespace

TEST_CASE("sums are complete: equal, opposite and infinite points are no special case") {
    Rig rig(GENERATE(from_range(curves())));
    const ReferenceGroup in = each_group(rig.c);
    CAPTURE(rig.c.name, in.group);
    Values values(rig.c);
    const auto [first, second] = awkward_pairs(rig.c, in, values);
    PointList points;
    for (std::size_t i = 0; i < first.size(); ++i) {
        points.insert(points.end(), {first[i], second[i]});
    }
    const Array uploaded = rig.upload_projective(in, points, values.units(in.field, points.size()));
    const Array affine = rig.upload_affine(in, points);
    // Each pair alone, then lists of every size up to several rounds, which name points repeatedly.
    Indices indices = all_rows(points.size());
    Indices sizes(first.size(), 2);
    for (const std::uint32_t size : {3, 0, 8, 1, 7, 9, 70}) {
        sizes.push_back(size);
        for (std::uint32_t i = 0; i < size; ++i) {
            indices.push_back((size + 5 * i * i) % points.size());
        }
    }
    for (const Array* array : {&uploaded, &affine}) {
        auto index = indices.begin();
        const Array sums = sum_lists(rig.work, in.group, *array, indices, sizes);
        check_rows("sum", rig.download_projective(in, sums), [&](std::size_t list) {
            Point total;
            for (std::uint32_t i = 0; i < sizes[list]; ++i) {
                total = in.curve.add(total, points[*index++]);
            }
            return total;
        });
    }
}

TEST_CASE("the other formulas and the endomorphisms are GMP's") {
    Rig rig(GENERATE(from_range(formula_curves())));
    const EngineCurve& c = rig.c;
    const ReferenceGroup in = each_group(c);
    CAPTURE(c.name, in.group);
    Values values(c);
    PointList a;
    PointList b;
    std::tie(a, b) = awkward_pairs(c, in, values);
    const Array first = rig.upload_projective(in, a, values.units(in.field, a.size()));
    const Array second = rig.upload_projective(in, b, values.units(in.field, b.size()));
    const auto run = [&](PointOperation operation, const Array& operand) {
        return rig.download_projective(
            in, rig.probe(kernel_name(in.group, "probe"), operation, first, operand));
    };
    const auto check_multiple = [&](const char* what, PointOperation operation, const Integer& k) {
        Point multiple;
        check_rows(what, run(operation, second), [&](std::size_t i) {
            return i > 0 && a[i] == a[i - 1] ? multiple : multiple = in.curve.multiply(k, a[i]);
        });
    };

    check_multiple("double", POINT_DOUBLE, 2);
    check_multiple("mul_by_u", POINT_MUL_BY_U, c.u);
    check_multiple("endomorphism", POINT_ENDOMORPHISM, eigenvalue(c));
    if (in.group == Group::g2) {
        check_multiple("psi", POINT_PSI, c.p % c.r);
    }
    check_rows("sub", run(POINT_SUB, second),
               [&](std::size_t i) { return in.curve.add(a[i], -b[i]); });

    const std::vector<bool> equal = ask(rig, in, POINT_EQUAL, first, second);
    for (std::size_t i = 0; i < a.size(); ++i) {
        CHECK(equal[i] == (a[i] == b[i]));
    }

    std::ranges::replace(b, Point(), -in.generator);
    check_rows("add_affine", run(POINT_ADD_AFFINE, rig.upload_projective(in, b)),
               [&](std::size_t i) { return in.curve.add(a[i], b[i]); });
}

TEST_CASE("multiples by u are right where the Jacobian formulas fail", "[trap]") {
    Rig rig(GENERATE(from_range(formula_curves())));
    const ReferenceGroup in = each_group(rig.c);
    CAPTURE(rig.c.name, in.group);
    Values values(rig.c);
    PointList points{Point(), in.generator};
    for (const Point& torsion : values.torsion_points(in)) {
        if (!in.curve.multiply(2, torsion).is_infinity()) { // no formula is complete with these
            points.insert(points.end(), {torsion, in.curve.add(in.generator, torsion)});
        }
    }
    const Array array = rig.upload_projective(in, points, values.units(in.field, points.size()));
    const Array multiples = rig.probe(kernel_name(in.group, "probe"), POINT_MUL_BY_U, array, array);
    check_rows("mul_by_u", rig.download_projective(in, multiples),
               [&](std::size_t i) { return in.curve.multiply(rig.c.u, points[i]); });
}

TEST_CASE("a zero in a batch inversion spoils no other row", "[trap]") {
    Rig rig(GENERATE(from_range(curves())));
    const ReferenceGroup in = each_group(rig.c);
    CAPTURE(rig.c.name, in.group);
    Values values(rig.c);
    const Segments segments = ragged_segments(1);
    PointList finite{values.subgroup_point(in)};
    while (finite.size() < segments.offsets().back()) {
        finite.push_back(in.curve.add(finite.back(), in.generator));
    }

    // Infinity in every row, in every other row, and so on, to nearly none.
    for (const std::size_t period : {1, 2, 3, 7, 35}) {
        CAPTURE(period);
        PointList points = finite;
        for (std::size_t row = 0; row < points.size(); row += period) {
            points[row] = Point();
        }
        const Array affine = rig.work.allocate_array(points.size(), 2 * degree(in.group));
        rig.work.launch(kernel_name(in.group, "normalize"), segments.size(), affine,
                        rig.upload_projective(in, points, values.units(in.field, points.size())),
                        rig.work.upload(segments.offsets()));
        check_rows("normalize", rig.download_affine(in, affine),
                   [&](std::size_t i) { return points[i]; });
    }
}

TEST_CASE("a point that depends on an unwritten one is unwritten", "[trap]") {
    const Layout layout = GENERATE(from_range(one_lane_layouts()));
    CAPTURE(layout.name);
    Rig rig(GENERATE("bls12-381", "bn254"), layout);
    const ReferenceGroup in = each_group(rig.c);
    CAPTURE(rig.c.name, in.group);
    const Array points = rig.upload_affine(in, {unwritten(in), in.generator, Point()});
    // Only the last list lacks the unwritten point. The one before needs a second round.
    const Indices members{0, 0, 1, 1, 0, 2, 0, 0, 2, 1, 1, 1, 1, 1, 1, 1, 1, 0, 1, 2};
    const Indices sizes{1, 2, 2, 2, 2, 9, 2};
    const auto check = [&](const Array& sums) {
        PointList found = rig.download_affine(in, normalize(rig.work, in.group, sums));
        CHECK((!found.back().is_infinity() && in.curve.contains(found.back())));
        found.pop_back();
        check_rows("sum", found, [&](std::size_t) { return unwritten(in); });
    };
    check(sum_lists(rig.work, in.group, points, members, sizes));

    MsmLists lists{{}, sizes};
    for (const std::uint32_t point : members) {
        lists.addends.push_back({point, static_cast<std::uint32_t>(lists.addends.size())});
    }
    Randomizers randomizers(members.size(), {}, 64);
    check(straus_sums(rig.work, in.group, points, lists, randomizers, SEGMENT_LIMIT));
    check(msm(rig.work, in.group, points, lists, randomizers, MsmMethod::pippenger));

    const ByteString scalars(3 * rig.work.curve().order.size(), 1);
    const Array multiples = multiply(rig.work, in.group, points, scalars);
    CHECK((rig.download_affine(in, multiples)[0] == unwritten(in)));
    CHECK_THROWS_AS(encode_points(rig.work, in.group, multiples, affine_format), DeviceError);
}

TEST_CASE("a point of each cofactor order is refused, alone and added to a good one", "[trap]") {
    Rig rig(GENERATE(from_range(curves())));
    const ReferenceGroup in = each_group(rig.c);
    CAPTURE(rig.c.name, in.group);
    Values values(rig.c);
    PointList points{in.generator, values.curve_point(in)};
    std::vector<Status> expected{Status::valid, in.curve.multiply(rig.c.r, points[1]).is_infinity()
                                                    ? Status::valid
                                                    : Status::not_in_subgroup};
    for (const Point& torsion : values.torsion_points(in)) {
        const Point good = values.subgroup_point(in);
        points.insert(points.end(), {torsion, good, in.curve.add(good, torsion)});
        expected.insert(expected.end(),
                        {Status::not_in_subgroup, Status::valid, Status::not_in_subgroup});
    }
    REQUIRE((in.cofactor == 1 || points.size() > 2));

    const ByteString bytes =
        encode_points(rig.work, in.group, rig.upload_affine(in, points), affine_format);
    const ByteRows rows(bytes, bytes.size() / points.size());
    const Decoded checked = decode_points(rig.work, in.group, rows, affine_format, Subgroup::check);
    CHECK(checked.statuses == expected);
    check_rows("decoded", rig.download_affine(in, checked.values),
               [&](std::size_t i) { return expected[i] == Status::valid ? points[i] : Point(); });
    CHECK(decode_points(rig.work, in.group, rows, affine_format, Subgroup::trust).statuses ==
          std::vector(points.size(), Status::valid));
}

#ifdef HAS_BLS12_377
TEST_CASE("on BLS12-377, (0 : 0 : 0) equals nothing", "[trap]") {
    Rig rig("bls12-377");
    const ReferenceGroup in(rig.c, Group::g1);
    const Point of_order_two(in.field.constant(-1), in.field.zero());
    REQUIRE(in.curve.contains(of_order_two));
    const Point shifted = in.curve.add(in.generator, of_order_two);

    const Array nothing =
        rig.probe("g1_probe", POINT_SUB, rig.upload_projective(in, PointList(3, in.generator)),
                  rig.upload_projective(in, PointList(3, -shifted)));
    REQUIRE((rig.download(nothing, in.field) == Elements(9, in.field.zero())));

    const Array others = rig.upload_projective(in, {in.generator, Point(), shifted});
    const std::vector<bool> never(3, false);
    CHECK(ask(rig, in, POINT_EQUAL, nothing, others) == never);
    CHECK(ask(rig, in, POINT_EQUAL, others, nothing) == never);
    CHECK(ask(rig, in, POINT_EQUAL, nothing, nothing) == never);
    CHECK(ask(rig, in, POINT_IN_SUBGROUP, nothing, nothing) == never);
    CHECK(ask(rig, in, POINT_IN_SUBGROUP, others, others) == std::vector{true, true, false});
}
#endif

TEST_CASE("multiples are GMP's") {
    Rig rig(GENERATE(from_range(curves())));
    const ReferenceGroup in = each_group(rig.c);
    CAPTURE(rig.c.name, in.group);
    Values values(rig.c);
    const Integer& r = rig.c.r;
    const std::size_t width = rig.work.curve().order.size();
    const std::vector<Integer> scalars{0,
                                       1,
                                       r - 1,
                                       r,
                                       (Integer(1) << 8 * width) - 1,
                                       values.runs(8 * width),
                                       5,
                                       Integer("0x123456789abcdef")};
    PointList points(scalars.size(), values.subgroup_point(in));
    points[6] = Point();
    points[7] = in.generator;
    ByteString packed;
    for (const Integer& scalar : scalars) {
        append_integer(packed, scalar, width);
    }
    const Array multiples = multiply(rig.work, in.group, rig.upload_affine(in, points), packed);
    check_rows("multiply", rig.download_affine(in, multiples), [&](std::size_t i) {
        return in.curve.multiply((scalars[i] + 1) % r - 1, points[i]);
    });
}

TEST_CASE("a randomized sum has the scalars that hashlib gives, under a forced bit", "[trap]") {
    const Layout layout = GENERATE(from_range(one_lane_layouts()));
    CAPTURE(layout.name);
    Rig rig(GENERATE("bls12-381", "bn254"), layout);
    const ReferenceGroup in = each_group(rig.c);
    // With no secret bits, only the forced one is left.
    const std::uint32_t security_bits = GENERATE(0, 64, 128);
    CAPTURE(in.group, security_bits);

    const KnownRandomizers known(rig.c, security_bits);

    // The points are small multiples of the generator: so equal, opposite and infinite ones meet.
    PointList points;
    for (int logarithm = -2; logarithm < 5; ++logarithm) {
        points.push_back(in.curve.multiply(logarithm, in.generator));
    }
    const Array uploaded = rig.upload_affine(in, points);
    Randomizers randomizers = known.randomizers();
    const auto check = [&](MsmMethod method, const Indices& sizes) {
        MsmLists lists{{}, sizes};
        std::vector<Integer> totals;
        for (const std::uint32_t size : sizes) {
            Integer& total = totals.emplace_back(0);
            for (std::uint32_t i = 0; i < size; ++i) {
                const std::uint32_t point = (size + i * i) % points.size();
                const std::uint32_t row = 11 * lists.addends.size() % known.count();
                lists.addends.push_back({point, row});
                total += known.scalar(row) * (static_cast<int>(point) - 2);
            }
        }
        const Array sums =
            method == MsmMethod::pippenger
                ? msm(rig.work, in.group, uploaded, lists, randomizers, method)
                : straus_sums(rig.work, in.group, uploaded, lists, randomizers, SEGMENT_LIMIT);
        check_rows("randomized sum", rig.download_projective(in, sums),
                   [&](std::size_t i) { return in.curve.multiply(totals[i], in.generator); });
    };
    check(MsmMethod::straus, {3, 0, 8, 1, 7, 20, 2, 0});
    if (layout == shared_layout) { // it has no buckets of its own
        return;
    }
    if (security_bits > 0) {
        check(MsmMethod::pippenger, {1, 0, 40});
    }
    if (security_bits == 64) { // long enough for the widest windows
        check(MsmMethod::pippenger, {520});
    }
}

} // namespace pairwarp::test
