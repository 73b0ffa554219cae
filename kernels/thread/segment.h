// Ragged work. Item i owns the rows [offsets[i], offsets[i + 1]): at most SEGMENT_LIMIT of them.
// Lanes step through their rows together, for as long as any has one left. So kernels whose
// segments differ widely take them in an `order` that puts those of one size side by side.
#pragma once

#include "abi.h"
#include "field/words.h"

typedef struct {
    word first;
    word size;
    u32 longest; // of all the lanes' sizes
} segment;

// The lanes that have a j-th row.
INLINE mask segment_has(const segment* rows, u32 j) {
    return word_less(word_of(j), rows->size);
}

// The j-th row. A lane that has none gets its first again, or row 0 if its segment is empty.
INLINE word segment_row(const segment* rows, u32 j) {
    return (rows->first & segment_has(rows, 0)) + (segment_has(rows, j) & j);
}

// For a kernel with a limit of its own.
INLINE segment segment_within(GLOBAL const u32* offsets, word item, u32 limit) {
    segment rows;
    rows.first = word_load(offsets, item);
    rows.size = word_load(offsets, item + 1) - rows.first;
    rows.longest = 0;
    while (rows.longest < limit && any_lane(segment_has(&rows, rows.longest))) {
        rows.longest++;
    }
    REQUIRE_BOUND(!any_lane(segment_has(&rows, limit)));
    return rows;
}

INLINE segment segment_of(GLOBAL const u32* offsets, word item) {
    return segment_within(offsets, item, SEGMENT_LIMIT);
}
