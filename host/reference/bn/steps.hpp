// Doubling and addition on the twist, each with its line, in three systems of coordinates.
#pragma once

#include "reference/bn/lines.hpp"

#include <optional>

namespace pairwarp::reference::bn {

/// A finite point of the twist.
struct TwistPoint {
    Fp2 x, y;
};

/// The running point T of a Miller loop, which gives its lines at P. T never meets infinity, or
/// the point that is added to it: that holds in the optimal ate pairing's loop over G2.
class RunningPoint {
public:
    /// Starts at T = Q. P is finite and in G1.
    RunningPoint(const EngineCurve& curve, const Point& p, const TwistPoint& q,
                 const Options& options);

    /// T = 2T; returns the tangent.
    Line double_step();

    /// T = T + Q; returns the chord.
    Line add_step(const TwistPoint& q);

    void negate() { y_ = -y_; }

private:
    Line double_homogeneous();
    Line add_homogeneous(const TwistPoint& q);
    Line double_jacobian();
    Line add_jacobian(const TwistPoint& q);

    /// The rest of an affine step, given its slope and the sum of the two x-coordinates.
    Line finish_affine(const Fp2& slope, const Fp2& x_sum);

    [[nodiscard]] Line projective_line(const Fp2& a, const Fp2& b, const Fp2& c) const {
        return {a, b, c, Line::Lead::any, twist_};
    }

    Options options_;
    Twist twist_;
    Fp2 twist_b_;
    std::optional<SmallConstant> small_twist_b_;
    Fp2 x_, y_, z_;

    // What the lines need of P. Only the values that these coordinates use are set.
    Fp y_p_, minus_x_p_;
    Fp minus_y_p_, three_x_p_;
    std::optional<Fp> inverse_y_p_; ///< if set, minus_x_p_ is divided by y_P as well
};

} // namespace pairwarp::reference::bn
