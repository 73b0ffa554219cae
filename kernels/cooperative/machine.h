// The cooperative machine: a team of lanes works out sums of products of small linear combinations
// of the elements that its lanes hold. It knows no formula. Those are in generate/formulas/;
// generate/cooperative/ compiles them to the tables that are read here, and proves that nothing
// overflows.
//
// All lanes follow the same instruction. Each has a route of its own, which says whose element it
// takes and with what coefficient.
#pragma once

#include "cooperative/long_sum.h"
#include "cooperative/team.h"

// Every slot of every lane is below p, but for those of the products.
typedef struct {
    fp slots[SLOTS];
} machine;

INLINE void machine_clear(machine* m) {
    UNROLL
    for (int slot = 0; slot < SLOTS; slot++) {
        fp_set_zero(&m->slots[slot]);
    }
}

// slots[chosen] = a, if there is such a slot. Indexing would move all the slots from registers to
// local memory.
INLINE void slot_write(fp* slots, u32 count, u32 chosen, const fp* a) {
    UNROLL
    for (u32 slot = 0; slot < count; slot++) {
        limbs_move_if(slots[slot].limbs, a->limbs, mask_of(slot == chosen));
    }
}

// A place in the tables, and the instruction there as one lane sees it.
typedef struct {
    CONSTANT u32* words;
    GLOBAL const u32* routes;
    u32 word;  // the flags, the target slot and the source slot: 16, 8 and 8 bits
    u32 route; // the coefficient's sign and size, the start, `keeps` and the origin: 1, 16, 9, 1, 5
} cursor;

INLINE void cursor_move(cursor* at, u32 distance) {
    at->words += distance;
    at->routes += distance * TEAM_LANES;
    at->word = *at->words;
    at->route = *at->routes;
}

INLINE bool does(u32 instruction, u32 flags) {
    return (instruction & flags << 16) != 0;
}

// sum += the coefficient times the element that the route names. Returns the instruction's word.
// The next one is read while the addition runs.
INLINE u32 add_term(long_sum* sum, const machine* m, cursor* at, const team_member* self) {
    const u32 now = at->word;
    const u32 size = at->route >> 15 & 0xffff;
    const mask is_negative = word_bit(at->route, 31);
    long_sum term;
    term.top = 0;
    fp_exchange(&term.low, m->slots, SLOTS, now & 0xff, self->first_lane + at->route % 32,
                self->memory);
    cursor_move(at, 1);
    if (does(now, DO_SCALE)) {
        long_sum_set_multiple(&term, size, term.low);
    }
    if (does(now, DO_NEGATE)) {
        long_sum_complement_if(&term, is_negative);
    }
    if (size != 0) {
        long_sum_add(sum, &term, is_negative);
    }
    return now;
}

// Works out the next sum.
INLINE void combine(long_sum* sum, const machine* m, cursor* at, const team_member* self) {
    u32 now;
    *sum = long_sum_of(LANE_TABLE_IN(self->memory, fp_stored, STARTS)[at->route >> 6 & 0x1ff]);
    NO_UNROLL
    do {
        now = add_term(sum, m, at, self);
    } while (!does(now, DO_LAST));
    if (does(now, DO_DIVIDE)) {
        long_sum_divide(sum);
    }
}

// Leaves a round's sums of products in the register PRODUCTS.
INLINE void run_round(machine* m, cursor* at, const team_member* self) {
    wide_sum wide = {{{0}}, {{{0}}, 0}};
    wide_sum shared = wide; // what the halves of an Fp2 have in common, if one lane holds both
    NO_UNROLL
    for (u32 part = 0; part < LANE_DEGREE;) {
        long_sum left;
        long_sum right;
        NO_UNROLL
        while (does(at->word, DO_MULTIPLY)) {
            combine(&left, m, at, self);
            combine(&right, m, at, self);
            wide_sum_add_product(&wide, &left.low, &right.low);
        }
        const u32 now = at->word;
        cursor_move(at, 1);
        if (LANE_DEGREE > 1 && does(now, DO_SHARE)) {
            shared = wide;
        } else {
            wide_sum_reduce(&left, &wide);
            if (does(now, DO_DIVIDE)) {
                long_sum_divide(&left);
            }
            slot_write(&m->slots[PRODUCTS_SLOT], LANE_DEGREE, part++, &left.low);
            wide = shared;
        }
    }
}

// Runs a routine. All the lanes of a warp must call this together, with the same routine. It is
// most of a kernel's code, so a kernel calls it from one place.
//
// Each variable is set in one place, and lives only in its own loop. Otherwise ptxas keeps copying
// them, with moves that take the multiplier's time.
INLINE void machine_run(machine* m, u32 routine, const team_member* self) {
    cursor at = {INSTRUCTIONS, LANE_TABLE_IN(self->memory, u32, ROUTES) + self->rank, 0, 0};
    cursor_move(&at, ROUTINE_STARTS[routine]);
    NO_UNROLL
    while (!does(at.word, DO_RETURN)) {
        if (!does(at.word, DO_STORE)) {
            run_round(m, &at, self);
        }
        long_sum sum;
        fp reduced;
        const u32 target = at.route & 0x20 ? at.word >> 8 & 0xff : SLOTS;
        combine(&sum, m, &at, self);
        fp_finish_sum(&reduced, sum.low.limbs);
        slot_write(m->slots, PRODUCTS_SLOT, target, &reduced);
    }
}
