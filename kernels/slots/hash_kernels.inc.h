// A template for field/each_field.h.

// For rows of `width` bytes that start with Zcash's x, leaves in each affine point's y a root of
// x^3 + b, or of Z times that. G(decode_rows) tests it, and does the rest.
SLOT_KERNEL(G(find_roots))(u32 count, GLOBAL fp_stored* points, GLOBAL const u8* bytes, u32 width,
                           SLOT_PARAMETERS) {
    FOR_EACH_TURN(own, item, count) {
        NO_UNROLL
        for (u32 i = 0; i < DEGREE; i++) {
            slot_read_bytes(own, K(ROOT).common + DEGREE - 1 - i,
                            &bytes[item * width + i * FIELD_BYTES]);
        }
        run_program(own, &K(ROOT), 0);
        slots_store(points, 2 * item + 1, own, K(ROOT).common, DEGREE);
    }
}

// As in thread/hash_kernels.inc.h.
SLOT_KERNEL(G(map_rows))(u32 count, GLOBAL fp_stored* points, GLOBAL const u32* uniform,
                         SLOT_PARAMETERS) {
    FOR_EACH_TURN(own, item, count) {
        bool is_written = false;
        NO_UNROLL
        for (u32 i = 0; i < 4 * DEGREE; i++) { // two elements' coefficients, in halves
            const u32 slot =
                frame_slot(&K(MAP), i / (2 * DEGREE)) + i % 2 * DEGREE + i / 2 % DEGREE;
            is_written |= slot_read_words(own, slot, &uniform[8 * (4 * DEGREE * item + i)]);
        }
        run_program(own, &K(MAP), 2);
        if (is_written) {
            slots_store(points, item, own, K(MAP).common, 3 * DEGREE);
        }
    }
}
