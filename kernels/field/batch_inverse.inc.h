// A template for field/each_field.h.

// Inverts values[0, count) in place by Montgomery's trick, with as many elements of scratch.
//
// One zero would zero every inverse. So a zero counts as one, and was_zero tells the caller.
INLINE void F(invert_many)(FIELD* values, mask* was_zero, FIELD* products_before, u32 count) {
    FIELD one;
    F(set_one)(&one);

    FIELD running = one;
    for (u32 i = 0; i < count; i++) {
        was_zero[i] = F(is_zero)(&values[i]);
        F(move_if)(&values[i], &one, was_zero[i]);
        products_before[i] = running;
        F(mul)(&running, &running, &values[i]);
    }

    F(invert)(&running, &running);
    for (u32 i = count; i-- > 0;) {
        FIELD inverse;
        F(mul)(&inverse, &running, &products_before[i]);
        F(mul)(&running, &running, &values[i]);
        values[i] = inverse;
    }
}

// The same for 0 < count <= SEGMENT_LIMIT.
OUTLINE void F(invert_batch)(FIELD* values, mask* was_zero, u32 count) {
    FIELD scratch[SEGMENT_LIMIT];
    F(invert_many)(values, was_zero, scratch, count);
}
