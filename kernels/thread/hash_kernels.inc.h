// A template for field/each_field.h.

// Expanded messages to projective points of the curve. A row of zeros was never written, so its
// point is unwritten too.
KERNEL(G(map_rows))(u32 count, GLOBAL fp_stored* points, GLOBAL const u32* uniform) {
    FOR_EACH_ITEM (item, count) {
        G(point) point;
        G(from_uniform)(&point, uniform, item);
        word any_bits = word_of(0);
        for (u32 i = 0; i < 2 * UNIFORM_WORDS * DEGREE; i++) {
            any_bits |= word_load(uniform, 2 * UNIFORM_WORDS * DEGREE * item + i);
        }
        G(set_unwritten_if)(&point, word_is_zero(any_bits));
        G(store)(points, item, &point);
    }
}

// From points of the curve, of two `coordinates` or three, to projective points of the subgroup.
KERNEL(G(clear_cofactors))(u32 count, GLOBAL fp_stored* cleared, GLOBAL const fp_stored* points,
                           u32 coordinates) {
    FOR_EACH_ITEM (item, count) {
        G(point) point;
        G(load_either)(&point, points, item, coordinates);
        G(clear_cofactor)(&point);
        G(store)(cleared, item, &point);
    }
}
