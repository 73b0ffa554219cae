// Lines as sparse elements of Fp12, and products with them.
#pragma once

#include "reference/bn/fp12.hpp"
#include "reference/engine_curve.hpp"

namespace pairwarp::reference::bn {

/// A line at P, up to a factor in a subfield: a + b w + c w^3 on a D-type twist. On an M-type one,
/// P is carried to the twist instead, which gives a w^3 + b w^2 + c ([A+], section 3.4).
struct Line {
    /// What is known about a. An affine line has y_P there, or one if it was divided by that.
    enum class Lead { any, in_fp, one };

    Fp2 a, b, c;
    Lead lead;
    Twist twist;
};

Fp12 dense(const Line& line);

/// The sparse product ([A+], Algorithm 5): 13 products in Fp2, or 10 for an affine line.
Fp12 operator*(const Fp12& f, const Line& line);

/// The sparser product, of two lines of one Miller loop: 6 products, or 3 for affine lines.
Fp12 operator*(const Line& first, const Line& second);

} // namespace pairwarp::reference::bn
