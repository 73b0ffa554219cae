#include "reference/polynomial.hpp"

#include "reference/counters.hpp"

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

} // namespace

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
    // Each remainder is its factor times a, modulo the modulus.
    Polynomial previous = modulus;
    Polynomial previous_factor;
    Polynomial remainder = a;
    Polynomial factor{1};
    while (remainder.size() > 1) {
        auto [quotient, next] = divide(std::move(previous), remainder);
        Polynomial next_factor = subtract_product(std::move(previous_factor), quotient, factor);
        previous = std::exchange(remainder, std::move(next));
        previous_factor = std::exchange(factor, std::move(next_factor));
    }
    return subtract_product({}, {p_ - inverse(remainder.at(0))}, factor);
}

} // namespace pairwarp::reference
