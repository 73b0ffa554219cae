#include "reference/security.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace pairwarp::reference {
namespace {

/// Below this many bits, public computations have done as much.
constexpr int toy_bits = 64;

/// log2 of 2^-10 L_Q(1/3, (c/9)^(1/3)). The factor makes 254-bit BN curves come out at the 100
/// bits of Barbulescu and Duquesne, "Updating key size estimations for pairings".
int sieve_bits(std::size_t field_bits, double c) {
    const double log_q = static_cast<double>(field_bits) * std::numbers::ln2;
    const double exponent = std::cbrt(c / 9 * log_q * std::pow(std::log(log_q), 2));
    return std::max(0, static_cast<int>(std::lround(exponent / std::numbers::ln2)) - 10);
}

} // namespace

Security estimate_security(const Integer& p, const Integer& r, std::size_t k, bool generic_prime,
                           int label) {
    const std::size_t field_bits = bit_length(power(p, k));
    // The special tower sieve; the tower sieve, for a composite k; the plain one.
    const double c = !generic_prime ? 32 : is_prime(k) ? 64 : 48;
    const int sieve = sieve_bits(field_bits, c);
    const auto rho = static_cast<int>(bit_length(r) / 2);
    const int bits = std::min(sieve, rho);

    std::string text =
        bits < toy_bits ? "A toy, with no security" : "About " + std::to_string(bits) + " bits";
    text += ": the number field sieve in the " + std::to_string(field_bits) +
            "-bit field takes roughly 2^" + std::to_string(sieve) + " steps, and Pollard's rho 2^" +
            std::to_string(rho) + ".";
    if (label != 0) {
        text += " Its label of " + std::to_string(label) +
                " bits predates the tower number field sieve.";
    }
    return {bits < toy_bits ? 0 : bits, text};
}

} // namespace pairwarp::reference
