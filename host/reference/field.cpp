#include "reference/field.hpp"

#include "reference/interrupt.hpp"
#include "reference/polynomial.hpp"

#include <algorithm>
#include <stdexcept>

namespace pairwarp::reference {
namespace {

/// sum += a * b, with no reduction. Returns how many products that took: none for a zero factor.
std::size_t add_product(Integer& sum, const Integer& a, const Integer& b) {
    if (a == 0 || b == 0) {
        return 0;
    }
    mpz_addmul(sum.get_mpz_t(), a.get_mpz_t(), b.get_mpz_t());
    return 1;
}

/// The window width, up to 8, that needs the fewest products for an exponent of this length.
std::size_t window_width(std::size_t bits) {
    const auto cost = [&](std::size_t width) {
        return (std::size_t{1} << (width - 1)) + bits / (width + 1);
    };
    std::size_t width = 1;
    while (width < 8 && cost(width + 1) < cost(width)) {
        ++width;
    }
    return width;
}

} // namespace

Field::Counters::Counters(const std::string& field)
    : mul(field + ".mul"), sqr(field + ".sqr"), inv(field + ".inv"),
      frobenius(field + ".frobenius") {}

Field::Field(const Integer& p) : prime_(this), p_(p), modulus_{0, 1}, counters_("fp") {}

Field::Field(const Field& prime, std::vector<Integer> modulus)
    : prime_(&prime), p_(prime.p_), modulus_(std::move(modulus)),
      counters_("fp" + std::to_string(degree())), frobenius_(degree()) {}

Element Field::element(std::vector<Integer> coefficients) const {
    const std::size_t k = degree();
    for (std::size_t top = coefficients.size(); top-- > k;) {
        for (std::size_t i = 0; i < k; ++i) {
            if (modulus_[i] != 0) {
                mpz_submul(coefficients[top - k + i].get_mpz_t(), coefficients[top].get_mpz_t(),
                           modulus_[i].get_mpz_t());
            }
        }
    }
    coefficients.resize(k);
    for (Integer& c : coefficients) {
        if (c < 0 || c >= p_) {
            mpz_mod(c.get_mpz_t(), c.get_mpz_t(), p_.get_mpz_t());
        }
    }
    return {*this, std::move(coefficients)};
}

Element Field::nth_element(Integer n) const {
    std::vector<Integer> digits;
    for (; n > 0; n /= p_) {
        digits.push_back(mod(n, p_));
    }
    return element(std::move(digits));
}

const Field& Field::common(const Element& a, const Element& b) {
    if (a.field_ == b.field_ || a.field_->prime_ == b.field_) {
        return *a.field_;
    }
    if (b.field_->prime_ == a.field_) {
        return *b.field_;
    }
    throw std::logic_error("the two elements are of unrelated fields");
}

const std::vector<Element>& Field::frobenius_images(std::size_t times) const {
    return frobenius_[times].get([&] {
        Element image = element({0, 1});
        for (std::size_t i = 0; i < times; ++i) {
            image = times == 1 ? image.pow(p_) : image.frobenius();
        }
        std::vector<Element> powers{one()};
        while (powers.size() < degree()) {
            powers.push_back(powers.back() * image);
        }
        return powers;
    });
}

const Element& Field::two_power_root_of_unity() const {
    return root_of_unity_.get([this] {
        const Integer order = size() - 1;
        // Start at X: in an extension of even degree, every constant is a square.
        Integer n = degree() == 1 ? Integer(2) : p_;
        while (nth_element(n).pow(order / 2) != -one()) {
            ++n;
        }
        return nth_element(n).pow(order >> mpz_scan1(order.get_mpz_t(), 0));
    });
}

bool Element::is_zero() const {
    return std::all_of(coefficients_.begin(), coefficients_.end(),
                       [](const Integer& c) { return c == 0; });
}

bool operator==(const Element& a, const Element& b) {
    return (a - b).is_zero();
}

Element operator+(const Element& a, const Element& b) {
    const Field& field = Field::common(a, b);
    std::vector<Integer> sum = a.coefficients_;
    sum.resize(field.degree());
    for (std::size_t i = 0; i < b.coefficients_.size(); ++i) {
        sum[i] += b[i];
    }
    return field.element(std::move(sum));
}

Element operator-(const Element& a, const Element& b) {
    const Field& field = Field::common(a, b);
    std::vector<Integer> difference = a.coefficients_;
    difference.resize(field.degree());
    for (std::size_t i = 0; i < b.coefficients_.size(); ++i) {
        difference[i] -= b[i];
    }
    return field.element(std::move(difference));
}

Element Element::operator-() const {
    return field_->zero() - *this;
}

Element operator*(const Element& a, const Element& b) {
    const Field& field = Field::common(a, b);
    std::vector<Integer> product(a.coefficients_.size() + b.coefficients_.size() - 1);
    std::size_t products = 0;
    for (std::size_t i = 0; i < a.coefficients_.size(); ++i) {
        for (std::size_t j = 0; j < b.coefficients_.size(); ++j) {
            products += add_product(product[i + j], a[i], b[j]);
        }
    }
    field.prime_->counters_.mul.add(products);
    if (a.coefficients_.size() > 1 && b.coefficients_.size() > 1) {
        field.counters_.mul.add();
    }
    return field.element(std::move(product));
}

Element Element::square() const {
    const std::size_t k = field_->degree();
    const std::vector<Integer>& a = coefficients_;
    std::vector<Integer> product(2 * k - 1);
    std::size_t products = 0;
    std::size_t squares = 0;
    for (std::size_t i = 0; i < k; ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            products += add_product(product[i + j], a[i], a[j]);
        }
    }
    for (Integer& c : product) {
        c <<= 1;
    }
    for (std::size_t i = 0; i < k; ++i) {
        squares += add_product(product[2 * i], a[i], a[i]);
    }
    field_->prime_->counters_.mul.add(products);
    field_->prime_->counters_.sqr.add(squares);
    if (k > 1) {
        field_->counters_.sqr.add();
    }
    return field_->element(std::move(product));
}

Element Element::inverse() const {
    if (is_zero()) {
        throw std::domain_error("zero has no inverse");
    }
    const Polynomials ring(field_->p_);
    if (field_->degree() == 1) {
        return field_->constant(ring.inverse(coefficients_[0]));
    }
    field_->counters_.inv.add();
    return field_->element(ring.inverse(ring.reduce(coefficients_), ring.reduce(field_->modulus_)));
}

Element Element::pow(const Integer& exponent) const {
    if (exponent <= 0) {
        return exponent == 0 ? field_->one() : inverse().pow(-exponent);
    }
    // Sliding windows. An exponent with few ones, such as a family's parameter, gains nothing.
    const std::size_t bits = bit_length(exponent);
    const std::size_t width = window_width(std::min(bits, 2 * mpz_popcount(exponent.get_mpz_t())));
    std::vector<Element> odd_powers{*this};
    if (width > 1) {
        const Element step = square();
        while (odd_powers.size() < std::size_t{1} << (width - 1)) {
            odd_powers.push_back(odd_powers.back() * step);
        }
    }
    Element result = field_->one();
    for (std::size_t end = bits; end > 0;) {
        poll_interrupt();
        if (!bit(exponent, end - 1)) {
            result = result.square();
            --end;
            continue;
        }
        const std::size_t start = mpz_scan1(exponent.get_mpz_t(), end - std::min(end, width));
        const bool first = end == bits;
        std::size_t window = 0;
        for (; end > start; --end) {
            window = 2 * window + (bit(exponent, end - 1) ? 1 : 0);
            if (!first) {
                result = result.square();
            }
        }
        result = first ? odd_powers[window / 2] : result * odd_powers[window / 2];
    }
    return result;
}

Element Element::frobenius(std::size_t times) const {
    const std::size_t k = field_->degree();
    if (times % k == 0) {
        return *this;
    }
    const std::vector<Element>& images = field_->frobenius_images(times % k);
    std::vector<Integer> image(k);
    std::size_t products = 0;
    for (std::size_t j = 0; j < k; ++j) {
        for (std::size_t i = 0; i < k; ++i) {
            products += add_product(image[i], coefficients_[j], images[j][i]);
        }
    }
    field_->prime_->counters_.mul.add(products);
    field_->counters_.frobenius.add();
    return field_->element(std::move(image));
}

std::optional<Element> Element::sqrt() const {
    if (is_zero()) {
        return *this;
    }
    // Tonelli and Shanks. root^2 = *this * error throughout, and the error's order, a power of 2,
    // falls in each round.
    const Integer order = field_->size() - 1;
    std::size_t height = mpz_scan1(order.get_mpz_t(), 0);
    const Element half = pow(order >> (height + 1));
    Element root = *this * half;
    Element error = root * half;
    Element unity = field_->two_power_root_of_unity(); // of order 2^height
    const Element one = field_->one();
    while (error != one) {
        poll_interrupt();
        std::size_t error_height = 0;
        for (Element e = error; e != one; e = e.square()) {
            ++error_height;
        }
        if (error_height == height) {
            return std::nullopt;
        }
        const Element correction = unity.pow(power(2, height - error_height - 1));
        unity = correction.square();
        height = error_height;
        root *= correction;
        error *= unity;
    }
    return root;
}

bool is_irreducible(const Field& prime, const std::vector<Integer>& polynomial) {
    // Rabin's test. Frobenius maps need no division, so they work in the ring.
    const Field ring(prime, polynomial);
    const Polynomials polynomials(prime.characteristic());
    const Element x = ring.element({0, 1});
    Element image = x.frobenius();
    for (std::size_t degree = 1; degree < ring.degree(); ++degree, image = image.frobenius()) {
        if (ring.degree() % degree == 0 &&
            polynomials
                    .gcd(polynomials.reduce(polynomial),
                         polynomials.reduce((image - x).coefficients()))
                    .size() > 1) {
            return false;
        }
    }
    return image == x;
}

std::vector<Integer> find_irreducible(const Field& prime, std::size_t k) {
    // Binomials exist if every prime factor of k divides p - 1, and 4 does if it divides k.
    const Integer& p = prime.characteristic();
    const bool binomial = power_mod(p - 1, k, k) == 0 && (k % 4 != 0 || p % 4 == 1);
    std::vector<Integer> candidate(k + 1);
    candidate[k] = 1;
    candidate[1] = binomial ? 0 : 1;
    // Count in base p. About one polynomial in k is irreducible.
    do {
        poll_interrupt();
        for (std::size_t i = 0; ++candidate[i] == p; ++i) {
            candidate[i] = 0;
        }
    } while (!is_irreducible(prime, candidate));
    return candidate;
}

} // namespace pairwarp::reference
