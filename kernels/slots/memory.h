// A lane's slots, each of which holds an Fp. The first few are in shared memory, as many as the
// card has room for, and the rest in a scratch area of global memory.
#pragma once

#include "abi.h"
#include "field/fp2.h"

// In both memories, the lanes of a warp have each quad of limbs side by side. So one access by a
// warp moves 512 consecutive bytes, with no conflict between banks.
#define QUAD_STRIDE (WARP_LANES * 16)
#define SLOT_QUADS ((LIMBS + 3) / 4)
#define SLOT_STRIDE (SLOT_QUADS * QUAD_STRIDE)

typedef struct {
    SHARED u8* near;
    GLOBAL u8* far;
    u32 near_slots; // an even number, so that no Fp2 lies in both memories
} slots;

// Where a lane's first quad is, in a memory that has `count` slots for each lane.
INLINE u32 lane_offset(u32 lane, u32 count) {
    return lane / WARP_LANES * count * SLOT_STRIDE + lane % WARP_LANES * 16;
}

INLINE slots slots_of_lane(SHARED quad* shared_memory, GLOBAL quad* scratch, u32 near_slots) {
    const slots own = {(SHARED u8*)shared_memory + lane_offset(index_in_block(), near_slots),
                       (GLOBAL u8*)scratch + lane_offset(index_in_grid(), LANE_SLOTS), near_slots};
    return own;
}

// The quads of an Fp2 are those of c0, and then those of c1.
INLINE void fp2_set_quad(fp2* r, int index, quad value) {
    fp* part = index < SLOT_QUADS ? &r->c0 : &r->c1;
    UNROLL
    for (int i = 0; i < 4 && index % SLOT_QUADS * 4 + i < LIMBS; i++) {
        part->limbs[index % SLOT_QUADS * 4 + i] = value.limbs[i];
    }
}

INLINE quad fp2_quad(const fp2* a, int index) {
    const fp* part = index < SLOT_QUADS ? &a->c0 : &a->c1;
    quad value = {{0}};
    UNROLL
    for (int i = 0; i < 4 && index % SLOT_QUADS * 4 + i < LIMBS; i++) {
        value.limbs[i] = part->limbs[index % SLOT_QUADS * 4 + i];
    }
    return value;
}

// Declares i.
#define FOR_EACH_QUAD(in_fp2)                                                                      \
    UNROLL                                                                                         \
    for (int i = 0; i < 2 * SLOT_QUADS; i++)                                                       \
        if (i < SLOT_QUADS || (in_fp2))

// Reads c0 from a slot. In Fp2, c1 comes from the next; otherwise it stays as it is.
INLINE void slots_read(fp2* r, slots own, u32 slot, bool in_fp2) {
    const u32 offset = slot * SLOT_STRIDE;
    if (slot < own.near_slots) {
        FOR_EACH_QUAD(in_fp2) {
            fp2_set_quad(r, i, *(SHARED const quad*)(own.near + offset + i * QUAD_STRIDE));
        }
    } else {
        FOR_EACH_QUAD(in_fp2) {
            fp2_set_quad(r, i, *(GLOBAL const quad*)(own.far + offset + i * QUAD_STRIDE));
        }
    }
}

INLINE void slots_write(slots own, u32 slot, const fp2* a, bool in_fp2) {
    const u32 offset = slot * SLOT_STRIDE;
    if (slot < own.near_slots) {
        FOR_EACH_QUAD(in_fp2) {
            *(SHARED quad*)(own.near + offset + i * QUAD_STRIDE) = fp2_quad(a, i);
        }
    } else {
        FOR_EACH_QUAD(in_fp2) {
            *(GLOBAL quad*)(own.far + offset + i * QUAD_STRIDE) = fp2_quad(a, i);
        }
    }
}

INLINE fp slot_get(slots own, u32 slot) {
    fp2 value;
    slots_read(&value, own, slot, false);
    return value.c0;
}

INLINE void slot_set(slots own, u32 slot, fp element) {
    const fp2 value = {element, element};
    slots_write(own, slot, &value, false);
}

// Puts the `count` elements of an array's `row` in the slots from `first` on.
INLINE void slots_load(slots own, u32 first, u32 count, GLOBAL const fp_stored* array, u32 row) {
    NO_UNROLL
    for (u32 i = 0; i < count; i++) {
        fp element;
        fp_load(&element, array, row * count + i);
        slot_set(own, first + i, element);
    }
}

// Puts `count` slots from `first` on in an array's `row`.
INLINE void slots_store(GLOBAL fp_stored* array, u32 row, slots own, u32 first, u32 count) {
    NO_UNROLL
    for (u32 i = 0; i < count; i++) {
        const fp element = slot_get(own, first + i);
        fp_store(array, row * count + i, &element);
    }
}
