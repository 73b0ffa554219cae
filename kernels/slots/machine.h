// The slot machine: one lane an item, with an accumulator x of Fp2 in registers and all else in
// slots. It knows no formula. Those are in generate/formulas/; generate/slots/ compiles them to the
// tables that are read here, and proves that nothing overflows. Its machine.py defines the
// instructions.
//
// There is one copy of each product, so the machine fits the instruction cache. It has no stack.
#pragma once

typedef struct {
    u32 first_step, end_step;
    u32 common;      // the first slot of the program's own variables
    u32 frames;      // the same for its frames
    u32 frame_slots; // in each
} slot_program;

// Instructions that are decoded together, and run in the order of their flags.
typedef struct ALIGNED(8) {
    u32 flags;
    u32 operands; // a byte for each of these
} bundle;

enum { OPERAND_LOADED, OPERAND_TERM, OPERAND_FACTOR, OPERAND_LAST };

// The flags from `first` up to, but without, `end`.
#define FLAGS_BETWEEN(first, end) ((end) - (first))

#include "slot_programs.h"

#include "slots/memory.h"

// What the instructions of a bundle work on.
typedef struct {
    slots own;
    u32 frame; // its first slot
    bundle now;
    fp2 x;
    mask was_zero;
} machine;

INLINE bool does(const machine* m, u32 flags) {
    return (m->now.flags & flags) != 0;
}

INLINE u32 operand(const machine* m, int field) {
    return m->now.operands >> (8 * field) & 0xff;
}

INLINE u32 slot_of(const machine* m, int field) {
    return operand(m, field) + (does(m, IN_FRAME << field) ? m->frame : 0);
}

INLINE void fetch(fp2* r, const machine* m, int field, bool in_fp2) {
    slots_read(r, m->own, slot_of(m, field), in_fp2);
}

// a += b, which leaves it below 2p.
INLINE void add_unreduced(fp2* a, const fp2* b) {
    fp_add_unreduced(&a->c0, &a->c0, &b->c0);
    fp_add_unreduced(&a->c1, &a->c1, &b->c1);
}

INLINE void subtract(fp2* a, const fp2* b) {
    fp_sub(&a->c0, &a->c0, &b->c0);
    fp_sub(&a->c1, &a->c1, &b->c1);
}

// The instructions that come before a bundle's product. In Fp they work on c1 all the same, where a
// slot gives zero, since more code would do harm: ptxas spreads moves and additions over two pipes
// by how many there are in the text, and would give the multiplier's pipe its share.
INLINE void run_sums(machine* m) {
    const bool in_fp2 = does(m, IN_FP2);
    fp2* x = &m->x;
    if (does(m, DO_LOAD)) {
        fetch(x, m, OPERAND_LOADED, in_fp2);
    }
    if (does(m, DO_ADD | DO_ADD_UNREDUCED | DO_SUBTRACT)) {
        fp2 t = {{{0}}, {{0}}};
        fetch(&t, m, OPERAND_TERM, in_fp2);
        if (does(m, DO_SUBTRACT)) {
            subtract(x, &t);
        } else if (does(m, DO_ADD)) {
            fp2_add_inline(x, x, &t);
        } else {
            add_unreduced(x, &t);
        }
    }
    if (!does(m, FLAGS_BETWEEN(DO_XI, DO_LOAD_FACTOR))) {
        return;
    }
    if (does(m, DO_XI)) {
        fp2_mul_by_xi_inline(x, x);
    }
    if (does(m, DO_DOUBLE)) {
        fp2_add_inline(x, x, x);
    }
    if (does(m, DO_TRIPLE)) {
        fp2 twice;
        fp2_add_inline(&twice, x, x);
        fp2_add_inline(x, x, &twice);
    }
    if (does(m, FLAGS_BETWEEN(DO_NEGATE, DO_LOAD_FACTOR))) {
        if (does(m, DO_NEGATE)) {
            fp_neg(&x->c0, &x->c0);
        }
        if (does(m, DO_NEGATE) != does(m, DO_CONJUGATE)) {
            fp_neg(&x->c1, &x->c1);
        }
        if (does(m, DO_LOAD_IF_ZERO) && m->was_zero) {
            fetch(x, m, OPERAND_TERM, in_fp2);
        }
        if (does(m, DO_CONSTANT)) {
            fp_constant(&x->c0, &SLOT_CONSTANTS[operand(m, OPERAND_TERM)]);
            fp_constant(&x->c1, &SLOT_CONSTANTS[operand(m, OPERAND_TERM) + in_fp2]);
        }
        if (does(m, DO_LOW_BIT)) {
            fp_constant(&x->c0, x->c0.limbs[0] % 2 == 1 ? &FIELD_ONE : &FIELD_ZERO);
        }
        if (does(m, DO_TEST)) {
            m->was_zero =
                fp_is_zero_inline(&x->c0) & (fp_is_zero_inline(&x->c1) | mask_of(!in_fp2));
        }
    }
}

// r -= a, for a <= r.
INLINE void wide_subtract_exactly(fp_wide* r, const fp_wide* a) {
    limbs_sub(r->limbs + LIMBS, a->limbs + LIMBS, limbs_sub(r->limbs, a->limbs, 0));
}

// x *= y, by Karatsuba's method in its plain form, whose middle term needs no reduction on the way.
// So unlike fp2_mul(), it takes unreduced factors, as long as x0 y1 + x1 y0 < pR.
INLINE void multiply_in_fp2(fp2* x, const fp2* y) {
    fp x_sum = x->c0;
    fp y_sum = y->c0;
    fp_wide low;
    fp_wide high;
    fp_wide middle;
    limbs_add(x_sum.limbs, x->c1.limbs, 0);
    limbs_add(y_sum.limbs, y->c1.limbs, 0);
    fp_mul_wide_inline(&low, &x->c0, &y->c0);
    fp_mul_wide_inline(&high, &x->c1, &y->c1);
    fp_mul_wide_inline(&middle, &x_sum, &y_sum);
    wide_subtract_exactly(&middle, &low);
    wide_subtract_exactly(&middle, &high);
    UNROLL
    for (int k = 0; k < MINUS_BETA; k++) {
        fp_wide_sub(&low, &low, &high);
    }
    fp_reduce_inline(&x->c1, &middle);
    fp_reduce_inline(&x->c0, &low);
}

// There is at most one in a bundle.
INLINE void run_product(machine* m) {
    fp2* x = &m->x;
    if (does(m, DO_SQUARE) && !does(m, IN_FP2)) {
        NO_UNROLL
        for (u32 i = 0; i < operand(m, OPERAND_FACTOR); i++) {
            fp_sqr_inline(&x->c0, &x->c0);
        }
        return;
    }
    if (does(m, DO_INVERT)) {
        fp_invert_inline(&x->c0, &x->c0);
        return;
    }

    fp2 y = {{{0}}, {{0}}};
    const bool is_full = does(m, DO_MULTIPLY) && does(m, IN_FP2);
    if (does(m, DO_SQUARE)) { // (x0 + x1)(x0 - x1) + x1 2 x0 i
        fp_sub(&y.c0, &x->c0, &x->c1);
        fp_add_unreduced(&y.c1, &x->c0, &x->c0);
        fp_add_unreduced(&x->c0, &x->c0, &x->c1);
    } else {
        fetch(&y, m, OPERAND_FACTOR, is_full);
    }
    if (does(m, DO_ADD_TO_FACTOR | DO_SUBTRACT_FROM_FACTOR)) {
        fp2 t = {{{0}}, {{0}}};
        fetch(&t, m, OPERAND_LAST, is_full);
        if (does(m, DO_ADD_TO_FACTOR)) {
            add_unreduced(&y, &t);
        } else {
            subtract(&y, &t);
        }
    }
    if (is_full) {
        multiply_in_fp2(x, &y);
        return;
    }
    if (does(m, DO_SCALE)) {
        y.c1 = y.c0;
    }
    fp_mul_inline(&x->c0, &x->c0, &y.c0);
    if (does(m, IN_FP2)) {
        fp_mul_inline(&x->c1, &x->c1, &y.c1);
    }
}

// The pointers come apart from their struct, or nvcc would not see which memory each leads to.
OUTLINE void interpret(SHARED u8* near, GLOBAL u8* far, u32 near_slots, u32 at, u32 frame) {
    machine m = {{near, far, near_slots}, frame};
    NO_UNROLL
    do {
        m.now = SLOT_BUNDLES[at++];
        run_sums(&m);
        if (does(&m, FLAGS_BETWEEN(DO_LOAD_FACTOR, DO_STORE))) {
            run_product(&m);
        }
        if (does(&m, DO_STORE)) {
            slots_write(m.own, slot_of(&m, OPERAND_LAST), &m.x, does(&m, IN_FP2));
        }
    } while (!does(&m, DO_RETURN));
}

// Runs the routine whose instructions start at `at`, on the frame whose slots start at `frame`.
INLINE void run_routine(slots own, u32 at, u32 frame) {
    interpret(own.near, own.far, own.near_slots, at, frame);
}

INLINE u32 frame_slot(CONSTANT slot_program* program, u32 frame) {
    return program->frames + frame * program->frame_slots;
}

// Runs a program with `frames` frames in use. Lanes that have fewer than others wait for them.
INLINE void run_program(slots own, CONSTANT slot_program* program, u32 frames) {
    NO_UNROLL
    for (u32 i = program->first_step; i < program->end_step; i++) {
        const u32 named = SLOT_STEPS[i] % 256;
        const u32 end = named == EACH_FRAME ? frames : named + 1;
        NO_UNROLL
        for (u32 frame = named == EACH_FRAME ? 0 : named; frame < end; frame++) {
            run_routine(own, SLOT_STEPS[i] / 256, frame_slot(program, frame));
        }
    }
}

// The scratch area has room for `lanes` lanes, which take the items in turns.
#define SLOT_PARAMETERS GLOBAL quad *scratch, u32 lanes, u32 near_slots
#define FOR_EACH_TURN(own, item, count)                                                            \
    const slots own = slots_of_lane(SHARED_MEMORY, scratch, near_slots);                           \
    NO_UNROLL                                                                                      \
    for (u32 item = index_in_grid(); index_in_grid() < lanes && (item) < (count); (item) += lanes)
