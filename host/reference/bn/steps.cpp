#include "reference/bn/steps.hpp"

namespace pairwarp::reference::bn {
namespace {

/// The constant itself if it is cheaper by additions than by a product, as 1 - i and 16 - i are.
std::optional<SmallConstant> if_small(const Element& constant) {
    constexpr long limit = 1024;
    const Integer& p = constant.field().characteristic();
    const Integer c1 = mod(constant[1] + limit, p) - limit;
    if (constant[0] == 0 || constant[0] > limit || c1 > limit) {
        return std::nullopt;
    }
    return SmallConstant{constant[0].get_si(), c1.get_si()};
}

} // namespace

RunningPoint::RunningPoint(const EngineCurve& curve, const Point& p, const TwistPoint& q,
                           const Options& options)
    : options_(options), twist_(curve.twist_type), twist_b_(q.x.tower().convert(curve.twist.b())),
      small_twist_b_(if_small(curve.twist.b())), x_(q.x), y_(q.y), z_(q.x.tower().constant(1)),
      y_p_{&q.x.tower(), p.y()[0]} {
    const Fp x_p{y_p_.tower, p.x()[0]};
    minus_x_p_ = -x_p;
    if (options.coordinates == Coordinates::homogeneous) {
        minus_y_p_ = -y_p_;
        three_x_p_ = times(3, x_p);
    } else if (options.coordinates == Coordinates::affine && options.formulas == Formulas::aranha) {
        inverse_y_p_ = y_p_.inverse();
        minus_x_p_ = minus_x_p_ * *inverse_y_p_;
    }
}

Line RunningPoint::double_step() {
    if (options_.coordinates == Coordinates::affine) {
        const Fp2 xx = square(x_);
        return finish_affine((xx.half() + xx) * inverse(y_), x_ + x_);
    }
    return options_.coordinates == Coordinates::jacobian ? double_jacobian() : double_homogeneous();
}

Line RunningPoint::add_step(const TwistPoint& q) {
    if (options_.coordinates == Coordinates::affine) {
        return finish_affine((q.y - y_) * inverse(q.x - x_), x_ + q.x);
    }
    return options_.coordinates == Coordinates::jacobian ? add_jacobian(q) : add_homogeneous(q);
}

/// [ABLR], equations (7) and (8), with the line divided by y_P; [A+], section 4.1, without.
Line RunningPoint::finish_affine(const Fp2& slope, const Fp2& x_sum) {
    const Fp2 e = slope * x_ - y_;
    x_ = square(slope) - x_sum;
    y_ = e - slope * x_;
    const Tower& tower = e.tower();
    if (inverse_y_p_) {
        return {tower.constant(1), slope * minus_x_p_, e * *inverse_y_p_, Line::Lead::one, twist_};
    }
    return {{y_p_, {&tower, 0}}, slope * minus_x_p_, e, Line::Lead::in_fp, twist_};
}

/// [ABLR], equations (9) to (11); [A+], section 4.2.1, which has a cheaper first step, for Z = 1.
Line RunningPoint::double_homogeneous() {
    const bool first = options_.formulas != Formulas::aranha && z_ == z_.tower().constant(1);
    const bool by_squares = options_.formulas == Formulas::azarderakhsh_arm && !first;

    const Fp2 xx = square(x_);
    const Fp2 b = square(y_);
    const Fp2 c = first ? z_ : square(z_);
    const Fp2 a = by_squares ? (square(x_ + y_) - (xx + b)).half().half() : (x_ * y_).half();
    const Fp2 d = times(3, c);
    const Fp2 e = small_twist_b_ ? d.times_small(*small_twist_b_) : d * twist_b_;
    const Fp2 f = times(3, e);
    const Fp2 h = first ? y_ + y_ : square(y_ + z_) - (b + c);
    x_ = a * (b - f);
    y_ = reduce(wide_square((b + f).half()) - times(3, wide_square(e)));
    z_ = b * h;
    return projective_line(h * minus_y_p_, xx * three_x_p_, e - b);
}

/// [A+], section 4.2.2. This is also equation (12) of [ABLR], whose line (13) prints y_P's term
/// with the wrong sign.
Line RunningPoint::add_homogeneous(const TwistPoint& q) {
    const Fp2 theta = y_ - q.y * z_;
    const Fp2 lambda = x_ - q.x * z_;
    const Fp2 d = square(lambda);
    const Fp2 e = lambda * d;
    const Fp2 g = x_ * d;
    const Fp2 h = e + z_ * square(theta) - (g + g);
    x_ = lambda * h;
    y_ = reduce(wide_product(theta, g - h) - wide_product(y_, e));
    z_ = z_ * e;
    return projective_line(lambda * y_p_, theta * minus_x_p_,
                           reduce(wide_product(theta, q.x) - wide_product(lambda, q.y)));
}

/// [A+], section 4.3.1.
Line RunningPoint::double_jacobian() {
    const Fp2 a = times(3, square(x_));
    const Fp2 e = a * x_;
    const Fp2 b0 = e.half();
    const Fp2 b = b0.half() + b0;
    const Fp2 c = square(y_);
    const Fp2 d = c + c;
    const Fp2 g = square(z_);
    z_ = y_ * z_;
    x_ = x_ * (b - d);
    y_ = reduce(wide_product(b, d - b0) - wide_square(c));
    return projective_line((z_ + z_) * g * y_p_, a * g * minus_x_p_, e - d);
}

/// [A+], section 4.3.2.
Line RunningPoint::add_jacobian(const TwistPoint& q) {
    const Fp2 zz = square(z_);
    const Fp2 theta = q.y * (zz * z_) - y_;
    const Fp2 lambda = q.x * zz - x_;
    const Fp2 d = square(lambda);
    const Fp2 e = lambda * d;
    const Fp2 g = x_ * d;
    x_ = square(theta) - e - (g + g);
    y_ = reduce(wide_product(theta, g - x_) - wide_product(y_, e));
    z_ = z_ * lambda;
    return projective_line(z_ * y_p_, theta * minus_x_p_,
                           reduce(wide_product(theta, q.x) - wide_product(q.y, z_)));
}

} // namespace pairwarp::reference::bn
