// The Miller function of the optimal ate pairing on a BN curve ([ABLR], section 4.1).
#pragma once

#include "reference/bn/steps.hpp"

namespace pairwarp::reference::bn {

/// f_{6u+2,Q}(P) l_{R,pi(Q)}(P) l_{R+pi(Q),-pi^2(Q)}(P) with R = [6u + 2]Q, up to a factor that the
/// final exponentiation removes. P and Q are finite, in G1 and G2.
Fp12 miller_function(const EngineCurve& curve, const Point& p, const TwistPoint& q,
                     const Options& options);

} // namespace pairwarp::reference::bn
