#include "reference/bn/lines.hpp"

namespace pairwarp::reference::bn {
namespace {

const struct {
    Counter sparse{"fp12.sparse_mul"}, sparser{"fp12.sparser_mul"};
} line_counters;

/// x times the line's a.
Wide2 times_lead(const Fp2& x, const Line& line) {
    if (line.lead == Line::Lead::any) {
        return wide_product(x, line.a);
    }
    return line.lead == Line::Lead::in_fp ? wide_product(x, line.a.c0) : widen(x);
}

Wide6 times_lead(const Fp6& x, const Line& line) {
    return {times_lead(x.c0, line), times_lead(x.c1, line), times_lead(x.c2, line)};
}

/// x (a0 + a1 v) in 5 products ([A+], Algorithm 6).
Wide6 times_binomial(const Fp6& x, const Fp2& a0, const Fp2& a1) {
    const Wide2 low = wide_product(a0, x.c0);
    const Wide2 middle = wide_product(a1, x.c1);
    return {low + wide_product(a1, x.c2.times_xi()), cross_term(a0, a1, x.c0, x.c1, low + middle),
            wide_product(a0, x.c2) + middle};
}

} // namespace

Fp12 dense(const Line& line) {
    const Fp2 o = line.a.tower().constant(0);
    return line.twist == Twist::d ? Fp12::from_powers({line.a, line.b, o, line.c, o, o})
                                  : Fp12::from_powers({line.c, o, line.b, line.a, o, o});
}

Fp12 operator*(const Fp12& f, const Line& line) {
    line_counters.sparse.add();
    if (line.lead == Line::Lead::one) { // [ABLR], section 4.3
        const bool d = line.twist == Twist::d;
        const auto times_rest = [&](const Fp6& x) {
            return reduce(d ? times_binomial(x, line.b, line.c)
                            : times_binomial(x, line.c, line.b));
        };
        return d ? Fp12{f.even + times_rest(f.odd).times_v(), f.odd + times_rest(f.even)}
                 : Fp12{times_rest(f.even) + f.odd.times_v().times_v(),
                        times_rest(f.odd) + f.even.times_v()};
    }
    const auto karatsuba = [](const Wide6& low, const Wide6& high, const Wide6& both) {
        return Fp12{reduce(low + high.times_v()), reduce(both - (low + high))};
    };
    if (line.twist == Twist::d) { // a + (b + c v) w
        return karatsuba(times_lead(f.even, line), times_binomial(f.odd, line.b, line.c),
                         times_binomial(f.even + f.odd, line.a + line.b, line.c));
    }
    // (c + b v) + a v w
    return karatsuba(times_binomial(f.even, line.c, line.b), times_lead(f.odd.times_v(), line),
                     times_binomial(f.even + f.odd, line.c, line.a + line.b));
}

Fp12 operator*(const Line& first, const Line& second) {
    line_counters.sparser.add();
    const Wide2 aa = times_lead(first.a, second);
    const Wide2 bb = wide_product(first.b, second.b);
    const Wide2 cc = wide_product(first.c, second.c);
    const auto cross_with_lead = [&](const Fp2& x, const Fp2& y, const Wide2& xy) {
        // Affine lines have the same a.
        return reduce(first.lead == Line::Lead::any ? cross_term(first.a, x, second.a, y, aa + xy)
                                                    : times_lead(x + y, first));
    };
    const Fp2 ab = cross_with_lead(first.b, second.b, bb);
    const Fp2 ac = cross_with_lead(first.c, second.c, cc);
    const Fp2 bc = reduce(cross_term(first.b, first.c, second.b, second.c, bb + cc));
    const Fp2 o = ab.tower().constant(0);
    return first.twist == Twist::d
               ? Fp12::from_powers({reduce(aa + cc.times_xi()), ab, reduce(bb), ac, bc, o})
               : Fp12::from_powers({reduce(cc + aa.times_xi()), o, bc, ac, reduce(bb), ab});
}

} // namespace pairwarp::reference::bn
