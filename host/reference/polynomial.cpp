#include "reference/polynomial.hpp"

#include "reference/counters.hpp"
#include "reference/interrupt.hpp"
#include "reference/require.hpp"

#include <algorithm>
#include <utility>

namespace pairwarp::reference {
namespace {

const Counter products("fp.mul");
const Counter inversions("fp.inv");

/// a -= factor X^shift b, with no reduction.
void subtract_multiple(Polynomial& a, const Integer& factor, std::size_t shift,
                       const Polynomial& b) {
    if (factor == 0) {
        return;
    }
    a.resize(std::max(a.size(), shift + b.size()));
    std::size_t count = 0;
    for (std::size_t i = 0; i < b.size(); ++i) {
        if (b[i] != 0) {
            mpz_submul(a[shift + i].get_mpz_t(), factor.get_mpz_t(), b[i].get_mpz_t());
            ++count;
        }
    }
    products.add(count);
}

/// a / divisor over the integers, for a monic divisor that leaves no remainder.
Polynomial exact_quotient(Polynomial a, const Polynomial& divisor) {
    const Uncounted not_in_a_field;
    Polynomial quotient(a.size() - divisor.size() + 1);
    for (std::size_t i = quotient.size(); i-- > 0; a.pop_back()) {
        quotient[i] = a.back();
        subtract_multiple(a, quotient[i], i, divisor);
    }
    return quotient;
}

/// X^k - 1.
Polynomial roots_of_unity(std::size_t k) {
    Polynomial a(k + 1);
    a.front() = -1;
    a.back() = 1;
    return a;
}

} // namespace

Integer evaluate(const Polynomial& a, const Integer& x) {
    Integer value;
    for (std::size_t i = a.size(); i-- > 0;) {
        value = value * x + a[i];
    }
    return value;
}

Polynomial derivative(const Polynomial& a) {
    Polynomial result;
    for (std::size_t i = 1; i < a.size(); ++i) {
        result.emplace_back(a[i] * i);
    }
    return result;
}

Polynomial cyclotomic(std::size_t k) {
    Polynomial result = roots_of_unity(k);
    for (std::size_t d = 1; d < k; ++d) {
        if (k % d == 0) {
            result = exact_quotient(std::move(result), cyclotomic(d));
        }
    }
    return result;
}

Polynomial inverse_cyclotomic(std::size_t k) {
    return exact_quotient(roots_of_unity(k), cyclotomic(k));
}

Polynomial Polynomials::reduce(Polynomial a) const {
    for (Integer& c : a) {
        mpz_mod(c.get_mpz_t(), c.get_mpz_t(), p_.get_mpz_t());
    }
    while (!a.empty() && a.back() == 0) {
        a.pop_back();
    }
    return a;
}

Polynomial Polynomials::subtract_product(Polynomial a, const Polynomial& b,
                                         const Polynomial& c) const {
    for (std::size_t i = 0; i < b.size(); ++i) {
        subtract_multiple(a, b[i], i, c);
    }
    return reduce(std::move(a));
}

Polynomial Polynomials::multiply(const Polynomial& a, const Polynomial& b) const {
    Polynomial product;
    for (std::size_t i = 0; i < a.size(); ++i) {
        subtract_multiple(product, -a[i], i, b);
    }
    return reduce(std::move(product));
}

Polynomial Polynomials::monic(const Polynomial& a) const {
    return multiply({inverse(a.back())}, a);
}

Polynomials::Division Polynomials::divide(Polynomial a, const Polynomial& divisor) const {
    if (a.size() < divisor.size()) {
        return {{}, std::move(a)};
    }
    const Integer scale = inverse(divisor.back());
    Polynomial quotient(a.size() - divisor.size() + 1);
    for (std::size_t i = quotient.size(); i-- > 0; a.pop_back()) {
        if (a.back() != 0) {
            products.add();
            quotient[i] = mod(a.back() * scale, p_);
            subtract_multiple(a, quotient[i], i, divisor);
        }
    }
    return {std::move(quotient), reduce(std::move(a))};
}

Integer Polynomials::inverse(const Integer& constant) const {
    Integer result = constant;
    if (constant != 1) {
        inversions.add();
        mpz_invert(result.get_mpz_t(), constant.get_mpz_t(), p_.get_mpz_t());
    }
    return result;
}

Polynomial Polynomials::inverse(const Polynomial& a, const Polynomial& modulus) const {
    const auto [factor, constant] = euclid(a, modulus, 1);
    return multiply({inverse(constant.at(0))}, factor);
}

Polynomial Polynomials::gcd(Polynomial a, Polynomial b) const {
    while (!b.empty()) {
        Polynomial remainder = divide(std::move(a), b).remainder;
        a = std::exchange(b, std::move(remainder));
    }
    return monic(a);
}

Polynomials::Congruence Polynomials::euclid(const Polynomial& a, const Polynomial& modulus,
                                            std::size_t size) const {
    Congruence previous{{}, modulus};
    Congruence current{{1}, a};
    while (current.remainder.size() > size) {
        auto [quotient, remainder] = divide(std::move(previous.remainder), current.remainder);
        Polynomial factor = subtract_product(std::move(previous.factor), quotient, current.factor);
        previous = std::exchange(current, {std::move(factor), std::move(remainder)});
    }
    return current;
}

Integer Polynomials::root(Polynomial a) const {
    // (X + shift)^((p - 1) / 2) is one at about half of the roots.
    for (int shift = 1; a.size() > 2; ++shift) {
        require(shift < 200, "the polynomial does not split into linear factors");
        Polynomial half{1};
        for (const int digit : binary_digits(p_ / 2)) {
            poll_interrupt();
            half = multiply(half, half);
            half = divide(digit == 0 ? half : multiply(reduce({shift, 1}), half), a).remainder;
        }
        Polynomial part = gcd(a, subtract_product(half, {1}, {1}));
        if (part.size() > 1) {
            a = std::move(part);
        }
    }
    return mod(-monic(a).at(0), p_);
}

} // namespace pairwarp::reference
