// What a lane gives to a hash function.
#pragma once

#include "field/words.h"

// A text in three parts: `zeros` zero bytes, a body of each lane's own, and a suffix that all
// share. It must be shorter than 2^31 bytes. Both arrays must have a byte, even for an empty part.
typedef struct {
    u32 zeros;
    GLOBAL const u8* bodies;
    word body_start;
    word body_length;
    GLOBAL const u8* suffix;
    u32 suffix_length;
} hash_text;

INLINE word text_length(const hash_text* text) {
    return text->body_length + (text->zeros + text->suffix_length);
}

// The text is followed by the byte `end`, and then by zeros.
INLINE word text_byte(const hash_text* text, u32 position, u32 end) {
    // A position before a part wraps around, and so lies past the part's end.
    const word in_body = word_of(position - text->zeros);
    const word in_suffix = in_body - text->body_length;
    const mask body = word_less(in_body, text->body_length);
    const mask suffix = word_less(in_suffix, word_of(text->suffix_length));
    return (word_load_byte(text->bodies, (text->body_start + in_body) & body) & body) |
           (word_load_byte(text->suffix, in_suffix & suffix) & suffix) |
           (word_equal(in_suffix, word_of(text->suffix_length)) & end);
}
