// F_q = F_{p^m}[X]/(f), where f has degree n and coefficients in F_p (Estibals, section 4.2).
#pragma once

#include "reference/supersingular/base_field.hpp"
#include "reference/supersingular/products.hpp"

namespace pairwarp::reference::supersingular {

/// The rows of Table 2. The last two are for n = 5 only.
enum class Multiplication {
    schoolbook,
    one_level_karatsuba,
    karatsuba,
    karatsuba_with_trick,
    montgomery,
    cenk_ozbudak,
};

template <unsigned P>
class CompositeField {
public:
    using Base = typename BaseField<P>::Element;

    /// It must not outlive its field.
    struct Element {
        const CompositeField* field;
        std::vector<Base> coefficients; ///< of 1, X, ..., X^(n - 1)

        bool operator==(const Element&) const = default;
        [[nodiscard]] bool is_zero() const { return *this == field->constant(0); }
        Element operator-(const Element& other) const { return *this + -other; }
        Element operator*(const Element& other) const { return field->multiply(*this, other); }

        Element operator+(const Element& other) const {
            field->counters_.add.add();
            Element sum = *this;
            for (std::size_t i = 0; i < coefficients.size(); ++i) {
                sum.coefficients[i] = coefficients[i] + other.coefficients[i];
            }
            return sum;
        }

        /// The sum with an element of F_p.
        Element operator+(int constant) const {
            Element sum = *this;
            if (residue<P>(constant) != 0) {
                field->counters_.add.add();
                sum.coefficients[0] = coefficients[0] + field->base_.constant(constant);
            }
            return sum;
        }

        Element operator-() const {
            Element negated = *this;
            for (Base& coefficient : negated.coefficients) {
                coefficient = -coefficient;
            }
            return negated;
        }

        /// The product with a sign, 1 or -1.
        [[nodiscard]] Element with_sign(int sign) const { return sign > 0 ? *this : -*this; }

        /// The power p^times.
        [[nodiscard]] Element frobenius(unsigned times = 1) const {
            field->counters_.frobenius.add(times % field->degree());
            return field->frobenius(*this, times);
        }

        /// The inverse of an element that is not zero.
        [[nodiscard]] Element inverse() const { return field->invert(*this); }
    };

    CompositeField(const Declaration& declaration, Multiplication multiplication)
        : base_(declaration.base), modulus_(declaration.extension),
          multiplication_(multiplication) {
        const Uncounted setting_up;
        const unsigned n = modulus_.degree;

        // Row j of frobenius_[i] is (X^j)^(p^i). Each is the one before it with X^p in place of X.
        frobenius_.resize(n);
        for (unsigned j = 0; j < n; ++j) {
            std::vector<Base> image = power_of_x(j);
            for (auto& matrix : frobenius_) {
                matrix.push_back(digits_of(image));
                std::vector<Base> spread(P * n, base_.constant(0));
                for (unsigned k = 0; k < n; ++k) {
                    spread[P * k] = image[k];
                }
                image = reduce(std::move(spread));
            }
        }
        for (unsigned k = 0; k < 2 * n - 1; ++k) {
            constant_terms_.push_back(digits_of(power_of_x(k)).front());
        }
    }

    [[nodiscard]] const BaseField<P>& base() const { return base_; }
    [[nodiscard]] unsigned n() const { return modulus_.degree; }

    /// The degree over F_p, mn.
    [[nodiscard]] unsigned degree() const { return base_.degree() * n(); }

    /// The image of an integer in F_p.
    [[nodiscard]] Element constant(int value) const {
        Element element{this, std::vector<Base>(n(), base_.constant(0))};
        element.coefficients[0] = base_.constant(value);
        return element;
    }

private:
    /// An element under a Frobenius map that counts in the base field only, for Itoh-Tsujii.
    struct Conjugable {
        Element value;

        Conjugable operator*(const Conjugable& other) const {
            return {{value.field, value.field->product(value, other.value)}};
        }
        [[nodiscard]] Conjugable frobenius(unsigned times) const {
            return {value.field->frobenius(value, times)};
        }
    };

    /// The coefficients of a polynomial over F_p.
    static std::vector<unsigned> digits_of(const std::vector<Base>& polynomial) {
        std::vector<unsigned> digits;
        digits.reserve(polynomial.size());
        for (const Base& coefficient : polynomial) {
            digits.push_back(coefficient.words[0].digit(0));
        }
        return digits;
    }

    [[nodiscard]] std::vector<Base> power_of_x(unsigned exponent) const {
        std::vector<Base> monomial(exponent + n(), base_.constant(0));
        monomial[exponent] = base_.constant(1);
        return reduce(std::move(monomial));
    }

    /// The remainder modulo f of a polynomial with at least n coefficients.
    [[nodiscard]] std::vector<Base> reduce(std::vector<Base> polynomial) const {
        while (polynomial.size() > n()) {
            const Base leading = polynomial.back();
            polynomial.pop_back();
            for (const auto& [exponent, coefficient] : modulus_.tail) {
                Base& target = polynomial[polynomial.size() - n() + exponent];
                target = coefficient == 1 ? target - leading : target + leading;
            }
        }
        return polynomial;
    }

    [[nodiscard]] std::vector<Base> product(const Element& x, const Element& y) const {
        const std::span<const Base> a = x.coefficients;
        const std::span<const Base> b = y.coefficients;
        switch (multiplication_) {
        case Multiplication::schoolbook:
            return reduce(schoolbook(a, b));
        case Multiplication::one_level_karatsuba:
            return reduce(karatsuba(a, b, {.recursive = false, .montgomery_trick = true}));
        case Multiplication::karatsuba:
            return reduce(karatsuba(a, b, {.recursive = true, .montgomery_trick = false}));
        case Multiplication::karatsuba_with_trick:
            return reduce(karatsuba(a, b, {.recursive = true, .montgomery_trick = true}));
        case Multiplication::montgomery:
            return reduce(montgomery_five_terms<P>(a, b, base_.constant(0)));
        case Multiplication::cenk_ozbudak:
            break;
        }
        return cenk_ozbudak(a, b);
    }

    [[nodiscard]] Element multiply(const Element& a, const Element& b) const {
        counters_.mul.add();
        return {this, product(a, b)};
    }

    /// Raises the coefficients, then applies a matrix over F_p that depends on times mod n alone.
    [[nodiscard]] Element frobenius(const Element& a, unsigned times) const {
        std::vector<Sum<Base>> sums(n());
        for (unsigned j = 0; j < n(); ++j) {
            const Base raised = a.coefficients[j].frobenius(times);
            for (unsigned k = 0; k < n(); ++k) {
                sums[k].add(raised, frobenius_[times % n()][j][k]);
            }
        }
        return {this, values(sums, base_.constant(0))};
    }

    /// Itoh-Tsujii. The norm lies in F_{p^m}, so only its constant term is computed.
    [[nodiscard]] Element invert(const Element& a) const {
        counters_.inv.add();
        if (n() == 1) {
            return {this, {a.coefficients[0].inverse()}};
        }
        Element inverse = conjugate_product(Conjugable{a}, base_.degree(), n() - 1).value;
        Sum<Base> norm;
        for (unsigned i = 0; i < n(); ++i) {
            for (unsigned j = 0; j < n(); ++j) {
                if (constant_terms_[i + j] != 0) {
                    norm.add(a.coefficients[i] * inverse.coefficients[j], constant_terms_[i + j]);
                }
            }
        }
        const Base scale = norm.value_or(base_.constant(0)).inverse();
        for (Base& coefficient : inverse.coefficients) {
            coefficient = coefficient * scale;
        }
        return inverse;
    }

    BaseField<P> base_;
    SparsePolynomial modulus_;
    Multiplication multiplication_;
    std::vector<std::vector<std::vector<unsigned>>> frobenius_;
    std::vector<unsigned> constant_terms_; ///< [k] is that of X^k mod f
    Counters counters_{"fq"};
};

template <unsigned P>
using Fq = typename CompositeField<P>::Element;

} // namespace pairwarp::reference::supersingular
