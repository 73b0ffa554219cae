// Miller loops and final exponentiations, in each layout that the device has.
#include "kernels/values.hpp"
#include "pairwarp/engine.hpp"
#include "stages/msm/randomized.hpp"
#include "support/catch.hpp"

namespace pairwarp::test {
namespace {

/// With loops that are as long as the layout allows, however idle that leaves the device.
Array longest_loops(Rig& rig, const Array& g1, const Array& g2, const Indices& sizes) {
    const Layout& layout = *rig.work.layout().fixed;
    const Reduction loops(sizes, layout.most_pairs);
    return group_products(rig.work, miller_products(rig.work, g1, g2, loops.segments, layout),
                          loops.remaining);
}

} // namespace

TEST_CASE("products of pairings are GMP's") {
    const std::string name = GENERATE(from_range(curves()));
    const EngineCurve& c = reference::engine_curve(name);
    Values values(c);

    // Each pair is ([a] g1, [b] g2). Seven segments overfill a warp of tiles.
    const auto seeded = [&] { return static_cast<long>(values.index(1 << 12)) + 2; };
    using Pairs = std::vector<std::pair<long, long>>;
    const std::vector<Pairs> groups{
        {{1, 1}},
        {},
        {{0, 1}},
        {{seeded(), seeded()}, {3, 0}, {seeded(), -1}, {0, 0}, {2, 2}, {2, 2}, {-1, 9}, {1, -5}},
        {{6, 7}, {-21, 2}},
        {{2, 3}, {5, 7}, {seeded(), -4}},
        {{seeded(), seeded()}},
    };
    const Element exact = c.pairing(c.g1, c.g2);
    const Element usual = exact.pow(reference::mod(c.fast_power, c.r));
    Indices sizes;
    PointList g1;
    PointList g2;
    std::vector<Integer> logarithms;
    for (const Pairs& pairs : groups) {
        sizes.push_back(pairs.size());
        Integer& logarithm = logarithms.emplace_back(0);
        for (const auto& [a, b] : pairs) {
            g1.push_back(c.curve.multiply(a, c.g1));
            g2.push_back(c.twist.multiply(b, c.g2));
            logarithm += a * b;
        }
    }

    for (const Layout& layout : device_layouts()) {
        CAPTURE(name, layout.name);
        Rig rig(name, layout);
        const Array products = longest_loops(rig, rig.upload_affine({c, Group::g1}, g1),
                                             rig.upload_affine({c, Group::g2}, g2), sizes);
        const Array powers = final_exponentiation(rig.work, products);
        check_rows("pairing", rig.download(powers, c.fp12),
                   [&](std::size_t i) { return usual.pow(logarithms[i]); });
        if (layout == thread_layout) {
            check_rows("exact", rig.download(make_exact(rig.work, powers), c.fp12),
                       [&](std::size_t i) { return exact.pow(logarithms[i]); });
        }
    }
}

TEST_CASE("products of pairings on tables of lines are GMP's") {
    Rig rig(GENERATE(from_range(curves())), thread_layout);
    const EngineCurve& c = rig.c;
    CAPTURE(c.name);

    // Pair i is ([a[i]] g1, [b[i]] g2). In the segments' first places every pair has a table, and
    // in the second only one has. The third is infinity's table, and the fourth a lone one.
    const std::vector<long> a{2, 3, 4, 9, 0, -7, 6};
    const std::vector<long> b{5, 11, 0, -3, 5, -3, 5};
    const LineTables tables{{0, 2, 3}, {1, 0, 2, 3, 1, 3, 1}};
    Segments segments;
    for (const std::size_t size : {4, 1, 0, 2}) {
        segments.append(1, size);
    }
    PointList g1;
    PointList g2;
    for (std::size_t i = 0; i < a.size(); ++i) {
        g1.push_back(c.curve.multiply(a[i], c.g1));
        g2.push_back(c.twist.multiply(b[i], c.g2));
    }

    const Array products = miller_products(rig.work, rig.upload_affine({c, Group::g1}, g1),
                                           rig.upload_affine({c, Group::g2}, g2), segments, tables);
    const Element usual = c.pairing(c.g1, c.g2).pow(reference::mod(c.fast_power, c.r));
    check_rows("pairing", rig.download(final_exponentiation(rig.work, products), c.fp12),
               [&](std::size_t k) {
                   long logarithm = 0;
                   for (auto i = segments.offsets()[k]; i < segments.offsets()[k + 1]; ++i) {
                       logarithm += a[i] * b[i];
                   }
                   return usual.pow(Integer(logarithm));
               });
}

TEST_CASE("a pairing sees only the part in G1 of a point of the curve, randomized or not",
          "[trap]") {
    const EngineCurve& c = reference::engine_curve("bls12-381");
    const ReferenceGroup in(c, Group::g1);
    Values values(c);
    // Each point of a cofactor order alone, and added to the generator, which comes first.
    PointList points{c.g1};
    for (const Point& torsion : values.torsion_points(in)) {
        points.insert(points.end(), {torsion, c.curve.add(c.g1, torsion)});
    }
    REQUIRE(points.size() > 1);
    MsmLists lists{{}, Indices(points.size(), 1)};
    for (const std::uint32_t point : all_rows(points.size())) {
        lists.addends.push_back({point, 0});
    }
    const Element usual = c.pairing(c.g1, c.g2).pow(reference::mod(c.fast_power, c.r));

    for (const Layout& layout : device_layouts()) {
        CAPTURE(layout.name);
        Rig rig(c.name, layout);
        const Array g2 = rig.upload_affine({c, Group::g2}, PointList(points.size(), c.g2));
        const auto pairings = [&](const Array& g1) {
            const Array products = longest_loops(rig, g1, g2, Indices(g1.rows, 1));
            return rig.download(final_exponentiation(rig.work, products), c.fp12);
        };
        const auto check = [&](const Elements& found, const Element& of_generator) {
            CHECK((of_generator != c.fp12.one()));
            check_rows("pairing", found,
                       [&](std::size_t i) { return i % 2 == 0 ? of_generator : c.fp12.one(); });
        };
        const Array g1 = rig.upload_affine(in, points);
        check(pairings(g1), usual);

        const Randomizers randomizers(1, {}, 64);
        const Elements randomized = pairings(normalize(
            rig.work, Group::g1, straus_sums(rig.work, Group::g1, g1, lists, randomizers, 1)));
        check(randomized, randomized[0]);
    }
}

TEST_CASE("an unwritten point makes its segment's product zero, and no other", "[trap]") {
    const std::string name = GENERATE(from_range(formula_curves()));
    const EngineCurve& c = reference::engine_curve(name);
    const ReferenceGroup first(c, Group::g1);
    const ReferenceGroup second(c, Group::g2);
    const PointList g1{unwritten(first), c.g1, c.g1, c.g1, unwritten(first), c.g1, Point(), c.g1};
    const PointList g2{c.g2, c.g2, c.g2, unwritten(second), unwritten(second), c.g2, c.g2, c.g2};

    for (const Layout& layout : device_layouts()) {
        CAPTURE(name, layout.name);
        Rig rig(name, layout);
        const auto check = [&](const Array& products) {
            std::vector<bool> zeros;
            for (const Element& product : rig.download(products, c.fp12)) {
                zeros.push_back(product.is_zero());
            }
            CHECK(zeros == std::vector{true, true, true, false});
        };
        const Array p = rig.upload_affine(first, g1);
        const Array q = rig.upload_affine(second, g2);
        const Segments segments = Segments::uniform(4, 2);
        check(miller_products(rig.work, p, q, segments, layout));
        if (layout == thread_layout) {
            const LineTables tables{{0, 3}, {1, 1, 1, 2, 2, 1, 1, 1}};
            check(miller_products(rig.work, p, q, segments, tables));
        }
    }
}

TEST_CASE("a loop that has more pairs than its layout allows is left unwritten", "[trap]") {
    for (const Layout& layout : device_layouts()) {
        CAPTURE(layout.name);
        Rig rig("bn254", layout);
        const PointList g1(WARP_SEGMENT_LIMIT + 1, rig.c.g1);
        const Array product =
            miller_products(rig.work, rig.upload_affine({rig.c, Group::g1}, g1),
                            rig.upload_affine({rig.c, Group::g2}, PointList(g1.size(), rig.c.g2)),
                            Segments::uniform(1, g1.size()), layout);
        CHECK(rig.download(product, rig.c.fp12).at(0).is_zero() == (g1.size() > layout.most_pairs));
    }
}

TEST_CASE("the final exponentiation meets Karabina's special case", "[trap]") {
#ifdef HAS_BLS12_377
    const EngineCurve& c = reference::engine_curve(GENERATE("bls12-381", "bls12-377"));
#else
    const EngineCurve& c = reference::engine_curve("bls12-381");
#endif
    Values values(c);
    // The easy part, and the squares up to u's lowest digit, lead from f to a value whose B0 is 0.
    const Integer order = c.p * c.p * c.p * c.p - c.p * c.p + 1;
    const Integer to_there = ((c.p * c.p * c.p * c.p * c.p * c.p - 1) * (c.p * c.p + 1))
                             << mpz_scan1(c.u.get_mpz_t(), 0);
    Integer back;
    REQUIRE(mpz_invert(back.get_mpz_t(), to_there.get_mpz_t(), order.get_mpz_t()) != 0);
    const Element f = values.degenerate_cyclotomic_value().pow(back);
    const Element power = c.final_exponentiation(f).pow(reference::mod(c.fast_power, c.r));

    for (const Layout& layout : one_lane_layouts()) {
        CAPTURE(c.name, layout.name);
        Rig rig(c.name, layout);
        check_rows("final_exponentiation",
                   rig.download(final_exponentiation(rig.work, rig.upload({f})), c.fp12),
                   [&](std::size_t) -> const Element& { return power; });
    }
}

TEST_CASE("the final exponentiation of any value is GMP's") {
    const std::string name = GENERATE(from_range(curves()));
    const EngineCurve& c = reference::engine_curve(name);
    Values values(c);
    const Element f = values.element(c.fp12);
    const Element power = c.final_exponentiation(f).pow(reference::mod(c.fast_power, c.r));

    // Subfields go to one in the easy part: compressed, they are all zeros.
    const Element in_fp6 = f * f.frobenius(6);
    const Element in_fp4 = f * f.frobenius(4) * f.frobenius(8);
    const Element one = c.fp12.one();
    const Elements inputs{one, f, c.fp12.zero(), in_fp6, f.inverse() * in_fp4, -one, in_fp4};
    const Elements expected{one, power, c.fp12.zero(), one, power.inverse(), one, one};

    for (const Layout& layout : device_layouts()) {
        CAPTURE(name, layout.name);
        Rig rig(name, layout);
        check_rows("final_exponentiation",
                   rig.download(final_exponentiation(rig.work, rig.upload(inputs)), c.fp12),
                   [&](std::size_t i) { return expected[i]; });
    }
}

} // namespace pairwarp::test
