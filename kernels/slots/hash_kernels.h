// The slot machine's kernels that take square roots.
#pragma once

#include "slots/machine.h"

// Puts the big-endian integer at `bytes` in a slot, without the bits where Zcash's flags go. If it
// is still too large, its row is refused whatever comes of it.
INLINE void slot_read_bytes(slots own, u32 slot, GLOBAL const u8* bytes) {
    limb limbs[LIMBS] = {0};
    UNROLL
    for (int i = 0; i < FIELD_BYTES; i++) {
        const u32 byte = bytes[FIELD_BYTES - 1 - i] & (i == FIELD_BYTES - 1 ? ~ALL_FLAGS : ~0U);
        limbs[i / 4] |= byte << (8 * (i % 4));
    }
    fp integer;
    fp_finish_sum(&integer, limbs);
    slot_set(own, slot, integer);
}

// The same for eight words, highest first. Returns whether any bit is set.
INLINE bool slot_read_words(slots own, u32 slot, GLOBAL const u32* words) {
    fp integer = {{0}};
    UNROLL
    for (int i = 0; i < 8; i++) {
        integer.limbs[i] = words[7 - i];
    }
    slot_set(own, slot, integer);
    return !fp_is_zero_inline(&integer);
}

#define TEMPLATE "slots/hash_kernels.inc.h"
#include "field/each_field.h"
