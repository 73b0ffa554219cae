// A template for field/each_field.h.

// r = 1 in the given lanes, and 0 in the rest.
OUTLINE void F(from_mask)(FIELD* r, mask lanes) {
    FIELD one;
    F(set_one)(&one);
    F(set_zero)(r);
    F(move_if)(r, &one, lanes);
}

// a = a + (k - 1) a, and b = b - (k - 1) b, one term at a time.
OUTLINE void F(accumulate)(FIELD* a, FIELD* b, u32 k) {
    const FIELD a_term = *a;
    const FIELD b_term = *b;
    NO_UNROLL
    for (u32 i = 1; i < k; i++) {
        F(add)(a, a, &a_term);
        F(sub)(b, b, &b_term);
    }
}

#if DEGREE == 1
#define WIDE(name) fp_##name##_inline
#else
#define WIDE(name) fp2_##name
#endif

OUTLINE void F(accumulate_wide)(FIELD* a, const FIELD* b, u32 k, bool subtract) {
    F(wide) sum;
    FIELD factor = *a;
    if (subtract) {
        F(neg)(&factor, b);
    }
    WIDE(mul_wide)(&sum, a, b);
    NO_UNROLL
    for (u32 i = 1; i < k; i++) {
        WIDE(add_product)(&sum, &sum, &factor, b);
    }
    WIDE(reduce)(a, &sum);
}
#undef WIDE

// The result replaces a, since every function must allow that.
OUTLINE void F(operate)(FIELD* a, FIELD* b, u32 operation, u32 k) {
    if (operation >= FIELD_LAZY_STORE && operation <= FIELD_LAZY_ZERO) {
        F(accumulate)(a, b, k);
    }
    switch (operation) {
    case FIELD_ADD:
        F(add)(a, a, b);
        break;
    case FIELD_SUB:
        F(sub)(a, a, b);
        break;
    case FIELD_NEG:
        F(neg)(a, a);
        break;
    case FIELD_SCALE:
        F(scale)(a, a, k);
        break;
    case FIELD_MUL:
    case FIELD_LAZY_MUL:
        F(mul)(a, a, b);
        break;
    case FIELD_SQR:
        F(sqr)(a, a);
        break;
    case FIELD_INVERT:
        F(invert)(a, a);
        break;
    case FIELD_EQUAL:
        F(from_mask)(a, F(equal)(a, b));
        break;
    case FIELD_DIFFERENCE_OF_PRODUCTS:
        F(difference_of_products)(a, a, b, b, b);
        break;
    case FIELD_SQUARE_MINUS_THREE_SQUARES:
        F(square_minus_three_squares)(a, a, b);
        break;
    case FIELD_WIDE_SUM:
        F(accumulate_wide)(a, b, k, false);
        break;
    case FIELD_WIDE_DIFFERENCE:
        F(accumulate_wide)(a, b, k, true);
        break;
    case FIELD_LAZY_STORE:
        *a = *b;
        break;
    case FIELD_LAZY_SQR:
        F(sqr)(a, b);
        break;
    case FIELD_LAZY_ZERO:
        F(from_mask)(a, F(is_zero)(b));
        break;
#if HAS_ZCASH_ENCODING
    case FIELD_SQRT_RATIO:
        F(sqrt_ratio)(a, a, b);
        break;
    case FIELD_RATIO_IS_SQUARE:
        F(from_mask)(a, F(sqrt_ratio)(a, a, b));
        break;
    case FIELD_IS_ODD:
        F(from_mask)(a, F(is_odd)(a));
        break;
    case FIELD_IS_LARGER:
        F(from_mask)(a, F(is_larger)(a));
        break;
#endif
    default:
        break;
    }
}

KERNEL(F(probe))(u32 count, GLOBAL fp_stored* results, GLOBAL const fp_stored* first,
                 GLOBAL const fp_stored* second, u32 operation, u32 k) {
    FOR_EACH_ITEM (item, count) {
        FIELD a;
        FIELD b;
        F(load)(&a, first, item);
        F(load)(&b, second, item);
        F(operate)(&a, &b, operation, k);
        F(store)(results, item, &a);
    }
}
