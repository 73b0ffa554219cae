// Helpers on the words and masks that a target supplies.
#pragma once

INLINE word word_select(mask lanes, word if_set, word if_clear) {
    return (if_set & lanes) | (if_clear & ~lanes);
}

INLINE mask word_is_zero(word a) {
    return word_equal(a, word_of(0));
}

// The lanes in which bit `position` of a is set.
INLINE mask word_bit(word a, u32 position) {
    return word_of(0) - ((a >> position) & 1);
}
