// What a CPU can learn of elements in memory without loading them. Each lane has `count` of them,
// from its `index` on.
#pragma once

#ifdef LANES
#define FOR_EACH_LANE(lane)                                                                        \
    for (int lane = 0; lane < LANES; lane++) // NOLINT(bugprone-macro-parentheses)
#define IN_LANE(a, lane) (a)[lane]
#define LOCKSTEP_LANES LANES
#else
#define FOR_EACH_LANE(lane)
#define IN_LANE(a, lane) (a)
#define LOCKSTEP_LANES 1
#endif

INLINE void word_prefetch(const u32* array, word index) {
    FOR_EACH_LANE(lane) {
        __builtin_prefetch(&array[IN_LANE(index, lane)]);
    }
}

INLINE void stored_prefetch(const fp_stored* array, word index, u32 count) {
    FOR_EACH_LANE(lane) {
        const u8* first = (const u8*)&array[IN_LANE(index, lane)];
        UNROLL
        for (size_t offset = 0; offset < count * sizeof(fp_stored); offset += 64) {
            __builtin_prefetch(first + offset);
        }
        __builtin_prefetch(first + count * sizeof(fp_stored) - 1);
    }
}

// A stored element is below p, so zero has one form.
INLINE mask stored_are_zero(const fp_stored* array, word index, u32 count) {
    mask are_zero = mask_of(false);
    FOR_EACH_LANE(lane) {
        limb any = 0;
        for (u32 i = 0; any == 0 && i < count * LIMBS; i++) {
            any = array[IN_LANE(index, lane) + i / LIMBS].limbs[i % LIMBS];
        }
        IN_LANE(are_zero, lane) = 0U - (any == 0);
    }
    return are_zero;
}
