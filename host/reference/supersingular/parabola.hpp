// The function of Duursma and Lee that triples a point in characteristic 3.
#pragma once

#include "reference/supersingular/tower.hpp"

namespace pairwarp::reference::supersingular {

/// The function's value at a distorted point: (u - z)^2 - w s.
template <class F>
struct Parabola {
    F u, w;
};

/// (u^2 - w s) + u z + z^2.
template <class F>
Fqk<3, F> expand(const Parabola<F>& g, int b) {
    const F zero = g.u.field->constant(0);
    const F one = g.u.field->constant(1);
    return {{Fq2<3, F>{g.u * g.u, -g.w}, Fq2<3, F>{g.u, zero}, Fq2<3, F>{one, zero}}, b};
}

/// expand(g) * expand(h), by Karatsuba on the three coefficients of each that are not constant.
template <class F>
Fqk<3, F> product(const Parabola<F>& g, const Parabola<F>& h, int b) {
    const std::array<F, 3> x{g.u * g.u, -g.w, g.u};
    const std::array<F, 3> y{h.u * h.u, -h.w, h.u};
    const std::array<F, 3> same{x[0] * y[0], x[1] * y[1], x[2] * y[2]};
    const auto cross = [&](int i, int j) {
        return (x[i] + x[j]) * (y[i] + y[j]) - same[i] - same[j];
    };
    // The terms (g.u + h.u) z^3 + z^4 are folded in by z^3 = z + b.
    const F cubic = g.u + h.u;
    return {{Fq2<3, F>{same[0] - same[1] + cubic.with_sign(b), cross(0, 1)},
             Fq2<3, F>{cross(0, 2) + cubic + b, cross(1, 2)},
             Fq2<3, F>{x[0] + y[0] + same[2] + 1, x[1] + y[1]}},
            b};
}

} // namespace pairwarp::reference::supersingular
