// A template for field/each_field.h.

// Expanded messages to projective points, in the subgroup unless they keep their cofactor. A row of
// zeros was never written, so its point is unwritten too.
KERNEL(G(map_rows))(u32 count, GLOBAL fp_stored* points, GLOBAL const u32* uniform,
                    u32 keep_cofactor) {
    FOR_EACH_ITEM (item, count) {
        G(point) point;
        G(from_uniform)(&point, uniform, item);
        if (keep_cofactor == 0) {
            G(clear_cofactor)(&point);
        }
        word any_bits = word_of(0);
        for (u32 i = 0; i < 32 * DEGREE; i++) {
            any_bits |= word_load(uniform, 32 * DEGREE * item + i);
        }
        G(set_unwritten_if)(&point, word_is_zero(any_bits));
        G(store)(points, item, &point);
    }
}
