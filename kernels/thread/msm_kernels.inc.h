// A template for field/each_field.h.

// Item i writes [1] P to [each] P for P = points[indices[i]], from affine to projective.
KERNEL(G(small_multiples))(u32 count, GLOBAL fp_stored* multiples, GLOBAL const fp_stored* points,
                           GLOBAL const u32* indices, u32 each) {
    FOR_EACH_ITEM (item, count) {
        G(affine) point;
        G(point) multiple;
        G(affine_load)(&point, points, word_load(indices, item));
        G(from_affine)(&multiple, &point);
        for (u32 k = 0; k < each; k++) {
            if (k > 0) {
                G(add_any_affine)(&multiple, &multiple, &point);
            }
            G(store)(multiples, item * each + k, &multiple);
        }
    }
}

// Item i writes the affine points P and [lambda] P, for P = points[indices[i]] in the subgroup.
KERNEL(G(with_images))(u32 count, GLOBAL fp_stored* pairs, GLOBAL const fp_stored* points,
                       GLOBAL const u32* indices) {
    FOR_EACH_ITEM (item, count) {
        G(affine) point;
        G(affine_load)(&point, points, word_load(indices, item));
        const mask at_infinity = G(affine_is_infinity)(&point);
        G(affine_store)(pairs, 2 * item, &point, at_infinity);
        G(endomorphism)(&point.x, &point.x);
        G(affine_store)(pairs, 2 * item + 1, &point, at_infinity);
    }
}

// The sum of [2^(width w)] S_w over an item's `windows` points S_w, by Horner's rule. Those have
// two `coordinates` or three.
KERNEL(G(weigh_windows))(u32 count, GLOBAL fp_stored* sums, GLOBAL const fp_stored* window_sums,
                         u32 coordinates, u32 windows, u32 width) {
    FOR_EACH_ITEM (item, count) {
        G(point) sum;
        G(load_either)(&sum, window_sums, (item + 1) * windows - 1, coordinates);
        for (u32 w = windows - 1; w-- > 0;) {
            G(point) next;
            G(load_either)(&next, window_sums, item * windows + w, coordinates);
            for (u32 bit = 0; bit < width; bit++) {
                G(double)(&sum, &sum);
            }
            G(add)(&sum, &sum, &next);
        }
        G(store)(sums, item, &sum);
    }
}
