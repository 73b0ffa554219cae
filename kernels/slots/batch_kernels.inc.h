// A template for field/each_field.h.

// Puts an affine point's table in a frame.
INLINE void G(fill_frame)(slots own, u32 frame, GLOBAL const fp_stored* points, u32 point) {
    slots_load(own, frame_slot(&K(MULTIPLES), frame), 2 * DEGREE, points, point);
    slots_set(own, frame_slot(&K(MULTIPLES), frame) + ROW_Z * DEGREE, &FIELD_ONE, DEGREE);
    run_routine(own, K(MULTIPLES_TABLES), frame_slot(&K(MULTIPLES), frame));
}

// Leaves the sum of the frames' multiples in the first slots. They share their doublings.
INLINE void G(sum_frames)(slots own, u32 frames, u32 security_bits) {
    slots_set(own, ROW_X * DEGREE, &FIELD_ZERO, DEGREE);
    slots_set(own, ROW_Y * DEGREE, &FIELD_ONE, DEGREE);
    slots_set(own, ROW_Z * DEGREE, &FIELD_ZERO, DEGREE);
    NO_UNROLL
    for (u32 place = 0; place <= security_bits / 4; place++) {
        NO_UNROLL
        for (u32 bit = 0; place > 0 && bit < 2; bit++) {
            run_routine(own, K(MULTIPLES_DOUBLE), 0);
        }
        NO_UNROLL
        for (u32 j = 0; j < frames; j++) {
            const u32 digit = slot_digit(own, K(MULTIPLES).common + j, place);
            if (digit != 0) {
                slots_look_up(own, 3 * DEGREE, frame_slot(&K(MULTIPLES), j), digit, DEGREE);
                run_routine(own, K(MULTIPLES_ADD), 0);
            }
        }
    }
}

// As in thread/batch_kernels.inc.h.
SLOT_KERNEL(G(randomized_sum))(u32 count, GLOBAL fp_stored* sums, GLOBAL const fp_stored* points,
                               GLOBAL const u32* addends, GLOBAL const u32* offsets,
                               GLOBAL const u32* order, randomizer_seed seed, u32 security_bits,
                               SLOT_PARAMETERS) {
    FOR_EACH_TURN(own, turn, count) {
        const u32 item = order[turn];
        bool is_written = offsets[item + 1] - offsets[item] <= MOST_ADDENDS;
        u32 frames = 0;
        NO_UNROLL
        for (u32 i = offsets[item]; is_written && i < offsets[item + 1]; i++) {
            const u32 point = addends[2 * i];
            is_written = !row_has_mark(points, point, 2 * DEGREE, &FIELD_ZERO);
            if (!row_has_mark(points, point, 2 * DEGREE, &FIELD_ONE)) {
                slot_draw_digits(own, K(MULTIPLES).common + frames, &seed, addends[2 * i + 1],
                                 security_bits);
                G(fill_frame)(own, frames++, points, point);
            }
        }
        G(sum_frames)(own, frames, security_bits);
        if (is_written) {
            slots_store(sums, item, own, 0, 3 * DEGREE);
        }
    }
}
