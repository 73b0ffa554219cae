// Kernels of the batch check: randomizers, the sums that they weigh, and tests of those sums.
#pragma once

#include "group/randomizer.h"
#include "group/subgroup.h"
#include "thread/segment.h"

// Each row's secret bits, for the host to sort rows into buckets by.
KERNEL(randomizer_bits)(u32 count, GLOBAL u32* words, randomizer_seed seed, u32 security_bits) {
    FOR_EACH_ITEM (item, count) {
        word bits[8];
        draw_randomizer(bits, &seed, item);
        for (u32 i = 0; i < security_bits / 32; i++) {
            word_store(words, item * (security_bits / 32) + i, bits[i]);
        }
    }
}

#define TEMPLATE "thread/batch_kernels.inc.h"
#include "field/each_field.h"

#define BATCH_POINT_KERNELS(X, group)                                                              \
    X(group##_randomized_sum) X(group##_weigh_bit_sums) X(group##_check_subgroup)
#define BATCH_KERNELS(X)                                                                           \
    X(randomizer_bits)                                                                             \
    BATCH_POINT_KERNELS(X, g1) BATCH_POINT_KERNELS(X, g2)
