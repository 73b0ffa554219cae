#include "reference/bn/curve.hpp"

#include "reference/bn/costs.hpp"
#include "reference/bn/final_exponentiation.hpp"
#include "reference/bn/optimal_ate.hpp"

#include <algorithm>

namespace pairwarp::reference::bn {
namespace {

/// Each list is in the order of its enumeration in options.hpp.
const Variants& algorithms() {
    static const Variants variants{{"formulas", {"aranha", "azarderakhsh", "azarderakhsh_arm"}},
                                   {"coordinates", {"homogeneous", "jacobian", "affine"}},
                                   {"line_product", {"sparser", "sparse", "dense"}},
                                   {"squaring", {"compressed", "cyclotomic", "plain"}},
                                   {"final_exponentiation", {"scott", "fuentes_castaneda"}},
                                   {"lazy_reduction", {"true", "false"}}};
    return variants;
}

template <class Enumeration>
Enumeration choice(const Choices& chosen, const std::string& name) {
    const std::vector<std::string>& values = algorithms().at(name);
    return static_cast<Enumeration>(std::ranges::find(values, chosen.at(name)) - values.begin());
}

Options options_of(const Choices& chosen) {
    return {.formulas = choice<Formulas>(chosen, "formulas"),
            .coordinates = choice<Coordinates>(chosen, "coordinates"),
            .line_product = choice<LineProduct>(chosen, "line_product"),
            .squaring = choice<Squaring>(chosen, "squaring"),
            .hard_part = choice<HardPart>(chosen, "final_exponentiation"),
            .naf = chosen.at("expansion") == "naf"};
}

} // namespace

BnCurve::BnCurve(const EngineCurve& engine)
    : TowerCurve(engine), lazy_(engine.xi, true), eager_(engine.xi, false) {}

std::map<std::string, Counts> BnCurve::step_costs(const Choices& chosen) const {
    const Choices all = completed(variants("optimal_ate"), chosen);
    return bn::step_costs(engine(), tower(all), options_of(all));
}

Variants BnCurve::variants(const std::string& kind) const {
    if (kind != "optimal_ate") {
        return TowerCurve::variants(kind);
    }
    Variants offered = algorithms();
    offered["expansion"] = {"binary", "naf"};
    if (naf_is_lighter(abs(6 * engine().u + 2))) {
        std::ranges::reverse(offered["expansion"]);
    }
    return offered;
}

Value BnCurve::compute(const Value& p, const Value& q, const std::string& kind,
                       const Choices& chosen) const {
    if (kind != "optimal_ate") {
        return TowerCurve::compute(p, q, kind, chosen);
    }
    const EngineCurve& curve = engine();
    const Point in_g1 = read_g1(p);
    const Point in_g2 = [&] {
        const Uncounted converting;
        return curve.retwist(read_g2(q));
    }();
    if (in_g1.is_infinity() || in_g2.is_infinity()) {
        return write_gt(curve.fp12.one());
    }

    const Tower& field = tower(chosen);
    const Options options = options_of(chosen);
    const TwistPoint on_twist{field.convert(in_g2.x()), field.convert(in_g2.y())};
    const Fp12 f = bn::miller_function(curve, in_g1, on_twist, options);
    Fp12 value = bn::final_exponentiation(f, curve.u, options);
    if (options.hard_part == HardPart::fuentes_castaneda) {
        value = exact_root(value, curve, options);
    }

    std::vector<Value> coefficients;
    for (const Fp2& coefficient : value.powers()) {
        coefficients.push_back(Value::pair(coefficient.c0.value, coefficient.c1.value));
    }
    return Value(std::move(coefficients));
}

const Tower& BnCurve::tower(const Choices& chosen) const {
    return chosen.at("lazy_reduction") == "true" ? lazy_ : eager_;
}

} // namespace pairwarp::reference::bn
