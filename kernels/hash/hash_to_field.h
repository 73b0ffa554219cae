// From uniform bytes to field elements, as in RFC 9380.
#pragma once

#include "field/fp2.h"

// hash_to_field (section 5.2) for one element: number `index` of UNIFORM_WORDS words, modulo p.
OUTLINE void fp_from_uniform(fp* r, GLOBAL const u32* uniform, word index) {
    fp halves[2];
    for (u32 part = 0; part < 2; part++) {
        word words[FIELD_WORDS];
        for (u32 i = 0; i < FIELD_WORDS; i++) {
            const word end = UNIFORM_WORDS * index + UNIFORM_WORDS / 2 * (part + 1);
            words[i] = i < UNIFORM_WORDS / 2 ? word_load(uniform, end - 1 - i) : word_of(0);
        }
        fp_from_words(&halves[part], words);
    }
    fp_mul_constant(r, &halves[0], &UNIFORM_HALF_RADIX);
    fp_add(r, r, &halves[1]);
}

INLINE void fp2_from_uniform(fp2* r, GLOBAL const u32* uniform, word index) {
    fp_from_uniform(&r->c0, uniform, 2 * index);
    fp_from_uniform(&r->c1, uniform, 2 * index + 1);
}
