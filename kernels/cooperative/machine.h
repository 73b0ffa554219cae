// The cooperative machine: a team of lanes works out sums of products of small linear combinations
// of the elements that its lanes hold. It knows no formula. Those are in generate/cooperative/,
// which compiles them to the tables that are read here, and proves that nothing overflows.
//
// All lanes follow the same instruction. Each has a route of its own, which says whose element it
// takes and with what coefficient.
#pragma once

#include "cooperative/long_sum.h"
#include "cooperative/team.h"

// Between routines, every slot of every lane is below p.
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

// An instruction, as one lane sees it.
typedef struct {
    u32 word;  // the flags, the target slot and the source slot, in 16, 8 and 8 bits
    i32 route; // the coefficient, whether to keep what is stored, and the origin: 23, 1 and 8 bits
} instruction;

// A place in the tables. The next instruction is read well before it is needed.
typedef struct {
    CONSTANT u32* word;
    GLOBAL const i32* route;
    instruction next;
} cursor;

INLINE void cursor_move(cursor* at, u32 distance) {
    at->word += distance;
    at->route += distance * TEAM_LANES;
    at->next.word = *at->word;
    at->next.route = *at->route;
}

INLINE instruction cursor_take(cursor* at) {
    const instruction now = at->next;
    cursor_move(at, 1);
    return now;
}

INLINE bool does(instruction now, u32 flags) {
    return (now.word & flags << 16) != 0;
}

// sum += the coefficient times the element that the route names.
INLINE void fetch(long_sum* sum, const machine* m, instruction now, const team_member* self) {
    const u32 origin = now.route & 0xff;
    const i32 coefficient = now.route >> 9;
    fp term;
    if (does(now, DO_CONSTANT)) {
        term = fp_of(LANE_TABLE_IN(self->memory, fp_stored, LANE_CONSTANTS)[origin]);
    } else {
        fp_exchange(&term, m->slots, SLOTS, now.word & 0xff, self->first_lane + origin,
                    self->memory);
    }
    if (coefficient < 0) {
        fp negated = fp_of(MODULUS);
        limbs_sub(negated.limbs, term.limbs, 0);
        term = negated;
    }
    if (does(now, DO_SCALE)) {
        long_sum_add_multiple(sum, (u32)(coefficient < 0 ? -coefficient : coefficient), &term);
    } else if (coefficient != 0) {
        long_sum_add(sum, &term);
    }
}

// Sums the fetches up to the first instruction that has a use for the sum, and returns that one.
INLINE instruction combine(long_sum* sum, const machine* m, cursor* at, const team_member* self) {
    instruction now;
    long_sum_clear(sum);
    NO_UNROLL
    do {
        now = cursor_take(at);
        fetch(sum, m, now, self);
    } while (!does(now, DO_HOLD | DO_MULTIPLY | DO_STORE));
    if (does(now, DO_DIVIDE)) {
        long_sum_divide(sum);
    }
    return now;
}

// Puts a sum below 2p in the target slot, which is one of `count` from `first` on.
INLINE void store(machine* m, u32 first, u32 count, long_sum* sum, instruction now) {
    const u32 target = now.word >> 8 & 0xff;
    long_sum_subtract_modulus(sum);
    slot_write(&m->slots[first], count, now.route & 0x100 ? target - first : count, &sum->low);
}

// Runs a routine. All the lanes of a warp must call this together, with the same routine. It is
// most of a kernel's code, so a kernel calls it from one place.
//
// The loops nest by how often a variable changes. In a flat loop, ptxas keeps copying them.
INLINE void machine_run(machine* m, u32 routine, const team_member* self) {
    wide_sum wide;
    wide_sum shared; // what the halves of an Fp2 have in common, if one lane holds both
    wide_sum_clear(&wide);
    wide_sum_clear(&shared);
    cursor at = {INSTRUCTIONS, LANE_TABLE_IN(self->memory, i32, ROUTES) + self->rank, {0, 0}};
    cursor_move(&at, ROUTINE_STARTS[routine]);
    NO_UNROLL
    for (;;) {
        long_sum sum;
        fp left = {{0}};
        NO_UNROLL
        while (!does(at.next, DO_SHARE | DO_REDUCE | DO_RETURN)) {
            const instruction now = combine(&sum, m, &at, self);
            if (does(now, DO_MULTIPLY)) {
                wide_sum_add_product(&wide, &left, &sum.low);
            } else if (does(now, DO_STORE)) {
                store(m, ACCUMULATOR_SLOT, PRODUCTS_SLOT, &sum, now);
            }
            left = sum.low;
        }
        if (does(at.next, DO_RETURN)) {
            return;
        }

        const instruction now = cursor_take(&at);
        if (LANE_DEGREE > 1 && does(now, DO_SHARE)) {
            shared = wide;
        } else {
            wide_sum_reduce(&sum, &wide);
            if (does(now, DO_DIVIDE)) {
                long_sum_divide(&sum);
            }
            store(m, PRODUCTS_SLOT, LANE_DEGREE, &sum, now);
            wide = shared;
            wide_sum_clear(&shared);
        }
    }
}
