#include "reference/ordinary_curve.hpp"

#include "reference/require.hpp"
#include "reference/security.hpp"
#include "reference/shapes.hpp"

namespace pairwarp::reference {
namespace {

std::unique_ptr<const Groups> checked_groups(const CurveDescription& description) {
    const Uncounted setting_up;
    const Integer& p = description.p;
    const Integer& r = description.r;
    const Integer& trace = description.trace;
    require(bit_length(p) <= max_prime_bits && bit_length(r) <= max_prime_bits,
            "p and r must have at most " + std::to_string(max_prime_bits) + " bits");
    require(p > 3 && is_prime(p), "p must be a prime above 3");
    require(r > 2 && r != p && is_prime(r), "r must be an odd prime other than p");
    require(trace * trace <= 4 * p, "the trace t breaks Hasse's bound, t^2 <= 4 p");
    require((p + 1 - trace) % r == 0, "r does not divide the order p + 1 - t");
    const std::size_t k = embedding_degree(p, r);
    require(k > 1,
            "the embedding degree must be from 2 to " + std::to_string(max_embedding_degree));
    require(has_plain_torsion(p, trace, r, k),
            "r^3 divides the order of the curve over Fp^k, so its Tate pairing is degenerate");

    auto fp = std::make_shared<const Field>(p);
    require((4 * power(description.a, 3) + 27 * power(description.b, 2)) % p != 0,
            "the curve is singular");
    EllipticCurve curve(fp->constant(description.a), fp->constant(description.b));
    require(has_order(curve, p + 1 - trace), "the curve does not have p + 1 - t points");

    Polynomial modulus = description.modulus;
    if (modulus.empty()) {
        modulus = find_irreducible(*fp, k);
    } else {
        require(modulus.size() == k + 1 && modulus.back() == 1,
                "F must be monic, of the embedding degree " + std::to_string(k));
        require(is_irreducible(*fp, modulus), "F is not irreducible");
    }
    auto fpk = std::make_shared<const Field>(*fp, std::move(modulus));
    return std::make_unique<const Groups>(fp, fpk, std::move(curve), trace, r);
}

Miller::Options loop_options(const Choices& chosen) {
    const auto eliminate = chosen.find("eliminate_denominators");
    return {.naf = chosen.at("expansion") == "naf",
            .boxall = chosen.at("variant") == "boxall",
            .eliminate_denominators = eliminate != chosen.end() && eliminate->second == "true"};
}

} // namespace

OrdinaryCurve::OrdinaryCurve(const CurveDescription& description)
    : OrdinaryCurve(description, checked_groups(description)) {
    const Uncounted setting_up;
    if (!description.g1.is_nothing()) {
        g1_.get([&] { return read_g1(description.g1); });
    }
    if (!description.g2.is_nothing()) {
        g2_.get([&] { return read_g2(description.g2); });
    }
    if (description.equation) {
        endomorphism_.emplace(*groups_, generator1(), *description.equation,
                              description.eigenvalue);
        kinds_.emplace_back("a_phi");
    }
}

OrdinaryCurve::OrdinaryCurve(const CurveDescription& description,
                             std::unique_ptr<const Groups> groups)
    : name_(description.name), groups_(std::move(groups)),
      security_(estimate_security(groups_->p, groups_->r, groups_->k, description.generic_prime,
                                  description.security_label)),
      final_(*groups_, description.family), twist_stride_(groups_->k / groups_->twist_degree()),
      ate_vector_(vector_or_optimal(description.ate_vector, 1, "optimal_ate_vector")),
      g2_relations_(groups_->g2_relations(ate_vector_)), kinds_{"tate", "tate_swapped", "weil"} {
    const Integer t = groups_->trace - 1;
    if (groups_->gives_pairing({t, -1}, 1)) {
        kinds_.emplace_back("ate");
    }
    if (groups_->twist_degree() > 1 &&
        groups_->gives_pairing({power(t, twist_stride_), -1}, twist_stride_)) {
        kinds_.emplace_back("twisted_ate");
    }
    kinds_.emplace_back("optimal_ate");
    if (groups_->twist_degree() > 2) {
        twisted_vector_ =
            vector_or_optimal(description.twisted_vector, twist_stride_, "optimal_twisted_vector");
        require(twisted_vector_.size() == 2, "optimal_twisted_vector must have two entries");
        kinds_.emplace_back("optimal_twisted_ate");
    } else {
        require(description.twisted_vector.empty(),
                "an optimal_twisted_vector needs a twist of degree 3, 4 or 6");
    }
}

Polynomial OrdinaryCurve::vector_or_optimal(const Polynomial& given, std::size_t stride,
                                            const std::string& what) const {
    if (given.empty()) {
        return groups_->optimal_vector(stride);
    }
    require(evaluate(given, power(groups_->p, stride)) % groups_->r == 0,
            what + " does not sum to a multiple of r");
    require(groups_->gives_pairing(given, stride), what + " gives a degenerate pairing");
    return given;
}

std::map<std::string, Value> OrdinaryCurve::parameters() const {
    const Groups& g = *groups_;
    std::map<std::string, Value> numbers;
    const auto set = [&](const char* key, const Integer& n) { numbers[key] = n; };
    set("p", g.p);
    set("r", g.r);
    set("t", g.trace);
    set("k", g.k);
    set("h", (g.p + 1 - g.trace) / g.r);
    set("a", g.curve.a()[0]);
    set("b", g.curve.b()[0]);
    set("twist_degree", g.twist_degree());
    numbers["F"] = Value(g.fpk().modulus());
    numbers["optimal_ate_vector"] = Value(ate_vector_);
    numbers["optimal_twisted_vector"] = twisted_vector_.empty() ? Value() : Value(twisted_vector_);
    if (const auto& family = final_.family()) {
        set("x0", family->x);
        set("r_cofactor", family->cofactor);
        set("scott_scale", family->scale);
    }
    if (endomorphism_) {
        set("char_a", endomorphism_->equation().a);
        set("char_b", endomorphism_->equation().b);
        set("lambda", endomorphism_->eigenvalue());
        set("c", endomorphism_->equation().at(endomorphism_->eigenvalue()) / g.r);
    }
    return numbers;
}

std::vector<std::string> OrdinaryCurve::kinds() const {
    return kinds_;
}

std::string OrdinaryCurve::why_not(const std::string& word) const {
    const std::size_t d = groups_->twist_degree();
    if (word == "ate" || (word == "twisted_ate" && d > 1)) {
        return "it is degenerate on this curve";
    }
    static const std::map<std::string, std::string> reasons{
        {"twisted_ate", "that needs a twist whose degree divides k"},
        {"optimal_twisted_ate", "that needs a twist of degree 3, 4 or 6 that divides k"},
        {"a_phi", "that needs a curve made with an endomorphism"},
        {"eta_t", "that needs a supersingular curve of characteristic 2 or 3"},
        {"eliminate_denominators=true", "that needs an even embedding degree"},
        {"final_exponentiation=scott", "that needs a curve made with a polynomial family"}};
    const auto reason = reasons.find(word);
    return reason == reasons.end() ? "" : reason->second;
}

Variants OrdinaryCurve::loop_variants() const {
    Variants offered{{"expansion", {"naf", "binary"}},
                     {"variant", {"boxall", "miller"}},
                     {"eliminate_denominators", {"false"}}};
    if (groups_->k % 2 == 0) {
        offered["variant"] = {"miller", "boxall"};
        offered["eliminate_denominators"] = {"true", "false"};
    }
    return offered;
}

Variants OrdinaryCurve::variants(const std::string& kind) const {
    Variants offered = loop_variants();
    if (kind != "weil") {
        offered["final_exponentiation"] = final_.methods();
    }
    return offered;
}

Element OrdinaryCurve::unreduced(const Point& p, const Point& q, const std::string& kind,
                                 const Choices& chosen) const {
    const Groups& g = *groups_;
    if (p.is_infinity() || q.is_infinity()) {
        return g.fpk().one();
    }
    const Miller::Options options = loop_options(chosen);
    const Miller at_p(g.curve, p, options);
    const Miller at_q(g.curve, q, options);
    if (kind == "a_phi" && endomorphism_) {
        return endomorphism_->pairing_function(p, q, options);
    }
    if (kind == "weil") { // r is odd
        Fraction quotient = at_q.function(g.r, p).value;
        quotient *= at_p.function(g.r, q).value.inverse();
        return -quotient.value();
    }
    if (kind == "optimal_ate") {
        return at_p.optimal_ate(ate_vector_, q).value();
    }
    if (kind == "optimal_twisted_ate") {
        return at_q.optimal_twisted_ate(twisted_vector_, twist_stride_, p).value();
    }
    if (kind == "ate" || kind == "tate_swapped") {
        return at_p.function(kind == "ate" ? Integer(g.trace - 1) : g.r, q).value.value();
    }
    return at_q.function(kind == "tate" ? g.r : power(g.trace - 1, twist_stride_), p).value.value();
}

Value OrdinaryCurve::compute(const Value& p, const Value& q, const std::string& kind,
                             const Choices& chosen) const {
    const Point in_g1 = read_g1(p);
    const Element value = groups_->fpk().zero() + unreduced(in_g1, read_g2(q), kind, chosen);
    if (kind != "weil") {
        return write_gt(final_.apply(value, chosen.at("final_exponentiation")));
    }
    if (!loop_options(chosen).eliminate_denominators) {
        return write_gt(value);
    }
    // The verticals left out lie in Fp^(k/2), and the power by p^(k/2) inverts the pairing.
    return write_gt(groups_->root_in_gt(value / value.frobenius(groups_->k / 2), 2));
}

Value OrdinaryCurve::miller_function(const Integer& n, const Value& p, const Value& q,
                                     const Choices& chosen) const {
    Variants offered = loop_variants();
    offered.erase("eliminate_denominators");
    const Miller::Options options = loop_options(completed(offered, chosen));
    const Point in_g1 = read_g1(p);
    require(!q.is_nothing(), "a Miller function has no value at infinity");
    return write_gt(Miller(groups_->curve, read_g2(q), options).function(n, in_g1).value.value());
}

Value OrdinaryCurve::unreduced_pairing(const Value& p, const Value& q, const std::string& kind,
                                       const Choices& chosen, bool validate) const {
    static_cast<void>(choices(kind)); // refuses a kind that the curve lacks
    const Point in_g1 = read_g1(p, validate);
    return write_gt(groups_->fpk().zero() + unreduced(in_g1, read_g2(q, validate), kind,
                                                      completed(loop_variants(), chosen)));
}

Value OrdinaryCurve::final_exponentiation(const Value& value, const Choices& chosen) const {
    const Choices method = completed({{"final_exponentiation", final_.methods()}}, chosen);
    const Element base = read_gt(value);
    require(!base.is_zero(), "zero has no final exponentiation");
    return write_gt(final_.apply(base, method.at("final_exponentiation")));
}

Point OrdinaryCurve::read_g1(const Value& point, bool validate) const {
    const Uncounted checking;
    Point p = read_point(groups_->fp(), point, "P");
    require(groups_->curve.contains(p), "P is not on the curve");
    require(!validate || groups_->curve.multiply(groups_->r, p).is_infinity(),
            "P is on the curve, but not in G1: its order is not r");
    return p;
}

Point OrdinaryCurve::read_g2(const Value& point, bool validate) const {
    const Uncounted checking;
    Point q = point.is_nothing() ? Point() : decode_g2(point);
    require(groups_->curve.contains(q), "Q is not on the curve");
    for (const Polynomial& relation : g2_relations_) {
        require(!validate || groups_->curve.frobenius_sum(relation, q).is_infinity(),
                "Q is on the curve, but not in G2, where the order is r and the Frobenius map is "
                "[p]");
    }
    return q;
}

Point OrdinaryCurve::decode_g2(const Value& point) const {
    return read_point(groups_->fpk(), point, "Q");
}

Value OrdinaryCurve::encode_g2(const Point& point) const {
    return write_point(point);
}

Element OrdinaryCurve::read_gt(const Value& value) const {
    return read_element(groups_->fpk(), value, "the value");
}

Value OrdinaryCurve::write_gt(const Element& value) const {
    return write_element(value);
}

const Point& OrdinaryCurve::generator1() const {
    return g1_.get([&] { return groups_->find_g1(); });
}

Value OrdinaryCurve::g1() const {
    return write_point(generator1());
}

Value OrdinaryCurve::g2() const {
    return encode_g2(g2_.get([&] { return groups_->find_g2(); }));
}

Value OrdinaryCurve::g1_mul(const Integer& scalar, const Value& point) const {
    return write_point(groups_->curve.multiply(scalar % groups_->r, read_g1(point)));
}

Value OrdinaryCurve::g2_mul(const Integer& scalar, const Value& point) const {
    const Point multiple = groups_->curve.frobenius_sum(groups_->decompose(scalar), read_g2(point));
    return multiple.is_infinity() ? Value() : encode_g2(multiple);
}

Value OrdinaryCurve::gt_mul(const Value& a, const Value& b) const {
    return write_gt(read_gt(a) * read_gt(b));
}

Value OrdinaryCurve::gt_pow(const Value& a, const Integer& exponent) const {
    return write_gt(read_gt(a).pow(exponent));
}

} // namespace pairwarp::reference
