// The supersingular curves of Estibals, "Compact hardware for computing the Tate pairing over
// 128-bit-security supersingular curves" (Pairing 2010), and three smaller ones.
#pragma once

#include <vector>

namespace pairwarp::reference::supersingular {

struct Term {
    unsigned exponent;
    unsigned coefficient; ///< in [1, p)

    bool operator==(const Term&) const = default;
};

/// X^degree + tail, over F_p.
struct SparsePolynomial {
    unsigned degree;
    std::vector<Term> tail; ///< by falling exponent

    bool operator==(const SparsePolynomial&) const = default;
};

/// y^2 + y = x^3 + x + b for p = 2, or y^2 = x^3 - x + b for p = 3, over F_q with q = p^(mn).
/// The degrees m and n are coprime to each other and to 2p. Everything else is derived.
struct Declaration {
    const char* name;
    unsigned p;
    int b;
    SparsePolynomial base;      ///< of degree m: F_{p^m} = F_p[t]/(base)
    SparsePolynomial extension; ///< of degree n: F_q = F_{p^m}[X]/(extension); X itself if n = 1
    const char* cofactor;       ///< the curve's order over its largest prime factor, l
};

const std::vector<Declaration>& declarations();

} // namespace pairwarp::reference::supersingular
