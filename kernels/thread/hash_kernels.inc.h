// A template for field/each_field.h.

// Expanded messages to projective points in the subgroup.
KERNEL(G(map_rows))(u32 count, GLOBAL fp_stored* points, GLOBAL const u32* uniform) {
    FOR_EACH_ITEM (item, count) {
        G(point) point;
        G(from_uniform)(&point, uniform, item);
        G(store)(points, item, &point);
    }
}
