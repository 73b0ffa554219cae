// The eta_T and modified Tate pairings (Estibals, sections 2.1 and 4.1).
//
// With h = (mn + 1) / 2, the trace is t = +-p^h and the order is N = q + 1 - t. The second point is
// distorted: delta(x, y) is (x + s^2, y + s x + z) for p = 2, and (z - x, s y) for p = 3. Its
// x-coordinate lies in F_{q^(k/2)}, so the final exponentiation removes every vertical line.
#pragma once

#include "reference/miller.hpp"
#include "reference/supersingular/group.hpp"
#include "reference/supersingular/parabola.hpp"
#include "reference/supersingular/tower.hpp"

namespace pairwarp::reference::supersingular {

/// Every point is finite and of order l.
template <unsigned P>
class Pairings {
public:
    using Point = typename Group<P>::Point;

    Pairings(const CompositeField<P>& field, int b, int trace_sign)
        : field_(field), b_(b), trace_sign_(trace_sign), h_((field.degree() + 1) / 2) {}

    /// f_{T,p}(delta(q))^((q^k - 1) / N), with T = t - 1.
    [[nodiscard]] Fqk<P> eta_t(const Point& p, const Point& q) const {
        // |T| = p^h - 1 if t is positive, and p^h + 1 if not: one more line, through [p^h]p and
        // -p or p. Its slope has a closed form because [p^h] is close to the Frobenius map.
        const Fq<P> slope =
            P == 2 ? p.x + static_cast<int>(h_ + 1) : p.y.with_sign(h_ % 2 == 0 ? 1 : -1);
        const Fqk<P> f = power_loop(p, q) * line(trace_sign_ > 0 ? -p : p, slope, q);
        return with_trace_sign(final_exponentiation(f));
    }

    /// The modified Tate pairing, from eta_T's value. T^(k/2) + 1 is 2N for p = 2 and 3tN for
    /// p = 3, and T = q mod l, so it is that value to the power q, or q t / 3.
    [[nodiscard]] Fqk<P> tate_from_eta_t(const Fqk<P>& value) const {
        return (P == 2 ? value : with_trace_sign(value.frobenius(h_ - 1))).q_frobenius(1);
    }

    /// f_{n,p}(delta(q))^((q^k - 1) / N) for 0 < |n|, by plain doubling and adding.
    [[nodiscard]] Fqk<P> miller(const Integer& n, const Point& p, const Point& q) const {
        Steps steps{*this, p, q, p, Fqk<P>::constant(field_, b_, 1)};
        miller_loop(naf_digits(abs(n)), steps);
        const Fqk<P> value = final_exponentiation(steps.f);
        return n > 0 ? value : value.conjugate();
    }

private:
    struct Steps {
        const Pairings& pairings;
        const Point &p, &q;
        typename Group<P>::AnyPoint multiple;
        Fqk<P> f;

        void double_step() {
            f = f * f;
            add(multiple);
        }
        void add_step(int digit) { add(digit > 0 ? p : -p); }

        void add(const typename Group<P>::AnyPoint& other) {
            if (!multiple || !other || *multiple == -*other) { // a vertical line, or none
                multiple = Group<P>::add(multiple, other);
                return;
            }
            const Fq<P> slope = Group<P>::slope(*multiple, *other);
            f = f * pairings.line(*other, slope, q);
            multiple = Group<P>::add(*multiple, *other, slope);
        }
    };

    /// The line y - y_v - slope (x - x_v), at delta(q).
    [[nodiscard]] Fqk<P> line(const Point& v, const Fq<P>& slope, const Point& q) const {
        Fqk<P> value = Fqk<P>::constant(field_, b_, 0);
        if constexpr (P == 2) {
            value.c[0] = {q.y + v.y + slope * (q.x + v.x + 1), q.x + slope};
            value.c[1].c0 = field_.constant(1);
        } else {
            value.c[0] = {slope * (q.x + v.x) - v.y, q.y};
            value.c[1].c0 = -slope;
        }
        return value;
    }

    /// f_{2^h,p}(delta(q)). Each step takes 1 product for the tangent l + z, and 6 to multiply by
    /// it.
    [[nodiscard]] Fqk<P> power_loop(Point v, const Point& q) const
        requires(P == 2)
    {
        const Group<P> group(b_);
        Fqk<P> f = line(v, Group<P>::slope(v, v), q);
        for (unsigned i = 1; i < h_; ++i) {
            poll_interrupt();
            v = group.times_p(v);
            const Fq2<P> l = line(v, Group<P>::slope(v, v), q).c[0];
            const auto [f0, f1] = f.frobenius().c;
            f = Fqk<P>::reduce({f0 * l, f0 + f1 * l, f1}, b_);
        }
        return f;
    }

    /// f_{3^h,p}(delta(q)), with no cube root. Two steps at a time take 25 products: 4 for the two
    /// parabolas, 6 for their product and 15 to multiply by it. This is the unrolled loop that
    /// Estibals takes from Beuchat et al.
    [[nodiscard]] Fqk<P> power_loop(Point v, const Point& q) const
        requires(P == 3)
    {
        const Fq<P> shifted_x = q.x + b_;
        const auto triple = [&] {
            const Point cubed{v.x.frobenius(), v.y.frobenius()};
            v = {cubed.x.frobenius() + -b_, -cubed.y.frobenius()};
            return Parabola<Fq<P>>{cubed.x + shifted_x, cubed.y * q.y};
        };
        const auto two_steps = [&] {
            const Parabola first = triple();
            return product({first.u.frobenius() + -b_, -first.w.frobenius()}, triple(), b_);
        };

        Fqk<P> f = h_ % 2 == 0 ? two_steps() : expand(triple(), b_);
        for (unsigned i = 0; i < (h_ - 1) / 2; ++i) {
            poll_interrupt();
            f = f.frobenius(2) * two_steps();
        }
        return f;
    }

    /// The power (q^k - 1) / N: (q^2 - 1)(q + 1 + t) for p = 2, (q^3 - 1)(q + 1)(q + 1 + t) for 3.
    [[nodiscard]] Fqk<P> final_exponentiation(const Fqk<P>& f) const {
        Fqk<P> unitary = f.conjugate() * f.inverse();
        if constexpr (P == 3) {
            unitary = unitary.q_frobenius(1) * unitary;
        }
        return unitary.q_frobenius(1) * unitary * with_trace_sign(unitary.frobenius(h_));
    }

    /// A unitary element to the power 1 or -1: the sign of t, and of T.
    [[nodiscard]] Fqk<P> with_trace_sign(const Fqk<P>& unitary) const {
        return trace_sign_ > 0 ? unitary : unitary.conjugate();
    }

    const CompositeField<P>& field_;
    int b_;
    int trace_sign_;
    unsigned h_;
};

} // namespace pairwarp::reference::supersingular
