// The oracle of the kernels' tests, against PARI/GP's answers and the laws of a field.
#include "reference/engine_curve.hpp"
#include "support/catch.hpp"

#include <nlohmann/json.hpp>

#include <fstream>

using namespace pairwarp::reference;
using nlohmann::json;

namespace {

const EngineCurve& each_curve() {
    return engine_curve(GENERATE(from_range(engine_declarations())).name);
}

json answers(const EngineCurve& c) {
    return json::parse(std::ifstream(CURVE_VECTORS "/engine/" + c.name + ".json"));
}

Integer integer(const json& text) {
    return Integer(text.get<std::string>());
}

Element element(const Field& field, const json& value) {
    return value.is_array() ? field.element({integer(value[0]), integer(value[1])})
                            : field.constant(integer(value));
}

Point point(const Field& field, const json& value) {
    return {element(field, value[0]), element(field, value[1])};
}

Element random_element(const Field& field, gmp_randclass& random) {
    return field.nth_element(random.get_z_range(field.size()));
}

} // namespace

TEST_CASE("derived parameters are those of PARI/GP") {
    const EngineCurve& c = each_curve();
    const json expected = answers(c);
    CAPTURE(c.name);
    CHECK(c.p == integer(expected["p"]));
    CHECK(c.r == integer(expected["r"]));
    CHECK(c.trace == integer(expected["t"]));
    CHECK(c.h1 == integer(expected["h1"]));
    CHECK(c.h2 == integer(expected["h2"]));
    CHECK(c.twist.b() == element(c.fp2, expected["twist_b"]));
    CHECK(c.g1 == point(c.fp, expected["g1"]));
    CHECK(c.g2 == point(c.fp2, expected["g2"]));
}

TEST_CASE("multiples and pairings are those of PARI/GP") {
    const EngineCurve& c = each_curve();
    const json expected = answers(c);
    CAPTURE(c.name);
    for (const json& answer : expected["known_answers"]) {
        const Point p = c.curve.multiply(integer(answer["a"]), c.g1);
        const Point q = c.twist.multiply(integer(answer["b"]), c.g2);
        CHECK(p == point(c.fp, answer["P"]));
        CHECK(q == point(c.fp2, answer["Q"]));
        std::vector<Element> value;
        for (const json& coefficient : answer["e"]) {
            value.push_back(element(c.fp2, coefficient));
        }
        const Element e = c.pairing(p, q);
        CHECK(c.to_tower(e) == value);
        CHECK(c.from_tower(value) == e);
    }
}

TEST_CASE("the groups have their edge cases") {
    const EngineCurve& c = each_curve();
    CAPTURE(c.name);
    CHECK(c.curve.multiply(c.r, c.g1).is_infinity());
    CHECK(c.curve.multiply(0, c.g1).is_infinity());
    CHECK(c.twist.multiply(-1, c.g2) == -c.g2);
    CHECK(c.twist.add(c.g2, -c.g2).is_infinity());
    CHECK(c.twist.add(Point(), c.g2) == c.g2);
    CHECK(c.twist.contains(c.g2));
    CHECK_FALSE(c.twist.contains({c.g2.y(), c.g2.x()}));
    CHECK(c.curve.contains(c.untwist(c.g2)));
    CHECK(c.retwist(c.untwist(c.g2).frobenius()) == c.twist.multiply(c.trace - 1, c.g2));
    CHECK(c.pairing(Point(), c.g2) == c.fp12.one());
    CHECK(c.pairing(c.g1, Point()) == c.fp12.one());
}

TEST_CASE("fields obey their laws") {
    const EngineCurve& c = each_curve();
    CAPTURE(c.name);
    gmp_randclass random(gmp_randinit_default);
    for (const Field* field : {&c.fp, &c.fp2, &c.fp12}) {
        const Element a = random_element(*field, random);
        const Element b = random_element(*field, random);
        CHECK(a != b);
        CHECK((a + b) * (a - b) == a.square() - b * b);
        CHECK(a * a.inverse() == field->one());
        CHECK(a.pow(-3) * a.pow(4) == a);
        CHECK(a.frobenius() == a.pow(c.p));
        CHECK(a.frobenius(5) == a.frobenius(2).frobenius(3));
        CHECK_THROWS_AS(field->zero().inverse(), std::domain_error);
    }
}

TEST_CASE("squares have roots, and nothing else has") {
    const EngineCurve& c = each_curve();
    CAPTURE(c.name);
    gmp_randclass random(gmp_randinit_default);
    for (const Element& non_square : {c.fp.constant(c.beta), c.xi}) {
        const Element a = random_element(non_square.field(), random);
        const Element root = a.square().sqrt().value_or(c.fp.zero());
        CHECK((root == a || root == -a));
        CHECK_FALSE((a.square() * non_square).sqrt().has_value());
    }
    CHECK(c.fp2.zero().sqrt() == c.fp2.zero());
    CHECK(c.fp2.constant(c.beta).sqrt().has_value());
}

TEST_CASE("the final exponentiation is the power by (p^12 - 1) / r") {
    const EngineCurve& c = engine_curve("bls12-381");
    gmp_randclass random(gmp_randinit_default);
    const Element a = random_element(c.fp12, random);
    CHECK(c.final_exponentiation(a) == a.pow((c.fp12.size() - 1) / c.r));
}

TEST_CASE("an unknown name is refused") {
    CHECK_THROWS_WITH(engine_curve("bn255"), mentions("bn255"));
}
