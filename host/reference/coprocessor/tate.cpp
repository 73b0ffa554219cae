// The mathematics is that of supersingular/pairings.hpp, for a trace of -3^h with h odd. It is
// arranged here for few long runs of cubings, and to fit 32 variables.
#include "reference/coprocessor/tate.hpp"

#include "reference/coprocessor/assembler.hpp"
#include "reference/supersingular/parabola.hpp"

namespace pairwarp::reference::coprocessor {
namespace {

using Fq2 = supersingular::Fq2<3, Variable>;
using Fq6 = supersingular::Fqk<3, Variable>;
using Parabola = supersingular::Parabola<Variable>;

constexpr int curve_b = -1;
constexpr unsigned h = (Assembler::degree() + 1) / 2;

struct Point {
    Variable x, y;
};

/// f_{3^h + 1,p}(delta(q)): h triplings, of which each turn of the loop takes two, then a line.
Fq6 miller_loop(Assembler& assembler, const Point& p, const Point& q) {
    assembler.begin_phase("set_up");
    const Point shifted{q.x + curve_b, q.y};
    const Point shifted_cube{shifted.x.frobenius(), shifted.y.frobenius()};
    // The line through [3^h]p and p has the slope -p.y.
    const Variable line_constant = -p.y * (p.x + q.x + 1);

    // Returns the parabola that triples v, and moves v on to [9]v = (x^81 + b, y^81).
    Point v = p;
    const auto advance = [&] {
        const Point cube{v.x.frobenius(), v.y.frobenius()};
        v = {cube.x.frobenius(3) + curve_b, cube.y.frobenius(3)};
        return Parabola{cube.x + shifted.x, cube.y * shifted.y};
    };
    Fq6 f = expand(advance(), curve_b);

    assembler.begin_phase("miller_loop");
    auto& [f0, f1, f2] = f.c;
    assembler.repeat(h / 2, {&v.x, &v.y, &f0.c0, &f0.c1, &f1.c0, &f1.c1, &f2.c0, &f2.c1}, [&] {
        // The cube of the parabola that tripled [1/3]v, which needs no cubing of its own.
        const Parabola skipped{v.x + shifted_cube.x, v.y * shifted_cube.y};
        const Fq6 two_steps = product(skipped, advance(), curve_b);
        f = f.frobenius(2) * two_steps;
    });

    const Variable zero = assembler.constant(0);
    return f * Fq6{{Fq2{line_constant, q.y}, Fq2{p.y, zero}, Fq2{zero, zero}}, curve_b};
}

/// By the adjugate over F_{q^2}. The tower's own inverse would need more than 32 variables.
Fq6 inverse(const Fq6& f) {
    const auto& [a0, a1, a2] = f.c;
    const Fq2 sum = a0 + a2;
    const Fq2 square = a1 * a1;
    const Fq2 r0 = sum * sum - square - (a1 * a2).with_sign(curve_b);
    const Fq2 r1 = (a2 * a2).with_sign(curve_b) - a0 * a1;
    const Fq2 r2 = square - a2 * sum;
    const Fq2 scale = (a0 * r0 + (a2 * r1 + a1 * r2).with_sign(curve_b)).inverse();
    return {{r0 * scale, r1 * scale, r2 * scale}, curve_b};
}

/// With u = f^((q^3 - 1)(q + 1)), eta_T is u^-(q + 1 - 3^h), and the Tate pairing is eta_T to the
/// power -3^(h - 1) q. Since 3^(2h - 1) = q, that is (w^(q + 1) / u^q)^q with w = u^(3^(h - 1)):
/// one long run of cubings, as for eta_T alone.
Fq6 final_exponentiation(Assembler& assembler, const Fq6& f) {
    assembler.begin_phase("final_exponentiation");
    const Fq6 unitary = f.conjugate() * inverse(f);
    const Fq6 u = unitary.q_frobenius(1) * unitary;
    const Fq6 w = u.frobenius(h - 1);
    const Fq6 numerator = w.q_frobenius(1) * w;
    return (numerator * u.q_frobenius(1).conjugate()).q_frobenius(1);
}

} // namespace

Program tate_program(unsigned digits_per_cycle) {
    Assembler assembler(digits_per_cycle);
    const Point p{assembler.input(), assembler.input()};
    const Point q{assembler.input(), assembler.input()};
    const auto [e0, e1, e2] = final_exponentiation(assembler, miller_loop(assembler, p, q)).c;
    return assembler.finish({e0.c0, e0.c1, e1.c0, e1.c1, e2.c0, e2.c1});
}

} // namespace pairwarp::reference::coprocessor
