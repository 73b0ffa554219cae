// The final exponentiation, and arithmetic in the cyclotomic subgroup of Fp12, which has the order
// p^4 - p^2 + 1. There the inverse is the conjugate.
#pragma once

#include "reference/bn/fp12.hpp"
#include "reference/engine_curve.hpp"

#include <vector>

namespace pairwarp::reference::bn {

/// Whether n > 0 has fewer digits that are not zero in its non-adjacent form than in binary.
bool naf_is_lighter(const Integer& n);

/// Four of the six coefficients, which determine an element of the subgroup (Karabina, "Squaring
/// in cyclotomic subgroups"). gj belongs to w^j.
struct Compressed {
    Fp2 g1, g4, g2, g5;
};

Compressed compress(const Fp12& a);

/// 6 squares in Fp2.
Compressed compressed_square(const Compressed& a);

/// Any elements of the subgroup, one included, with one inversion for them all.
std::vector<Fp12> decompress(const std::vector<Compressed>& elements);

/// Granger and Scott's formula, for an element of the subgroup: 9 squares in Fp2.
Fp12 cyclotomic_square(const Fp12& a);

/// a^n for a in the subgroup and n != 0 ([A+], section 3.6).
Fp12 cyclotomic_power(const Fp12& a, const Integer& n, const Options& options);

/// f^((p^12 - 1) / r) for f != 0 on the curve with the parameter u. With the hard part of
/// Fuentes-Castaneda et al., it is that to the power 2u(6u^2 + 3u + 1).
Fp12 final_exponentiation(const Fp12& f, const Integer& u, const Options& options);

/// The exact pairing, from that power of it. This costs a whole exponentiation modulo r.
Fp12 exact_root(const Fp12& value, const EngineCurve& curve, const Options& options);

} // namespace pairwarp::reference::bn
