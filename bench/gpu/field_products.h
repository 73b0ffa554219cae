// A module for benchmarks alone: Montgomery products in registers, and nothing else.
#pragma once

#include "field/fp.h"

// Raises each integer below p, of FIELD_WORDS words, to the power 1 + products. The loop is what
// the static report counts, and what a GPU's ceiling is measured with.
KERNEL(chain)(u32 count, GLOBAL u32* powers, GLOBAL const u32* integers, u32 products) {
    FOR_EACH_ITEM (item, count) {
        fp in_memory;
        fp_from_words(&in_memory, &integers[item * FIELD_WORDS]);
        const fp base = in_memory;
        fp power = base;
        NO_UNROLL
        for (u32 i = 0; i < products; i++) {
            fp_mul_inline(&power, &power, &base);
        }
        in_memory = power;
        fp_to_words(&powers[item * FIELD_WORDS], &in_memory);
    }
}
