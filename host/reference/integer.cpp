#include "reference/integer.hpp"

namespace pairwarp::reference {

Integer mod(const Integer& n, const Integer& modulus) {
    Integer residue;
    mpz_mod(residue.get_mpz_t(), n.get_mpz_t(), modulus.get_mpz_t());
    return residue;
}

Integer power(const Integer& base, std::size_t exponent) {
    Integer result;
    mpz_pow_ui(result.get_mpz_t(), base.get_mpz_t(), exponent);
    return result;
}

Integer power_mod(const Integer& base, const Integer& exponent, const Integer& modulus) {
    Integer result;
    mpz_powm(result.get_mpz_t(), base.get_mpz_t(), exponent.get_mpz_t(), modulus.get_mpz_t());
    return result;
}

std::size_t bit_length(const Integer& n) {
    return n == 0 ? 0 : mpz_sizeinbase(n.get_mpz_t(), 2);
}

bool bit(const Integer& n, std::size_t position) {
    return mpz_tstbit(n.get_mpz_t(), position) != 0;
}

bool is_prime(const Integer& n) {
    return n > 1 && mpz_probab_prime_p(n.get_mpz_t(), 30) != 0;
}

Digits binary_digits(const Integer& n) {
    Digits digits;
    for (std::size_t i = bit_length(n); i-- > 0;) {
        digits.push_back(bit(n, i) ? 1 : 0);
    }
    return digits;
}

Digits naf_digits(const Integer& n) {
    // n = (3n - n) / 2, and subtracting bit by bit leaves no two neighbours that are not zero.
    const Integer triple = 3 * n;
    Digits digits;
    for (std::size_t i = bit_length(triple); i-- > 1;) {
        digits.push_back(static_cast<int>(bit(triple, i)) - static_cast<int>(bit(n, i)));
    }
    return digits;
}

} // namespace pairwarp::reference
