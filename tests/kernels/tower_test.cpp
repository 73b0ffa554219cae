// Fp6, Fp12 and the cyclotomic subgroup.
#include "kernels/probes/operations.h"
#include "kernels/values.hpp"
#include "pairwarp/engine.hpp"
#include "support/catch.hpp"

namespace pairwarp::test {
namespace {

/// Zero, one, each monomial, each extreme in all twelve places, and seeded values.
Elements tower_values(const EngineCurve& c, Values& values) {
    Elements all = values.elements(c.fp12, 16);
    all.insert(all.end(), {c.fp12.zero(), c.fp12.one()});
    for (std::size_t power = 0; power < 6; ++power) {
        all.push_back(monomial(c, values.units(c.fp2, 1)[0], power));
    }
    for (const Integer& n : values.extremes) {
        all.push_back(c.from_tower(Elements(6, c.fp2.element({n, n}))));
    }
    return all;
}

Element cyclotomic_value(const EngineCurve& c, Values& values) {
    const Element f = values.element(c.fp12);
    const Element unitary = f.frobenius(6) / f;
    return unitary.frobenius(2) * unitary;
}

Elements probe_tower(Rig& rig, TowerOperation operation, const Elements& a, const Elements& b,
                     std::uint32_t k = 0) {
    return rig.download(rig.probe("fp12_probe", operation, rig.upload(a), rig.upload(b), k),
                        rig.c.fp12);
}

} // namespace

TEST_CASE("arithmetic in Fp6 and Fp12 is GMP's") {
    Rig rig(GENERATE(from_range(formula_curves())));
    const EngineCurve& c = rig.c;
    CAPTURE(c.name);
    Values values(c);
    const Elements a = tower_values(c, values);
    const Elements b(a.rbegin(), a.rend());

    const Element w = monomial(c, c.fp2.one(), 1);
    const Element half = c.fp12.constant(2).inverse();
    const auto even = [&](const Element& f) { return (f + f.frobenius(6)) * half; };
    const auto odd = [&](const Element& f) { return (f - even(f)) / w; };
    check_rows("fp6_mul", probe_tower(rig, TOWER_HALVES_MUL, a, b),
               [&](std::size_t i) { return even(a[i]) * even(b[i]) + odd(a[i]) * odd(b[i]) * w; });
    check_rows("fp6_invert", probe_tower(rig, TOWER_HALVES_INVERT, a, b), [&](std::size_t i) {
        return inverse_or_zero(even(a[i])) + inverse_or_zero(odd(a[i])) * w;
    });

    check_rows("sqr", probe_tower(rig, TOWER_SQR, a, b),
               [&](std::size_t i) { return a[i] * a[i]; });
    check_rows("invert", probe_tower(rig, TOWER_INVERT, a, b),
               [&](std::size_t i) { return inverse_or_zero(a[i]); });
    check_rows("conjugate", probe_tower(rig, TOWER_CONJUGATE, a, b),
               [&](std::size_t i) { return a[i].frobenius(6); });
    for (const std::uint32_t power : {1, 2, 3}) {
        check_rows("frobenius", probe_tower(rig, TOWER_FROBENIUS, a, b, power),
                   [&](std::size_t i) { return a[i].frobenius(power); });
    }
    check_rows("mul_by_line", probe_tower(rig, TOWER_MUL_BY_LINE, a, b), [&](std::size_t i) {
        const Elements parts = c.to_tower(b[i]);
        const Element &constant = parts[0], &x = parts[2], &y = parts[4], o = c.fp2.zero();
        return (a[i] + a[i]) * (c.twist_type == reference::Twist::m
                                    ? c.from_tower({constant, o, x, y, o, o})
                                    : c.from_tower({y, x, o, constant, o, o}));
    });
}

TEST_CASE("products in Fp12 are right for groups of any size") {
    Rig rig(GENERATE(from_range(curves())));
    CAPTURE(rig.c.name);
    Values values(rig.c);
    Elements factors = values.elements(rig.c.fp12, 90);
    const Elements edges = tower_values(rig.c, values);
    factors.insert(factors.end(), edges.begin(), edges.end());
    Indices sizes{0, 1, 8, 0, 9, 65, 7};
    sizes.resize(sizes.size() + edges.size() / 2, 2);

    auto next = factors.begin();
    check_rows("product",
               rig.download(group_products(rig.work, rig.upload(factors), sizes), rig.c.fp12),
               [&](std::size_t i) {
                   Element product = rig.c.fp12.one();
                   for (std::size_t j = 0; j < sizes[i]; ++j) {
                       product *= *next++;
                   }
                   return product;
               });
}

TEST_CASE("only one passes for one, and zero is a fault") {
    Rig rig(GENERATE(from_range(curves())));
    const EngineCurve& c = rig.c;
    CAPTURE(c.name);
    Elements near_one{c.fp12.one(), -c.fp12.one()};
    for (std::size_t power = 0; power < 6; ++power) {
        near_one.push_back(c.fp12.one() + monomial(c, c.fp2.one(), power));
        near_one.push_back(c.fp12.one() + monomial(c, c.fp2.element({0, 1}), power));
    }
    std::vector<Status> expected(near_one.size(), Status::mismatch);
    expected[0] = Status::valid;
    CHECK(compare_with_one(rig.work, rig.upload(near_one)) == expected);
    CHECK_THROWS_WITH(compare_with_one(rig.work, rig.upload({c.fp12.one(), c.fp12.zero()})),
                      mentions("faulty"));
}

TEST_CASE("cyclotomic squares and powers are GMP's, compressed or not") {
    Rig rig(GENERATE(from_range(formula_curves())));
    const EngineCurve& c = rig.c;
    CAPTURE(c.name);
    Values values(c);

    const Element degenerate = values.degenerate_cyclotomic_value();
    REQUIRE((degenerate.frobenius(4) * degenerate == degenerate.frobenius(2)));
    REQUIRE(c.to_tower(degenerate)[1].is_zero());
    REQUIRE_FALSE(c.to_tower(degenerate)[4].is_zero());

    // Each kind meets each other kind in a batch inversion, and in the lanes beside it.
    const Elements kinds{cyclotomic_value(c, values), c.fp12.one(), degenerate,
                         cyclotomic_value(c, values)};
    Elements a;
    Elements b;
    for (std::size_t i = 0; i < 16; ++i) {
        a.push_back(kinds[i % 4]);
        b.push_back(kinds[i / 4]);
    }
    const auto check_power = [&](const char* what, const Elements& rows, const Integer& exponent) {
        Elements powers;
        for (const Element& f : kinds) {
            powers.push_back(f.pow(exponent));
        }
        check_rows(what, rows, [&](std::size_t i) { return powers[i % 4]; });
    };
    for (const std::uint32_t times : {0, 1, 40}) {
        CAPTURE(times);
        const Integer exponent = Integer(1) << times;
        check_power("cyclotomic", probe_tower(rig, TOWER_CYCLOTOMIC_SQR, a, b, times), exponent);
        check_power("compressed", probe_tower(rig, TOWER_COMPRESSED_SQR, a, b, times), exponent);
    }
    check_power("power_u", probe_tower(rig, TOWER_POWER_U, a, b), c.u);
}

} // namespace pairwarp::test
