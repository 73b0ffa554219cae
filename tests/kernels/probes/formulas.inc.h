// A template for field/each_field.h.

OUTLINE void G(operate)(G(point)* a, const G(point)* b, u32 operation) {
    const G(affine) affine = {b->x, b->y};
    switch (operation) {
    case POINT_DOUBLE:
        G(double)(a, a);
        break;
    case POINT_SUB:
        G(sub)(a, a, b);
        break;
    case POINT_ADD_AFFINE:
        G(add_affine)(a, a, &affine);
        break;
    case POINT_MUL_BY_U:
        G(mul_by_u)(a, a);
        break;
    case POINT_ENDOMORPHISM:
        G(endomorphism)(&a->x, &a->x);
        break;
#if DEGREE == 2
    case POINT_PSI:
        g2_psi(a, a);
        break;
#endif
    case POINT_EQUAL:
        F(from_mask)(&a->x, G(equal)(a, b));
        break;
    case POINT_IN_SUBGROUP:
        F(from_mask)(&a->x, G(in_subgroup)(a));
        break;
    default:
        break;
    }
}

// On projective points. No operation takes a number.
KERNEL(G(probe))(u32 count, GLOBAL fp_stored* results, GLOBAL const fp_stored* first,
                 GLOBAL const fp_stored* second, u32 operation, u32 k) {
    (void)k;
    FOR_EACH_ITEM (item, count) {
        G(point) a;
        G(point) b;
        G(load)(&a, first, item);
        G(load)(&b, second, item);
        G(operate)(&a, &b, operation);
        G(store)(results, item, &a);
    }
}
