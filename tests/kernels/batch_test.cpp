// The shortcuts of the batch check, each against the long way round in GMP.
#include "kernels/values.hpp"
#include "stages/msm/scalar_sums.hpp"
#include "stages/subgroups.hpp"
#include "support/catch.hpp"

#include <list>

namespace pairwarp::test {
namespace {

/// What clearing a cofactor multiplies a point of the twist by (RFC 9380, section 8.8.2).
Integer effective_cofactor(const EngineCurve& c) {
    return 3 * (c.u * c.u - 1) * c.h2;
}

Segments segments_of(std::initializer_list<std::size_t> sizes) {
    Segments segments;
    for (const std::size_t size : sizes) {
        segments.append(1, size);
    }
    return segments;
}

/// The loops that the device has for tested points, besides the plain one.
struct Loop {
    std::string name;
    Cofactor cofactor;
    std::function<Array(const Array&, const Array&, const Segments&, const Segments& bundles)> run;
};

std::vector<Loop> loops_of(Workspace& work) {
    std::vector<Loop> loops;
    for (const Layout& layout : one_lane_layouts()) {
        loops.push_back({"twisted in " + std::string(layout.name), Cofactor::keep,
                         [&, layout](auto& p, auto& q, auto& segments, auto&) {
                             return twisted_miller_products(work, p, q, segments, layout);
                         }});
    }
    for (const Cofactor cofactor : {Cofactor::keep, Cofactor::clear}) {
        if (!work.device().is_gpu) {
            loops.push_back({cofactor == Cofactor::keep ? "affine twisted" : "affine", cofactor,
                             [&, cofactor](auto& p, auto& q, auto& segments, auto& bundles) {
                                 return affine_miller_products(work, p, q, segments, bundles,
                                                               cofactor);
                             }});
        }
    }
    return loops;
}

std::vector<bool> zeros_of(Rig& rig, const Array& products) {
    std::vector<bool> zeros;
    for (const Element& product : rig.download(products, rig.c.fp12)) {
        zeros.push_back(product.is_zero());
    }
    return zeros;
}

} // namespace

TEST_CASE("the twisted and the affine loops give GMP's ate pairing", "[trap]") {
    Rig rig("bls12-381");
    const EngineCurve& c = rig.c;
    const ReferenceGroup first(c, Group::g1);
    const ReferenceGroup second(c, Group::g2);
    Values values(c);
    const Element usual = c.pairing(c.g1, c.g2).pow(reference::mod(c.fast_power, c.r));

    // Pair i is ([a[i]] g1, [b[i]] g2). The point that stays put also gets a part of each order in
    // its cofactor, which is all that it has where its logarithm is zero. G1's first has x = 0.
    const std::vector<long> a{0, 5, 2, 0, 7, -1, 3, 3, 1, 4, 6, -21, 9, 0};
    const std::vector<long> b{4, 0, 3, 0, 7, 900, -2, -2, 1, 0, 7, 2, 11, 8};
    const Segments segments = segments_of({1, 1, 8, 0, 2, 2});
    for (const Loop& loop : loops_of(rig.work)) {
        CAPTURE(loop.name);
        const bool is_twisted = loop.cofactor == Cofactor::keep;
        const ReferenceGroup& fixed = is_twisted ? second : first;
        const PointList torsion = values.torsion_points(fixed);
        PointList g1;
        PointList g2;
        for (std::size_t i = 0; i < a.size(); ++i) {
            g1.push_back(c.curve.multiply(a[i], c.g1));
            g2.push_back(c.twist.multiply(b[i], c.g2));
            Point& point = (is_twisted ? g2 : g1).back();
            point = i == 3 ? point : fixed.curve.add(point, torsion[i % torsion.size()]);
        }
        const Array products = loop.run(rig.upload_affine(first, g1), rig.upload_affine(second, g2),
                                        segments, segments_of({4, 2}));
        check_rows("pairing", rig.download(final_exponentiation(rig.work, products), c.fp12),
                   [&](std::size_t k) {
                       Integer logarithm = 0;
                       for (auto i = segments.offsets()[k]; i < segments.offsets()[k + 1]; ++i) {
                           logarithm += a[i] * b[i];
                       }
                       logarithm *= is_twisted ? effective_cofactor(c) : Integer(1);
                       return usual.pow(reference::mod(logarithm, c.r));
                   });
    }
}

TEST_CASE("in those loops an unwritten point, or a zero denominator, leaves zero", "[trap]") {
    Rig rig("bls12-381");
    const EngineCurve& c = rig.c;
    const ReferenceGroup first(c, Group::g1);
    const ReferenceGroup second(c, Group::g2);
    const Point of_order_three(c.fp.zero(), c.fp.constant(2));
    const Array p = rig.upload_affine(first, {unwritten(first), c.g1, c.g1, of_order_three});
    const Array q = rig.upload_affine(second, {c.g2, unwritten(second), c.g2, c.g2});
    const Segments each = Segments::uniform(4, 1);
    for (const Loop& loop : loops_of(rig.work)) {
        CAPTURE(loop.name);
        std::vector<bool> zeros = zeros_of(rig, loop.run(p, q, each, each));
        if (loop.name == "affine twisted") { // where 2T + T has no chord
            CHECK(zeros.back());
        }
        zeros.pop_back();
        CHECK(zeros == std::vector{true, true, false});
    }
}

TEST_CASE("clearing a cofactor is RFC 9380's multiplication") {
    Rig rig("bls12-381");
    const ReferenceGroup in(rig.c, Group::g2);
    Values values(rig.c);
    const PointList points{values.curve_point(in), values.torsion_points(in)[0], Point(),
                           unwritten(in)};
    const Array cleared = clear_cofactors(rig.work, in.group, rig.upload_affine(in, points));
    check_rows("cleared", rig.download_affine(in, cleared), [&](std::size_t i) {
        return i == 3 ? unwritten(in) : in.curve.multiply(effective_cofactor(rig.c), points[i]);
    });
}

TEST_CASE("sums notice a part of each cofactor order, alone and where two cancel", "[trap]") {
    Rig rig(GENERATE("bls12-381", "bn254"));
    const ReferenceGroup in(rig.c, GENERATE(Group::g1, Group::g2));
    CAPTURE(rig.c.name, in.group);
    Values values(rig.c);
    const Point good = values.subgroup_point(in);
    std::uint32_t seed = 0;
    const auto with_canaries = [&](const PointList& points) {
        const std::array parts{
            rig.upload_affine(in, points),
            constant_points(rig.work, in.group, subgroup_canaries(rig.work, in.group))};
        return concatenate(rig.work, parts);
    };
    const auto passes = [&](const PointList& points) {
        ++seed;
        Randomizers scalars(3, {{seed}}, seed % 3 == 0 ? 128 : 64);
        return SubgroupSums(rig.work, scalars)
            .start(in.group, with_canaries(points), points.size())
            .passes();
    };
    if (in.cofactor == 1) {
        Randomizers scalars(3, {}, 64);
        CHECK_FALSE(SubgroupSums(rig.work, scalars).pay_for(in.group, 1 << 20));
        return;
    }
    CHECK(passes({good, Point(), -good, in.generator}));

    PointList all{good, Point()};
    for (const Point& torsion : values.torsion_points(in)) {
        all.push_back(in.curve.add(good, torsion));
    }
    CHECK_FALSE(passes({good, all[2]}));
    CHECK_FALSE(passes({all.back(), in.generator, -all.back()}));

    const Indices expected = all_rows(all.size());
    CHECK(find_non_members(rig.work, in.group, with_canaries(all)) ==
          Indices(expected.begin() + 2, expected.end()));
}

TEST_CASE("sums of scalars in Fr are GMP's, and zero is r") {
    Rig rig(GENERATE("bls12-381", "bn254"));
    const std::uint32_t security_bits = GENERATE(64, 128);
    CAPTURE(rig.c.name, security_bits);
    const Integer& r = rig.c.r;
    const KnownRandomizers known(rig.c, security_bits);
    Values values(rig.c);

    using Sum = std::vector<std::pair<Integer, std::uint32_t>>;
    std::vector<Sum> sums{{{0, 0}}, {{1, 1}}, {{r - 1, 2}}, {{5, 3}, {r - 5, 3}}, {{0, 1}, {0, 2}}};
    sums.push_back({{(Integer(1) << 256) - 1, 4}, {r, 5}});
    for (const std::size_t size : {1, 1, 1, 7, 8, 9, 70}) {
        for (Sum& sum = sums.emplace_back(); sum.size() < size;) {
            sum.emplace_back(values.runs(255) % r, values.index(known.count()));
        }
    }
    std::list<ByteString> scalars;
    std::vector<RandomizedScalar> products;
    Indices sizes;
    ByteString expected;
    for (const Sum& sum : sums) {
        Integer total = 0;
        for (const auto& [scalar, row] : sum) {
            append_integer(scalars.emplace_back(), scalar, scalar < 256 ? 1 : 32);
            products.push_back({scalars.back(), row});
            total += scalar * known.scalar(row);
        }
        sizes.push_back(sum.size());
        append_integer(expected, reference::mod(total - 1, r) + 1, 32);
    }
    CHECK(scalar_sums(rig.work, products, sizes, known.randomizers()) == expected);
}

} // namespace pairwarp::test
