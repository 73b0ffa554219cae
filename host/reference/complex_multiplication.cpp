#include "reference/complex_multiplication.hpp"

#include "reference/groups.hpp"
#include "reference/interrupt.hpp"

#include <cmath>
#include <numbers>
#include <numeric>
#include <stdexcept>

namespace pairwarp::reference {
namespace {

/// A complex number, times 2^precision.
struct Complex {
    Integer real, imaginary;
    std::size_t precision;

    [[nodiscard]] Complex one() const { return {Integer(1) << precision, 0, precision}; }
    [[nodiscard]] bool is_negligible() const { return abs(real) + abs(imaginary) < 4; }

    Complex operator+(const Complex& z) const {
        return {real + z.real, imaginary + z.imaginary, precision};
    }
    Complex operator*(const Complex& z) const {
        return {(real * z.real - imaginary * z.imaginary) >> precision,
                (real * z.imaginary + imaginary * z.real) >> precision, precision};
    }
    Complex operator*(long n) const { return {real * n, imaginary * n, precision}; }
    Complex operator/(long n) const { return {real / n, imaginary / n, precision}; }
};

/// pi 2^precision, by Machin's formula.
Integer fixed_pi(std::size_t precision) {
    const auto arctangent_of_inverse = [&](long n) {
        Integer sum;
        Integer term = (Integer(1) << precision) / n;
        for (long i = 1; term != 0; i += 2, term /= -n * n) {
            sum += term / i;
        }
        return sum;
    };
    return 16 * arctangent_of_inverse(5) - 4 * arctangent_of_inverse(239);
}

/// Taylor's series at z / 2^halvings, then squarings.
Complex exponential(const Complex& z) {
    constexpr int halvings = 24;
    const Complex small = z / power(2, halvings).get_si();
    Complex sum = z.one();
    Complex term = small;
    for (long i = 2; !term.is_negligible(); ++i) {
        sum = sum + term;
        term = term * small / i;
    }
    for (int i = 0; i < halvings; ++i) {
        sum = sum * sum;
    }
    return sum;
}

Complex power_24(const Complex& z) {
    Complex result = z * z * z;
    for (int i = 0; i < 3; ++i) {
        result = result * result;
    }
    return result;
}

/// j = (1 + 256 f)^3 / f at q = exp(z), where f = q prod(1 + q^n)^24. By Euler's identity,
/// 1 / prod(1 + q^n) is the product of 1 - q^n over odd n.
Complex j_invariant(const Complex& z) {
    const Complex q = exponential(z);
    const Complex one = z.one();
    Complex product = one;
    Complex inverse_product = one;
    bool odd = true;
    for (Complex q_n = q; !q_n.is_negligible(); q_n = q_n * q, odd = !odd) {
        poll_interrupt();
        product = product * (one + q_n);
        if (odd) {
            inverse_product = inverse_product * (one + q_n * -1);
        }
    }
    const Complex root = one + q * power_24(product) * 256;
    return root * root * root * power_24(inverse_product) * exponential(z * -1);
}

/// a x^2 + b x y + c y^2.
struct Form {
    long a, b;
};

/// The reduced primitive forms of discriminant -d, one for each class.
std::vector<Form> reduced_forms(long d) {
    std::vector<Form> forms;
    for (long a = 1; 3 * a * a <= d; ++a) {
        for (long b = 1 - a; b <= a; ++b) {
            const long c = (b * b + d) / (4 * a);
            if (4 * a * c == b * b + d && (c > a || (c == a && b >= 0)) &&
                std::gcd(std::gcd(a, b), c) == 1) {
                forms.push_back({a, b});
            }
        }
    }
    return forms;
}

} // namespace

Polynomial class_polynomial(long d) {
    // |j| is below exp(pi sqrt(d) / a) + 2^12, so `size` bits hold any coefficient.
    const std::vector<Form> forms = reduced_forms(d);
    double size = 0;
    for (const Form& form : forms) {
        size +=
            5 + std::numbers::pi * std::sqrt(d) / static_cast<double>(form.a) / std::numbers::ln2;
    }
    const std::size_t precision = static_cast<std::size_t>(size) + 128;
    const Integer pi = fixed_pi(precision);
    const Integer pi_root_d = pi * sqrt(Integer(d) << (2 * precision)) >> precision;

    const Complex zero{0, 0, precision};
    std::vector<Complex> product{zero.one()};
    for (const Form& form : forms) {
        // 2 pi i tau, for tau = (-b + i sqrt(d)) / 2a
        const Complex minus_j =
            j_invariant(Complex{pi_root_d, pi * form.b, precision} / -form.a) * -1;
        product.insert(product.begin(), zero);
        for (std::size_t i = 0; i + 1 < product.size(); ++i) {
            product[i] = product[i] + product[i + 1] * minus_j;
        }
    }
    Polynomial rounded;
    for (const Complex& coefficient : product) {
        rounded.emplace_back((coefficient.real + zero.one().real / 2) >> precision);
    }
    return rounded;
}

EllipticCurve curve_with_trace(const Field& field, const Integer& trace, long d) {
    const Polynomials ring(field.characteristic());
    const Element j = field.constant(ring.root(ring.reduce(class_polynomial(d))));
    const Element rest = field.constant(1728) - j;
    // Every twist is among these long before the bound, unless the small numbers are all squares.
    for (int n = 1; n < 1000; ++n) {
        const Element twist = field.constant(n);
        if (twist.is_zero()) {
            break;
        }
        const Element c = rest * twist;
        EllipticCurve curve = j.is_zero() ? EllipticCurve(field.zero(), twist)
                              : rest.is_zero()
                                  ? EllipticCurve(twist, field.zero())
                                  : EllipticCurve(field.constant(3) * j * twist * c,
                                                  field.constant(2) * j * twist * c.square());
        if (has_order(curve, field.characteristic() + 1 - trace)) {
            return curve;
        }
    }
    throw std::invalid_argument("no twist of the curve has the order that was asked for");
}

} // namespace pairwarp::reference
