// A template for field/each_field.h.

INLINE u32 G(width)(u32 format) {
    return (format & FORMAT_COMPRESSED ? 1 : 2) * F(width)(format);
}

// Reads row `row` of `bytes`, and returns its status. r is a point only where that is
// STATUS_VALID; infinity, properly encoded, is STATUS_INFINITY.
//
// Unless it is null, `given_root` spares a compressed row its square root. It is not trusted: its
// square must be x^3 + b, or else Z times that, which proves that there is no point.
OUTLINE word G(decode)(G(affine)* r, GLOBAL const u8* bytes, word row, u32 format,
                       bool check_subgroup, const FIELD* given_root) {
    const word start = row * G(width)(format);
    const u32 flag_bits = format & FORMAT_FLAGGED ? ALL_FLAGS : 0;
    const word flags = word_load_byte(bytes, start) & flag_bits;
    const mask compressed = format & FORMAT_EITHER ? ~word_is_zero(flags & FLAG_COMPRESSED)
                                                   : mask_of(format & FORMAT_COMPRESSED);

    mask well_formed = F(read)(&r->x, bytes, start, format, flag_bits);
    F(set_zero)(&r->y);
    if (!(format & FORMAT_COMPRESSED)) {
        well_formed &= F(read)(&r->y, bytes, start + F(width)(format), format, 0);
    }

    mask infinity = F(is_zero)(&r->x) & F(is_zero)(&r->y);
    if (format & FORMAT_FLAGGED) {
        // Infinity has its own flag and no other bit. Only a compressed point has a sign.
        const word form = compressed & FLAG_COMPRESSED;
        const word sign = compressed & FLAG_LARGER_Y;
        infinity &= word_equal(flags, form | FLAG_INFINITY);
        well_formed &= infinity | word_equal(flags & ~sign, form);
    }

    FIELD expected;
    FIELD t;
    G(curve_equation)(&expected, &r->x);
    mask is_lost = mask_of(false);
#if HAS_ZCASH_ENCODING
    if (any_lane(compressed)) {
        const mask want_larger = ~word_is_zero(flags & FLAG_LARGER_Y);
        FIELD root;
        if (given_root) {
            F(sqr)(&root, given_root);
            F(mul_constant)(&t, &expected, K(MAP_Z));
            is_lost = compressed & ~F(equal)(&root, &expected) & ~F(equal)(&root, &t);
            root = *given_root;
        } else {
            F(set_one)(&t);
            F(sqrt_ratio)(&root, &expected, &t); // whether it is a root is checked below
        }
        F(neg)(&t, &root);
        F(move_if)(&root, &t, F(is_larger)(&root) ^ want_larger);
        F(move_if)(&r->y, &root, compressed);
    }
#else
    (void)given_root;
#endif
    F(sqr)(&t, &r->y);
    const mask on_curve = F(equal)(&t, &expected);

    word status = word_of(STATUS_VALID);
    if (check_subgroup) {
        G(point) point;
        G(from_affine)(&point, r);
        status = word_select(G(in_subgroup)(&point), status, word_of(STATUS_NOT_IN_SUBGROUP));
    }
    status = word_select(on_curve, status, word_of(STATUS_NOT_ON_CURVE));
    status = word_select(is_lost, word_of(STATUS_UNWRITTEN), status);
    status = word_select(infinity, word_of(STATUS_INFINITY), status);
    return word_select(well_formed, status, word_of(STATUS_BAD_ENCODING));
}

// Writes a as row `row` of `bytes`.
OUTLINE void G(encode)(GLOBAL u8* bytes, word row, const G(affine)* a, u32 format) {
    const word start = row * G(width)(format);
    const mask infinity = G(affine_is_infinity)(a);
    FIELD x;
    F(set_zero)(&x);
    F(move_if)(&x, &a->x, ~infinity);

    word flags = word_of(0);
#if HAS_ZCASH_ENCODING
    if (format & FORMAT_FLAGGED) {
        flags |= infinity & FLAG_INFINITY;
    }
    if (format & FORMAT_COMPRESSED) {
        flags |= (F(is_larger)(&a->y) & FLAG_LARGER_Y) | FLAG_COMPRESSED;
    }
#endif
    F(write)(bytes, start, &x, format, flags);
    if (!(format & FORMAT_COMPRESSED)) {
        F(write)(bytes, start + F(width)(format), &a->y, format, word_of(0));
    }
}
