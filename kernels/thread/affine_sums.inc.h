// A template for field/each_field.h: sums of affine points by chords, for CPUs.
//
// A lane keeps many sums on its stack, and adds a point to each with one inversion for all. An
// addition then costs six products in place of eleven. Chords fail at infinity and for equal x, so
// a lane that meets either has its sums done again by the complete formulas.

typedef struct {
    word item;
    segment rows;
    G(affine) sum, addend;
    FIELD run;    // from the sum's x to the addend's; the complete formulas put z here
    FIELD before; // the product of the runs of the earlier sums
} G(open_sum);

// Replaces each run by its inverse. Returns false, and spoils them, if one is zero.
OUTLINE bool G(invert_runs)(G(open_sum)* sums, u32 count) {
    FIELD product = sums[0].run;
    for (u32 k = 1; k < count; k++) {
        sums[k].before = product;
        F(mul)(&product, &product, &sums[k].run);
    }
    if (any_lane(F(is_zero)(&product))) {
        return false;
    }
    F(invert)(&product, &product);
    for (u32 k = count - 1; k > 0; k--) {
        F(mul)(&sums[k].before, &sums[k].before, &product);
        F(mul)(&product, &product, &sums[k].run);
        sums[k].run = sums[k].before;
    }
    sums[0].run = product;
    return true;
}

// Loads row j of a sum's segment. Returns the lanes in which it is infinity or unwritten.
INLINE mask G(load_addend)(G(affine)* r, const G(open_sum)* open, u32 j,
                           GLOBAL const fp_stored* points, GLOBAL const u32* indices) {
    const word index = word_load(indices, segment_row(&open->rows, j));
    G(signed_load)(r, points, index);
    return stored_are_zero(points, (2 * (index & ~INDEX_NEGATES) + 1) * DEGREE, DEGREE);
}

INLINE void G(prefetch_addend)(const G(open_sum)* open, u32 j, GLOBAL const fp_stored* points,
                               GLOBAL const u32* indices) {
    const word index = word_load(indices, segment_row(&open->rows, j)) & ~INDEX_NEGATES;
    stored_prefetch(points, 2 * DEGREE * index, 2 * DEGREE);
}

// Adds row j to each sum that has one. Returns false if chords will not do. The magnitude of x
// grows by 4 each time, to 30 in a segment. That of y does not, as it comes from the addend's.
OUTLINE bool G(add_chords)(G(open_sum)* sums, u32 count, u32 j, GLOBAL const fp_stored* points,
                           GLOBAL const u32* indices) {
    FIELD one;
    F(set_one)(&one);
    for (u32 k = 0; k < count; k++) {
        const mask has_row = segment_has(&sums[k].rows, j);
        if (any_lane(G(load_addend)(&sums[k].addend, &sums[k], j, points, indices) & has_row)) {
            return false;
        }
        F(sub)(&sums[k].run, &sums[k].addend.x, &sums[k].sum.x);
        if (any_lane(~has_row)) {
            F(move_if)(&sums[k].run, &one, ~has_row);
        }
    }
    if (!G(invert_runs)(sums, count)) {
        return false;
    }
    for (u32 k = 0; k < count; k++) {
        const mask has_row = segment_has(&sums[k].rows, j);
        G(affine)* sum = &sums[k].sum;
        const G(affine)* addend = &sums[k].addend;
        G(affine) next;
        FIELD slope;
        G(prefetch_addend)(&sums[k], j + 1, points, indices);
        F(sub)(&slope, &addend->y, &sum->y);
        F(mul)(&slope, &slope, &sums[k].run);
        F(sqr)(&next.x, &slope);
        F(sub_both)(&next.x, &next.x, &sum->x, &addend->x);
        F(sub)(&next.y, &addend->x, &next.x);
        F(mul)(&next.y, &next.y, &slope);
        F(sub)(&next.y, &next.y, &addend->y);
        if (any_lane(~has_row)) {
            F(move_if)(&next.x, &sum->x, ~has_row);
            F(move_if)(&next.y, &sum->y, ~has_row);
        }
        *sum = next;
    }
    return true;
}

// Returns false, and stores nothing, if chords will not do.
OUTLINE bool G(sum_by_chords)(GLOBAL fp_stored* results, G(open_sum)* sums, u32 count,
                              GLOBAL const fp_stored* points, GLOBAL const u32* indices) {
    for (u32 k = 0; k < count; k++) {
        G(prefetch_addend)(&sums[k], 1, points, indices);
        const mask is_special = G(load_addend)(&sums[k].sum, &sums[k], 0, points, indices);
        if (any_lane(is_special & segment_has(&sums[k].rows, 1))) {
            return false;
        }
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
    mask at_infinity[OPEN_SUMS / DEGREE];
    for (u32 k = 0; k < count; k++) {
        G(point) sum;
        G(sum_segment)(&sum, &sums[k].rows, points, 2, indices);
        const mask has_no_z = F(is_zero)(&sum.z);
        at_infinity[k] = has_no_z & ~F(is_zero)(&sum.y); // and an unwritten point stays so
        sums[k].sum.x = sum.x;
        sums[k].sum.y = sum.y;
        F(set_one)(&sums[k].run);
        F(move_if)(&sums[k].run, &sum.z, ~has_no_z);
    }
    G(invert_runs)(sums, count);
    for (u32 k = 0; k < count; k++) {
        F(mul)(&sums[k].sum.x, &sums[k].sum.x, &sums[k].run);
        F(mul)(&sums[k].sum.y, &sums[k].sum.y, &sums[k].run);
        G(affine_store)(results, sums[k].item, &sums[k].sum, at_infinity[k]);
    }
}

// As G(sum), but from affine points to affine ones. Item i takes every count-th turn from the i-th,
// which are at most OPEN_SUMS / DEGREE. The `order` must go from the longest segment down.
KERNEL(G(affine_sum))(u32 count, GLOBAL fp_stored* results, GLOBAL const fp_stored* points,
                      GLOBAL const u32* indices, GLOBAL const u32* offsets, GLOBAL const u32* order,
                      u32 turns) {
    FOR_EACH_ITEM (item, count) {
        G(open_sum) sums[OPEN_SUMS / DEGREE];
        const u32 each = (turns + count - 1) / count;
        REQUIRE_BOUND(each <= OPEN_SUMS / DEGREE);
        for (u32 k = 0; k < each; k++) {
            const word turn = item + k * count;
            const word last = word_of(turns - 1); // which a lane with none left repeats
            sums[k].item = word_load(order, word_select(word_less(turn, last), turn, last));
            sums[k].rows = segment_of(offsets, sums[k].item);
            G(prefetch_addend)(&sums[k], 0, points, indices);
        }
        if (!G(sum_by_chords)(results, sums, each, points, indices)) {
            G(sum_completely)(results, sums, each, points, indices);
        }
    }
}
