// Finite fields of odd characteristic: Fp, and Fp[X]/(F) for any irreducible F.
#pragma once

#include "reference/counters.hpp"
#include "reference/integer.hpp"
#include "reference/lazy.hpp"

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace pairwarp::reference {

class Field;

/// An element of a Field, which must outlive it. Arithmetic takes two elements of the same field,
/// or one of an extension and one of its prime field.
class Element {
public:
    [[nodiscard]] const Field& field() const { return *field_; }

    /// One coefficient in [0, p) for each power of X, the constant term first.
    [[nodiscard]] const std::vector<Integer>& coefficients() const { return coefficients_; }
    const Integer& operator[](std::size_t i) const { return coefficients_.at(i); }

    [[nodiscard]] bool is_zero() const;
    [[nodiscard]] Element square() const;

    /// Throws std::domain_error for zero.
    [[nodiscard]] Element inverse() const;

    /// Any exponent; 0^0 is one.
    [[nodiscard]] Element pow(const Integer& exponent) const;

    /// The power by p^times.
    [[nodiscard]] Element frobenius(std::size_t times = 1) const;

    /// One of the two square roots, or nothing if there is none.
    [[nodiscard]] std::optional<Element> sqrt() const;

    friend Element operator+(const Element& a, const Element& b);
    friend Element operator-(const Element& a, const Element& b);
    friend Element operator*(const Element& a, const Element& b);
    friend Element operator/(const Element& a, const Element& b) { return a * b.inverse(); }
    friend bool operator==(const Element& a, const Element& b);
    Element operator-() const;
    Element& operator*=(const Element& other) { return *this = *this * other; }

private:
    friend class Field;
    Element(const Field& field, std::vector<Integer> coefficients)
        : field_(&field), coefficients_(std::move(coefficients)) {}

    const Field* field_;
    std::vector<Integer> coefficients_;
};

/// Products skip zero coefficients. Where F is a binomial, elements of subfields and the
/// coordinates of twisted points are sparse, and so they are cheap without a type of their own
/// (Enge and Milan, section 5.1).
class Field {
public:
    /// The prime field, for an odd prime p.
    explicit Field(const Integer& p);

    /// prime[X]/(modulus), for a monic irreducible modulus of degree 2 or more, the constant term
    /// first. `prime` must outlive it.
    Field(const Field& prime, std::vector<Integer> modulus);

    Field(const Field&) = delete;
    Field& operator=(const Field&) = delete;

    [[nodiscard]] const Integer& characteristic() const { return p_; }
    [[nodiscard]] std::size_t degree() const { return modulus_.size() - 1; }
    [[nodiscard]] Integer size() const { return power(p_, degree()); }
    [[nodiscard]] const std::vector<Integer>& modulus() const { return modulus_; }

    /// The polynomial with these coefficients, of any size, sign and number, reduced.
    [[nodiscard]] Element element(std::vector<Integer> coefficients) const;
    [[nodiscard]] Element constant(const Integer& n) const { return element({n}); }
    [[nodiscard]] Element zero() const { return element({}); }
    [[nodiscard]] Element one() const { return constant(1); }

    /// The element whose coefficients are the digits of n >= 0 in base p.
    [[nodiscard]] Element nth_element(Integer n) const;

private:
    friend class Element;
    friend Element operator+(const Element& a, const Element& b);
    friend Element operator-(const Element& a, const Element& b);
    friend Element operator*(const Element& a, const Element& b);

    struct Counters {
        explicit Counters(const std::string& field);
        Counter mul, sqr, inv, frobenius;
    };

    static const Field& common(const Element& a, const Element& b);

    /// The images of X^0 to X^(k-1) under the power by p^times, for 0 < times < k.
    [[nodiscard]] const std::vector<Element>& frobenius_images(std::size_t times) const;

    /// An element whose order is the greatest power of 2 that there is.
    [[nodiscard]] const Element& two_power_root_of_unity() const;

    const Field* prime_;
    Integer p_;
    std::vector<Integer> modulus_;
    Counters counters_;
    std::vector<Lazy<std::vector<Element>>> frobenius_;
    Lazy<Element> root_of_unity_;
};

/// Whether a monic polynomial of degree 2 or more is irreducible over a prime field.
bool is_irreducible(const Field& prime, const std::vector<Integer>& polynomial);

/// The first irreducible X^k + c if there are any, and otherwise the first X^k + X + c, for k > 1.
std::vector<Integer> find_irreducible(const Field& prime, std::size_t k);

} // namespace pairwarp::reference
