#include "reference/supersingular/curve.hpp"

#include "reference/lazy.hpp"
#include "reference/require.hpp"
#include "reference/supersingular/pairings.hpp"

#include <tuple>
#include <utility>

namespace pairwarp::reference::supersingular {
namespace {

/// The trace of Frobenius over F_q, by the Lucas recurrence from the one over F_p.
Integer trace_of(const Declaration& declaration) {
    const int first = declaration.p == 2 ? 4 * declaration.b - 2 : -3 * declaration.b;
    Integer previous = 2;
    Integer trace = first;
    for (unsigned i = 1; i < declaration.base.degree * declaration.extension.degree; ++i) {
        previous = std::exchange(trace, Integer(first * trace - declaration.p * previous));
    }
    return trace;
}

/// The ways to multiply in this curve's F_q, the one with the fewest products first.
std::vector<std::pair<std::string, Multiplication>> multiplications(const Declaration& curve) {
    std::vector<std::pair<std::string, Multiplication>> methods;
    if (curve.p == 3 && curve.extension == SparsePolynomial{5, {{1, 2}, {0, 1}}}) {
        methods.emplace_back("cenk_ozbudak", Multiplication::cenk_ozbudak);
    }
    if (curve.extension.degree == 5) {
        methods.emplace_back("montgomery", Multiplication::montgomery);
    }
    if (curve.extension.degree > 1) {
        methods.emplace_back("karatsuba_with_trick", Multiplication::karatsuba_with_trick);
        methods.emplace_back("karatsuba", Multiplication::karatsuba);
        methods.emplace_back("one_level_karatsuba", Multiplication::one_level_karatsuba);
    }
    methods.emplace_back("schoolbook", Multiplication::schoolbook);
    return methods;
}

/// As [exponent, coefficient] pairs, the constant term first.
Value write_polynomial(const SparsePolynomial& polynomial) {
    std::vector<Value> terms{Value::pair(Integer(polynomial.degree), Integer(1))};
    for (const auto& [exponent, coefficient] : polynomial.tail) {
        terms.insert(terms.begin(), Value::pair(Integer(exponent), Integer(coefficient)));
    }
    return Value(std::move(terms));
}

template <unsigned P>
class CurveOfCharacteristic final : public SupersingularCurve {
    using Field = CompositeField<P>;
    using Point = typename Group<P>::Point;
    using AnyPoint = typename Group<P>::AnyPoint;
    static constexpr unsigned k = 2 * P;

public:
    explicit CurveOfCharacteristic(const Declaration& declaration)
        : declaration_(declaration), group_(declaration.b),
          base_size_(power(P, declaration.base.degree)),
          q_(power(base_size_, declaration.extension.degree)), trace_(trace_of(declaration)),
          cofactor_(declaration.cofactor), l_((q_ + 1 - trace_) / cofactor_) {
        for (const auto& [method_name, method] : multiplications(declaration)) {
            methods_.push_back(method_name);
            fields_.try_emplace(method_name, declaration, method);
        }
    }

    [[nodiscard]] std::string name() const override { return declaration_.name; }

    [[nodiscard]] Security security() const override {
        return {0, "Broken: discrete logarithms in fields of small characteristic take "
                   "quasi-polynomial time (Barbulescu, Gaudry, Joux and Thome, 2013), and the "
                   "pairing carries the curve's into such a field."};
    }

    [[nodiscard]] std::map<std::string, Value> parameters() const override {
        const unsigned n = declaration_.extension.degree;
        return {{"p", Integer(P)},
                {"m", Integer(declaration_.base.degree)},
                {"n", Integer(n)},
                {"b", Integer(declaration_.b)},
                {"k", Integer(k)},
                {"base_poly", write_polynomial(declaration_.base)},
                {"ext_poly", n == 1 ? Value() : write_polynomial(declaration_.extension)},
                {"t", trace_},
                {"order", Integer(l_ * cofactor_)},
                {"h", cofactor_},
                {"l", l_},
                {"r", l_}};
    }

    [[nodiscard]] std::vector<std::string> kinds() const override { return {"tate", "eta_t"}; }

    [[nodiscard]] Value g1_mul(const Integer& scalar, const Value& point) const override {
        return write(group_.multiply(mod(scalar, l_), read_point(field(), point, "the point")));
    }

    /// The pairings are symmetric, so G2 is G1.
    [[nodiscard]] Value g2_mul(const Integer& scalar, const Value& point) const override {
        return g1_mul(scalar, point);
    }

    [[nodiscard]] Value g1() const override {
        return generator_.get([this] { return write(find_generator()); });
    }

    [[nodiscard]] Value g2() const override { return g1(); }

    [[nodiscard]] Value gt_mul(const Value& a, const Value& b) const override {
        return write(read_gt(a) * read_gt(b));
    }

    [[nodiscard]] Value gt_pow(const Value& a, const Integer& exponent) const override {
        const Fqk<P> base = read_gt(a);
        if (exponent >= 0) {
            return write(raise(base, exponent));
        }
        require(base != Fqk<P>::constant(field(), declaration_.b, 0), "zero has no inverse");
        return write(raise(base.inverse(), -exponent));
    }

    [[nodiscard]] Value field_operation(const std::string& operation,
                                        const std::vector<Value>& operands,
                                        const Choices& chosen) const override {
        const Field& over = field(completed({{"multiplication", methods_}}, chosen));
        const auto operand = [&](std::size_t i) {
            return read(over, operands.at(i), "an operand");
        };
        if (operation == "add") {
            return write(operand(0) + operand(1));
        }
        if (operation == "mul") {
            return write(operand(0) * operand(1));
        }
        if (operation == "inv") {
            require(!operand(0).is_zero(), "zero has no inverse");
            return write(operand(0).inverse());
        }
        if (operation == "frobenius") {
            const Integer times = mod(operands.at(1).integer("the count"), over.degree());
            return write(operand(0).frobenius(static_cast<unsigned>(times.get_ui())));
        }
        throw std::invalid_argument("there is no operation '" + operation + "'");
    }

    void check_point(const Value& point, const std::string& what) const override {
        std::ignore = read_point(field(), point, what);
    }

private:
    [[nodiscard]] Variants variants(const std::string& /*kind*/) const override {
        return {{"loop", {"eta_t", "miller"}}, {"multiplication", methods_}};
    }

    [[nodiscard]] std::string why_not(const std::string& word) const override {
        static const std::map<std::string, std::string> reasons{
            {"multiplication=cenk_ozbudak", "that needs p = 3 and n = 5"},
            {"multiplication=montgomery", "that needs n = 5"}};
        const auto reason = reasons.find(word);
        return reason == reasons.end() ? "" : reason->second;
    }

    [[nodiscard]] Value compute(const Value& first, const Value& second, const std::string& kind,
                                const Choices& chosen) const override {
        const Field& over = field(chosen);
        const AnyPoint p = read_point(over, first, "P");
        const AnyPoint q = read_point(over, second, "Q");
        if (!p || !q) {
            return write(Fqk<P>::constant(over, declaration_.b, 1));
        }
        const Pairings<P> pairings(over, declaration_.b, sgn(trace_));
        if (chosen.at("loop") == "miller") {
            return write(kind == "tate" ? raise(pairings.miller(l_, *p, *q), cofactor_)
                                        : pairings.miller(trace_ - 1, *p, *q));
        }
        const Fqk<P> value = pairings.eta_t(*p, *q);
        return write(kind == "tate" ? pairings.tate_from_eta_t(value) : value);
    }

    [[nodiscard]] const Field& field() const { return fields_.at(methods_.front()); }
    [[nodiscard]] const Field& field(const Choices& chosen) const {
        return fields_.at(chosen.at("multiplication"));
    }

    /// The cofactor times the first suitable point whose x is a power of 1 / (t X^(n - 1) + 1).
    /// Short polynomials in t would not do: for p = 2 their traces are all alike.
    [[nodiscard]] AnyPoint find_generator() const {
        Fq<P> monomial = field().constant(0);
        monomial.coefficients.back() = field().base().from_integer(P);
        const Fq<P> step = (monomial + 1).inverse();
        AnyPoint point;
        for (Fq<P> x = step; !point; x = x * step) {
            point = group_.multiply(cofactor_, group_.lift_x(x));
        }
        return point;
    }

    /// Horner's rule in base p, for an exponent >= 0.
    [[nodiscard]] Fqk<P> raise(const Fqk<P>& base, const Integer& exponent) const {
        const std::array<Fqk<P>, 2> small{base, base * base};
        Fqk<P> result = Fqk<P>::constant(*base.c[0].c0.field, declaration_.b, 1);
        for (const char digit : exponent.get_str(P)) {
            poll_interrupt();
            result = digit == '0' ? result.frobenius() : result.frobenius() * small.at(digit - '1');
        }
        return result;
    }

    [[nodiscard]] Fq<P> read(const Field& over, const Value& value, const std::string& what) const {
        Fq<P> element{&over, {}};
        for (const Value& coefficient : value.list(over.n(), what)) {
            element.coefficients.push_back(
                over.base().from_integer(coefficient.below(base_size_, "an entry of " + what)));
        }
        return element;
    }

    [[nodiscard]] AnyPoint read_point(const Field& over, const Value& value,
                                      const std::string& what) const {
        if (value.is_nothing()) {
            return std::nullopt;
        }
        const Uncounted checking;
        const std::vector<Value>& xy = value.list(2, what);
        Point point{read(over, xy[0], what + "'s x"), read(over, xy[1], what + "'s y")};
        require(group_.contains(point), what + " is not on the curve");
        require(!group_.multiply(l_, point),
                what + " is on the curve, but not in its subgroup: its order is not l");
        return point;
    }

    [[nodiscard]] Fqk<P> read_gt(const Value& value) const {
        const std::vector<Value>& parts = value.list(k, "a value of the pairing");
        Fqk<P> element{{}, declaration_.b};
        for (std::size_t i = 0; i < P; ++i) {
            element.c[i] = {read(field(), parts[2 * i], "a coefficient"),
                            read(field(), parts[2 * i + 1], "a coefficient")};
        }
        return element;
    }

    static Value write(const Fq<P>& element) {
        std::vector<Integer> coefficients;
        coefficients.reserve(element.coefficients.size());
        for (const auto& coefficient : element.coefficients) {
            coefficients.push_back(element.field->base().to_integer(coefficient));
        }
        return Value(coefficients);
    }

    static Value write(const AnyPoint& point) {
        return point ? Value::pair(write(point->x), write(point->y)) : Value();
    }

    static Value write(const Fqk<P>& element) {
        std::vector<Value> parts;
        for (const Fq2<P>& coefficient : element.c) {
            parts.push_back(write(coefficient.c0));
            parts.push_back(write(coefficient.c1));
        }
        return Value(std::move(parts));
    }

    const Declaration& declaration_;
    Group<P> group_;
    Integer base_size_, q_, trace_, cofactor_, l_;
    std::vector<std::string> methods_;
    std::map<std::string, Field> fields_; ///< F_q, once for each of methods_
    Lazy<Value> generator_;
};

} // namespace

std::vector<std::string> curve_names() {
    std::vector<std::string> names;
    for (const Declaration& declaration : declarations()) {
        names.emplace_back(declaration.name);
    }
    return names;
}

std::unique_ptr<SupersingularCurve> make_curve(const std::string& name) {
    for (const Declaration& declaration : declarations()) {
        if (declaration.name != name) {
            continue;
        }
        if (declaration.p == 2) {
            return std::make_unique<CurveOfCharacteristic<2>>(declaration);
        }
        return std::make_unique<CurveOfCharacteristic<3>>(declaration);
    }
    throw std::invalid_argument("no supersingular curve is named '" + name + "'");
}

} // namespace pairwarp::reference::supersingular
