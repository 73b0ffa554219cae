#include "reference/cocks_pinch.hpp"

#include "reference/complex_multiplication.hpp"
#include "reference/require.hpp"

namespace pairwarp::reference {
namespace {

constexpr long max_discriminant = 10000; // the class polynomial's degree is then below 200
constexpr std::size_t min_r_bits = 16;
constexpr std::size_t max_r_bits = 2048;
constexpr int max_c = 64; // of lambda^2 + a lambda + b = c r

/// A search for a prime of this size gives up after this many candidates. Where there is no
/// obstruction, a few times `bits` are enough.
std::size_t patience(std::size_t bits, std::size_t k) {
    return 100 * bits * k;
}

std::size_t in_range(const Integer& n, std::size_t low, std::size_t high, const std::string& what) {
    require(n >= low && n <= high,
            what + " must be from " + std::to_string(low) + " to " + std::to_string(high));
    return n.get_ui();
}

/// The d for which -d is the discriminant of the curve's endomorphisms.
long order_discriminant(const CocksPinchRequest& request) {
    if (request.equation) { // the maximal order, which holds the endomorphism
        request.equation->check();
        long d = Integer(4 * request.equation->b - power(request.equation->a, 2)).get_si();
        for (long f = 2; f * f <= d; ++f) {
            while (d % (f * f) == 0 && (d / (f * f) + 1) % 4 < 2) {
                d /= f * f;
            }
        }
        return d;
    }
    const Integer d = abs(request.discriminant.value_or(0));
    const Integer discriminant = (d + 1) % 4 < 2 ? d : Integer(4 * d);
    require(d != 0 && discriminant <= max_discriminant,
            "D must not be 0, and the discriminant, -D or -4 D, must be at most " +
                std::to_string(max_discriminant) + " in size");
    return discriminant.get_si();
}

/// Why r cannot be the order of the groups; empty if it can.
std::string objection(const Integer& r, std::size_t k, long d) {
    if (bit_length(r) < min_r_bits || bit_length(r) > max_r_bits) {
        return "r must have from " + std::to_string(min_r_bits) + " to " +
               std::to_string(max_r_bits) + " bits";
    }
    if ((r - 1) % k != 0) {
        return "k does not divide r - 1, so there is no k-th root of unity modulo r";
    }
    if (!is_prime(r)) {
        return "r is not prime";
    }
    if (mpz_si_kronecker(-d, r.get_mpz_t()) != 1) {
        return "-D is not a square modulo r";
    }
    return "";
}

/// Where a search in [low, high) starts: with a seed anywhere in the lower half, and otherwise at
/// the number there that has the most trailing zeros.
Integer search_start(const Integer& low, const Integer& high, const std::optional<Integer>& seed) {
    const Integer half = (high - low) / 2;
    if (seed) {
        gmp_randclass random(gmp_randinit_mt);
        random.seed(*seed);
        return low + random.get_z_range(half);
    }
    const Integer last = low + half;
    const std::size_t zeros = bit_length((low - 1) ^ last) - 1;
    return last >> zeros << zeros;
}

Integer find_order(std::size_t bits, std::size_t k, long d, const std::optional<Integer>& seed) {
    Integer r = search_start(power(2, bits - 1), power(2, bits), seed);
    r += mod(1 - r, k);
    for (std::size_t i = 0; i < patience(bits, k) && bit_length(r) == bits; ++i, r += k) {
        poll_interrupt();
        if (objection(r, k, d).empty()) {
            return r;
        }
    }
    throw std::invalid_argument("no prime r of this size was found with k dividing r - 1 and -D a "
                                "square modulo r");
}

struct Eigenvalue {
    Integer lambda, r;
};

/// An eigenvalue near sqrt(r), with the least c for which the search finds one.
Eigenvalue find_eigenvalue(const CharacteristicEquation& equation, std::size_t bits, std::size_t k,
                           long d, const std::optional<Integer>& seed) {
    for (int c = 1; c <= max_c; ++c) {
        Integer lambda =
            search_start(sqrt(c * power(2, bits - 1)) + 1, sqrt(c * power(2, bits)), seed);
        for (std::size_t i = 0; i < patience(bits, k); ++i, ++lambda) {
            poll_interrupt();
            const Integer r = equation.at(lambda) / c;
            if (r * c == equation.at(lambda) && bit_length(r) == bits &&
                objection(r, k, d).empty()) {
                return {lambda, r};
            }
        }
    }
    throw std::invalid_argument("no eigenvalue was found for which lambda^2 + a lambda + b is a "
                                "small multiple of a prime r of this size with k dividing r - 1");
}

/// The order that goes with a given eigenvalue: the prime that is left after a small c.
Integer order_of_eigenvalue(const CharacteristicEquation& equation, const Integer& lambda) {
    const Integer value = equation.at(lambda);
    require(bit_length(value) <= max_prime_bits, "the eigenvalue is too large");
    for (int c = 1; c <= max_c; ++c) {
        if (value % c == 0 && is_prime(value / c)) {
            return value / c;
        }
    }
    throw std::invalid_argument("lambda^2 + a lambda + b is not a small multiple of a prime");
}

/// Lines 1 to 10: sets p and the trace.
void find_field(CurveDescription& curve, std::size_t k, long d, std::size_t p_bits) {
    const Integer& r = curve.r;
    Integer unity = 1;
    for (Integer base = 2; embedding_degree(unity, r) != k; ++base) {
        unity = power_mod(base, (r - 1) / k, r);
    }
    const Field residues(r);
    const Element root = residues.constant(-d).sqrt().value_or(residues.one());
    const Integer y0 = (residues.constant(unity - 1) / root)[0];
    const Integer first_y =
        y0 + (p_bits == 0 ? Integer(0) : (sqrt(power(2, p_bits + 1) / d) / r + 1) * r);

    // The paper lifts only y. Some t have the wrong parity, or a factor in common with D, so try
    // several lifts of t with each.
    constexpr std::size_t lifts = 8;
    for (std::size_t i = 0; i < patience(std::max(p_bits, 2 * bit_length(r)), lifts); ++i) {
        poll_interrupt();
        const Integer t = unity + 1 + (i % lifts) * r - (lifts / 2) * r;
        const Integer y = first_y + (i / lifts) * r;
        const Integer p = (t * t + d * y * y) / 4;
        if (4 * p == t * t + d * y * y && p > r && is_prime(p) && has_plain_torsion(p, t, r, k)) {
            curve.p = p;
            curve.trace = t;
            return;
        }
    }
    throw std::invalid_argument("no prime p = (t^2 + D y^2) / 4 was found for this r");
}

} // namespace

CurveDescription cocks_pinch(const CocksPinchRequest& request) {
    const Uncounted setting_up;
    require(request.discriminant.has_value() != request.equation.has_value(),
            "give either D or an endomorphism's equation");
    require(!(request.equation ? request.r : request.eigenvalue),
            "r goes with D, and an eigenvalue with an endomorphism");
    const std::size_t k = in_range(request.k, 2, max_embedding_degree, "k");
    const std::size_t r_bits = in_range(request.r_bits, min_r_bits, max_r_bits, "r_bits");
    const std::size_t p_bits = in_range(request.p_bits, 0, max_prime_bits / 2, "p_bits");
    const long d = order_discriminant(request);

    CurveDescription curve;
    curve.name = "cocks-pinch";
    curve.generic_prime = true;
    curve.equation = request.equation;
    if (request.equation && request.eigenvalue) {
        curve.eigenvalue = *request.eigenvalue;
        curve.r = order_of_eigenvalue(*request.equation, curve.eigenvalue);
    } else if (request.equation) {
        const Eigenvalue found = find_eigenvalue(*request.equation, r_bits, k, d, request.seed);
        curve.eigenvalue = found.lambda;
        curve.r = found.r;
    } else {
        curve.r = request.r ? *request.r : find_order(r_bits, k, d, request.seed);
    }
    const std::string reason = objection(curve.r, k, d);
    require(reason.empty(), reason);

    find_field(curve, k, d, p_bits);
    const Field field(curve.p);
    const EllipticCurve equation = curve_with_trace(field, curve.trace, d);
    curve.a = equation.a()[0];
    curve.b = equation.b()[0];
    return curve;
}

} // namespace pairwarp::reference
