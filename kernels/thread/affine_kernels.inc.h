// A template for field/each_field.h.

// Loads the pairs of a bundle's segments: points of G that move, and points of the other group.
//
// A pair that is absent, or has a point at infinity, moves the generator and has zeros for ratios.
// So does one whose fixed point has x = 0: that has order 3, and pairs to one.
OUTLINE void G(load_affine_loops)(G(affine_loops)* loops, const segment* bundle,
                                  GLOBAL const u32* offsets, GLOBAL const fp_stored* moving,
                                  GLOBAL const fp_stored* fixed) {
    G(affine) generator;
    F(constant)(&generator.x, K(GENERATOR));
    F(constant)(&generator.y, K(GENERATOR) + DEGREE);
    loops->count = 0;
    loops->products = bundle->longest;
    loops->spoiled = mask_of(false);
    for (u32 k = 0; k < bundle->longest; k++) {
        const segment rows = segment_of(offsets, segment_row(bundle, k));
        OTHER(affine) points[SEGMENT_LIMIT];
        OTHER(ratios) * ratios[SEGMENT_LIMIT];
        mask active[SEGMENT_LIMIT];
        for (u32 j = 0; j < rows.longest; j++) {
            G(affine_pair)* pair = &loops->pairs[loops->count++];
            G(affine_load)(&pair->t, moving, segment_row(&rows, j));
            OTHER(affine_load)(&points[j], fixed, segment_row(&rows, j));
            loops->spoiled |= segment_has(&rows, j) & (G(affine_is_unwritten)(&pair->t) |
                                                       OTHER(affine_is_unwritten)(&points[j]));
            active[j] = segment_has(&rows, j) & ~G(affine_is_infinity)(&pair->t) &
                        ~OTHER(has_zero_coordinate)(&points[j]);
            F(move_if)(&pair->t.x, &generator.x, ~active[j]);
            F(move_if)(&pair->t.y, &generator.y, ~active[j]);
            pair->product = k;
            ratios[j] = &pair->at;
        }
        if (rows.longest > 0) {
            OTHER(find_ratios)(ratios, points, active, rows.longest);
        }
    }
}
