// Fp and Fp2.
#include "kernels/probes/operations.h"
#include "kernels/values.hpp"
#include "pairwarp/engine.hpp"
#include "support/catch.hpp"

namespace pairwarp::test {
namespace {

/// Pairs of operands on the device: extremes against each other, boundaries, and seeded values.
class FieldProbe {
public:
    FieldProbe(Rig& rig, const Field& field) : rig_(rig), field_(field) {
        Values values(rig.c);
        for (const Integer& x : values.extremes) {
            for (const Integer& y : values.extremes) {
                const bool is_prime = field.degree() == 1;
                a.push_back(is_prime ? field.constant(x) : field.element({x, y}));
                b.push_back(is_prime ? field.constant(y) : field.element({y, y}));
            }
        }
        for (const Integer& x : values.boundaries) {
            a.push_back(field.constant(x));
            b.push_back(a.size() % 2 == 0 ? a.back() : values.element(field));
        }
        for (int i = 0; i < 200; ++i) {
            a.push_back(values.element(field));
            b.push_back(values.element(field));
        }
    }

    Elements run(FieldOperation operation, std::uint32_t k = 0) {
        if (uploaded_.empty()) {
            uploaded_.push_back(rig_.upload(a));
            uploaded_.push_back(rig_.upload(b));
        }
        const char* kernel = field_.degree() == 1 ? "fp_probe" : "fp2_probe";
        return rig_.download(rig_.probe(kernel, operation, uploaded_[0], uploaded_[1], k), field_);
    }

    void check(const std::string& what, FieldOperation operation, std::uint32_t k,
               const std::function<Element(const Element&, const Element&)>& expected) {
        check_rows(what, run(operation, k), [&](std::size_t i) { return expected(a[i], b[i]); });
    }

    Elements a, b; ///< may be changed before the first run

private:
    Rig& rig_;
    const Field& field_;
    std::vector<Array> uploaded_;
};

const Field& each_field(const EngineCurve& c) {
    return GENERATE(1, 2) == 1 ? c.fp : c.fp2;
}

using Operand = const Element&;

} // namespace

TEST_CASE("field arithmetic is GMP's") {
    Rig rig(GENERATE(from_range(curves())));
    const Field& field = each_field(rig.c);
    CAPTURE(rig.c.name, field.degree());
    FieldProbe probe(rig, field);

    probe.check("add", FIELD_ADD, 0, [](Operand a, Operand b) { return a + b; });
    probe.check("sub", FIELD_SUB, 0, [](Operand a, Operand b) { return a - b; });
    probe.check("neg", FIELD_NEG, 0, [](Operand a, Operand) { return -a; });
    probe.check("mul", FIELD_MUL, 0, [](Operand a, Operand b) { return a * b; });
    probe.check("sqr", FIELD_SQR, 0, [](Operand a, Operand) { return a * a; });
    probe.check("invert", FIELD_INVERT, 0, [](Operand a, Operand) { return inverse_or_zero(a); });
    probe.check("equal", FIELD_EQUAL, 0,
                [&](Operand a, Operand b) { return truth(field, a == b); });
    probe.check("scale", FIELD_SCALE, 29,
                [&](Operand a, Operand) { return field.constant(29) * a; });
    probe.check("difference of products", FIELD_DIFFERENCE_OF_PRODUCTS, 0,
                [](Operand a, Operand b) { return (a - b) * b; });
    probe.check("square minus three squares", FIELD_SQUARE_MINUS_THREE_SQUARES, 0,
                [&](Operand a, Operand b) { return a * a - field.constant(3) * b * b; });
}

TEST_CASE("lazy sums are right up to their limits") {
    Rig rig(GENERATE(from_range(curves())));
    const Field& field = each_field(rig.c);
    CAPTURE(rig.c.name, field.degree());
    FieldProbe probe(rig, field);

    const int terms = field.degree() == 1 ? 40 : 20; // magnitudes of 80 and 40
    const Element up = field.constant(terms);
    const Element down = field.constant(2 - terms);
    probe.check("store", FIELD_LAZY_STORE, terms, [&](Operand, Operand b) { return down * b; });
    probe.check("mul", FIELD_LAZY_MUL, terms,
                [&](Operand a, Operand b) { return up * a * down * b; });
    probe.check("sqr", FIELD_LAZY_SQR, terms,
                [&](Operand, Operand b) { return (down * b).square(); });
    probe.check("is_zero", FIELD_LAZY_ZERO, terms,
                [&](Operand, Operand b) { return truth(field, b.is_zero()); });

    const int wide_terms = field.degree() == 1 ? 24 : 12; // twice what a product in Fp12 sums
    const Element count = field.constant(wide_terms);
    probe.check("wide sum", FIELD_WIDE_SUM, wide_terms,
                [&](Operand a, Operand b) { return count * a * b; });
    probe.check("wide difference", FIELD_WIDE_DIFFERENCE, wide_terms,
                [&](Operand a, Operand b) { return (a + b - count * b) * b; });
}

TEST_CASE("a ratio has a root, or Z times it has") {
    Rig rig("bls12-381");
    const Field& field = each_field(rig.c);
    CAPTURE(field.degree());
    const Element z = field.degree() == 1 ? field.constant(11) : field.element({-2, -1});

    // Over one, the extremes give zero, and real and imaginary numbers that are squares in Fp or
    // not.
    FieldProbe probe(rig, field);
    Elements kept;
    for (std::size_t i = 0; i < probe.a.size(); ++i) {
        const Element& a = probe.a[i];
        if (a[0] == 0 || i % 17 == 0 || i + 32 >= probe.a.size()) {
            kept.push_back(a);
        }
    }
    probe.b = Values(rig.c).units(field, kept.size());
    probe.b.resize(2 * kept.size(), field.one());
    probe.a = kept;
    probe.a.insert(probe.a.end(), kept.begin(), kept.end());

    Elements squares;
    for (const Element& root : probe.run(FIELD_SQRT_RATIO)) {
        squares.push_back(root.square());
    }
    const Elements is_square = probe.run(FIELD_RATIO_IS_SQUARE);
    // Z is no square, so only the right claim has a root that fits it.
    check_rows("root squared", squares, [&](std::size_t i) {
        return probe.a[i] / probe.b[i] * (is_square[i].is_zero() ? z : field.one());
    });
    REQUIRE(probe.a[0].is_zero());
    CHECK_FALSE(is_square[0].is_zero());
    CHECK(std::ranges::count(is_square, field.zero()) > 0);
}

TEST_CASE("signs are those of RFC 9380 and of Zcash") {
    Rig rig("bls12-381");
    const Field& field = each_field(rig.c);
    CAPTURE(field.degree());
    FieldProbe probe(rig, field);
    const std::size_t top = field.degree() - 1;
    probe.check("is_odd", FIELD_IS_ODD, 0, [&](Operand a, Operand) {
        return truth(field, reference::bit(a[0] != 0 ? a[0] : a[top], 0));
    });
    probe.check("is_larger", FIELD_IS_LARGER, 0, [&](Operand a, Operand) {
        return truth(field, (a[top] != 0 ? a[top] : a[0]) > rig.c.p / 2);
    });
}

} // namespace pairwarp::test
