// A template for field/each_field.h: sums of affine points by chords, for CPUs.
//
// A lane keeps many sums on its stack, and adds a point to each with one inversion for all
// (Montgomery's trick). An addition then costs six products in place of eleven. Chords fail at
// infinity and for equal x, so a lane that meets either has its sums done again by the complete
// formulas.

// All of these are read twice a step, so they hold nothing that is cheap to find again.
typedef struct {
    word item;
    segment rows;
    word addend; // the index of the next point
    G(affine) sum;
    FIELD addend_x;
    FIELD product; // of the denominators of this sum and the earlier ones
} G(open_sum);

// Makes row j the next, and has the cache fetch its point and the indices that follow.
INLINE void G(turn_to_row)(G(open_sum)* open, u32 j, GLOBAL const fp_stored* points,
                           GLOBAL const u32* indices) {
    open->addend = word_load(indices, segment_row(&open->rows, j));
    stored_prefetch(points, 2 * DEGREE * (open->addend & ~INDEX_NEGATES), 2 * DEGREE);
    word_prefetch(indices, segment_row(&open->rows, j + 1));
}

// The lanes whose addend is infinity or unwritten.
INLINE mask G(addend_is_special)(const G(open_sum)* open, GLOBAL const fp_stored* points) {
    return stored_are_zero(points, (2 * (open->addend & ~INDEX_NEGATES) + 1) * DEGREE, DEGREE);
}

// The denominator of the chord's slope, or one in the lanes that are `idle`.
INLINE void G(chord_run)(FIELD* run, const G(open_sum)* open, mask idle) {
    F(sub)(run, &open->addend_x, &open->sum.x);
    if (any_lane(idle)) {
        FIELD one;
        F(set_one)(&one);
        F(move_if)(run, &one, idle);
    }
}

// sum += (x, y), given one over the run. The magnitude of the sum's x grows by 4. That of its y
// does not, as it comes from the addend's.
INLINE void G(add_chord)(G(affine)* sum, const FIELD* x, const FIELD* y, const FIELD* over_run) {
    FIELD slope;
    FIELD t;
    F(sub)(&slope, y, &sum->y);
    F(mul)(&slope, &slope, over_run);
    F(sqr)(&t, &slope);
    F(sub_both)(&sum->x, &t, &sum->x, x);
    F(sub)(&t, x, &sum->x);
    F(mul)(&t, &t, &slope);
    F(sub)(&sum->y, &t, y);
}

// Adds row j to each sum that has one. Returns false if chords will not do.
OUTLINE bool G(add_chords)(G(open_sum)* sums, u32 count, u32 j, GLOBAL const fp_stored* points,
                           GLOBAL const u32* indices) {
    FIELD one;
    FIELD run;
    F(set_one)(&one);
    for (u32 k = 0; k < count; k++) {
        const mask idle = ~segment_has(&sums[k].rows, j);
        if (any_lane(G(addend_is_special)(&sums[k], points) & ~idle)) {
            return false;
        }
        F(load)(&sums[k].addend_x, points, 2 * (sums[k].addend & ~INDEX_NEGATES));
        G(chord_run)(&run, &sums[k], idle);
        F(mul)(&sums[k].product, k > 0 ? &sums[k - 1].product : &one, &run);
    }
    if (any_lane(F(is_zero)(&sums[count - 1].product))) {
        return false;
    }

    FIELD inverse; // of sums[k].product
    F(invert)(&inverse, &sums[count - 1].product);
    for (u32 k = count; k-- > 0;) {
        G(open_sum)* open = &sums[k];
        const mask idle = ~segment_has(&open->rows, j);
        FIELD y;
        FIELD over_run;
        G(signed_load_y)(&y, points, open->addend);
        G(turn_to_row)(open, j + 1, points, indices);
        G(chord_run)(&run, open, idle);
        F(mul)(&over_run, k > 0 ? &sums[k - 1].product : &one, &inverse);
        F(mul)(&inverse, &inverse, &run);
        if (any_lane(idle)) {
            G(affine) next = open->sum;
            G(add_chord)(&next, &open->addend_x, &y, &over_run);
            F(move_if)(&open->sum.x, &next.x, ~idle);
            F(move_if)(&open->sum.y, &next.y, ~idle);
        } else {
            G(add_chord)(&open->sum, &open->addend_x, &y, &over_run);
        }
        if (j % 7 == 0) { // which keeps the magnitude to 30
            F(settle)(&open->sum.x);
        }
    }
    return true;
}

// Returns false, and stores nothing, if chords will not do.
OUTLINE bool G(sum_by_chords)(GLOBAL fp_stored* results, G(open_sum)* sums, u32 count,
                              GLOBAL const fp_stored* points, GLOBAL const u32* indices) {
    for (u32 k = 0; k < count; k++) {
        G(turn_to_row)(&sums[k], 0, points, indices);
    }
    for (u32 k = 0; k < count; k++) {
        if (any_lane(G(addend_is_special)(&sums[k], points) & segment_has(&sums[k].rows, 1))) {
            return false;
        }
        G(signed_load)(&sums[k].sum, points, sums[k].addend);
        G(turn_to_row)(&sums[k], 1, points, indices);
    }
    for (u32 j = 1, live = count; j < sums[0].rows.longest; j++) {
        while (sums[live - 1].rows.longest <= j) {
            live--;
        }
        if (!G(add_chords)(sums, live, j, points, indices)) {
            return false;
        }
    }
    for (u32 k = 0; k < count; k++) {
        G(affine_store)(results, sums[k].item, &sums[k].sum, ~segment_has(&sums[k].rows, 0));
    }
    return true;
}

OUTLINE void G(sum_completely)(GLOBAL fp_stored* results, G(open_sum)* sums, u32 count,
                               GLOBAL const fp_stored* points, GLOBAL const u32* indices) {
    FIELD inverses[OPEN_SUMS / DEGREE];
    FIELD scratch[OPEN_SUMS / DEGREE];
    mask z_is_zero[OPEN_SUMS / DEGREE];
    for (u32 k = 0; k < count; k++) {
        G(point) sum;
        G(sum_segment)(&sum, &sums[k].rows, points, 2, indices);
        sums[k].sum.x = sum.x;
        sums[k].sum.y = sum.y;
        inverses[k] = sum.z;
    }
    F(invert_many)(inverses, z_is_zero, scratch, count);
    for (u32 k = 0; k < count; k++) {
        G(affine)* sum = &sums[k].sum;
        const mask at_infinity = z_is_zero[k] & ~F(is_zero)(&sum->y); // and not unwritten
        F(mul)(&sum->x, &sum->x, &inverses[k]);
        F(mul)(&sum->y, &sum->y, &inverses[k]);
        G(affine_store)(results, sums[k].item, sum, at_infinity);
    }
}

// As G(sum), but from affine points to affine ones, and with up to OPEN_SUM_LIMIT rows a segment.
// The `order` must go from the longest segment down. Lanes in lockstep share a stretch of its
// turns, so that their sums end together. `count` is a multiple of those lanes, and leaves each at
// most OPEN_SUMS / DEGREE turns.
KERNEL(G(affine_sum))(u32 count, GLOBAL fp_stored* results, GLOBAL const fp_stored* points,
                      GLOBAL const u32* indices, GLOBAL const u32* offsets, GLOBAL const u32* order,
                      u32 turns) {
    FOR_EACH_ITEM (item, count) {
        G(open_sum) sums[OPEN_SUMS / DEGREE];
        const u32 each = (turns + count - 1) / count;
        const word lane = item % LOCKSTEP_LANES;
        REQUIRE_BOUND(each <= OPEN_SUMS / DEGREE && count % LOCKSTEP_LANES == 0);
        for (u32 k = 0; k < each; k++) {
            const word turn = (item - lane) * each + k * LOCKSTEP_LANES + lane;
            const word last = word_of(turns - 1); // which a lane with none left repeats
            sums[k].item = word_load(order, word_select(word_less(turn, last), turn, last));
            sums[k].rows = segment_within(offsets, sums[k].item, OPEN_SUM_LIMIT);
            word_prefetch(indices, sums[k].rows.first);
        }
        if (!G(sum_by_chords)(results, sums, each, points, indices)) {
            G(sum_completely)(results, sums, each, points, indices);
        }
    }
}
