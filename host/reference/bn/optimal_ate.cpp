#include "reference/bn/optimal_ate.hpp"

#include "reference/miller.hpp"

#include <variant>

namespace pairwarp::reference::bn {
namespace {

/// The Miller variable: one at first, then a single line, and dense from the second line on.
class Accumulator {
public:
    explicit Accumulator(const Options& options) : options_(options) {}

    void square() {
        if (const Line* line = std::get_if<Line>(&value_)) {
            value_ = *line * *line;
        } else if (const Fp12* f = std::get_if<Fp12>(&value_)) {
            value_ = bn::square(*f, options_.formulas);
        }
    }

    void multiply(const Line& line) {
        if (const Line* first = std::get_if<Line>(&value_)) {
            value_ = *first * line;
        } else if (const Fp12* f = std::get_if<Fp12>(&value_)) {
            value_ = options_.line_product == LineProduct::dense ? *f * dense(line) : *f * line;
        } else if (options_.line_product == LineProduct::sparser) {
            value_ = line;
        } else {
            value_ = dense(line);
        }
    }

    /// After two lines or more.
    Fp12& value() { return std::get<Fp12>(value_); }

private:
    Options options_;
    std::variant<std::monostate, Line, Fp12> value_;
};

struct Steps {
    RunningPoint t;
    const TwistPoint& q;
    Accumulator f;

    void double_step() {
        f.square();
        f.multiply(t.double_step());
    }

    void add_step(int digit) { f.multiply(t.add_step(digit > 0 ? q : TwistPoint{q.x, -q.y})); }
};

/// pi(Q) and -pi^2(Q), carried to the twist. There x and y stand for x w^2 and y w^3 (D-type), or
/// x / w^2 and y / w^3 (M-type); the power p^2 takes w^3 to its negative.
std::array<TwistPoint, 2> frobenius_images(const TwistPoint& q, Twist twist) {
    const auto& factors = q.x.tower().frobenius;
    Fp2 x_factor = factors[0][2];
    Fp2 y_factor = factors[0][3];
    if (twist == Twist::m) {
        const Uncounted constants;
        x_factor = inverse(x_factor);
        y_factor = inverse(y_factor);
    }
    return {TwistPoint{q.x.conjugate() * x_factor, q.y.conjugate() * y_factor},
            TwistPoint{q.x * factors[1][twist == Twist::d ? 2 : 4].c0, q.y}};
}

} // namespace

Fp12 miller_function(const EngineCurve& curve, const Point& p, const TwistPoint& q,
                     const Options& options) {
    const Integer length = abs(6 * curve.u + 2);
    Steps steps{{curve, p, q, options}, q, Accumulator(options)};
    miller_loop(options.naf ? naf_digits(length) : binary_digits(length), steps);
    auto& [t, start, f] = steps;
    if (curve.u < 0) { // The conjugate is the inverse, once the final exponentiation is done.
        f.value() = f.value().conjugate();
        t.negate();
    }

    const auto [q1, q2] = frobenius_images(q, curve.twist_type);
    const Line first = t.add_step(q1);
    const Line second = t.add_step(q2);
    if (options.line_product == LineProduct::sparser) {
        return f.value() * (first * second);
    }
    f.multiply(first);
    f.multiply(second);
    return f.value();
}

} // namespace pairwarp::reference::bn
