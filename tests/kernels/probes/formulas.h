// The kernels of fields.h, and more for Fp12 and for the groups.
#pragma once

#include "fields.h"

#include "group/subgroup.h"
#include "pairing/cyclotomic.h"
#include "pairing/lines.h"

OUTLINE void square_compressed(fp12* a, const fp12* neighbour, u32 times) {
    fp12 batch[3] = {*neighbour, *a, *neighbour};
    for (u32 i = 0; i < times; i++) {
        compressed_sqr(&batch[1]);
    }
    fp2_set_zero(&batch[1].c0.c0);
    fp2_set_zero(&batch[1].c1.c1);
    decompress(batch, 3);
    *a = batch[1];
}

OUTLINE void fp12_operate(fp12* a, const fp12* b, u32 operation, u32 k) {
    const line l = {b->c0.c0, b->c0.c1, b->c0.c2};
    switch (operation) {
    case TOWER_HALVES_MUL:
        fp6_mul(&a->c0, &a->c0, &b->c0);
        fp6_mul(&a->c1, &a->c1, &b->c1);
        break;
    case TOWER_HALVES_INVERT:
        fp6_invert(&a->c0, &a->c0);
        fp6_invert(&a->c1, &a->c1);
        break;
    case TOWER_SQR:
        fp12_sqr(a, a);
        break;
    case TOWER_INVERT:
        fp12_invert(a, a);
        break;
    case TOWER_CONJUGATE:
        fp12_conjugate(a, a);
        break;
    case TOWER_FROBENIUS:
        fp12_frobenius(a, a, k);
        break;
    case TOWER_MUL_BY_LINE:
        fp12_mul_by_line(a, &l);
        break;
    case TOWER_CYCLOTOMIC_SQR:
        for (u32 i = 0; i < k; i++) {
            cyclotomic_sqr(a);
        }
        break;
    case TOWER_COMPRESSED_SQR:
        square_compressed(a, b, k);
        break;
    case TOWER_POWER_U:
        cyclotomic_power_u(a, a);
        break;
    default:
        break;
    }
}

KERNEL(fp12_probe)(u32 count, GLOBAL fp_stored* results, GLOBAL const fp_stored* first,
                   GLOBAL const fp_stored* second, u32 operation, u32 k) {
    FOR_EACH_ITEM (item, count) {
        fp12 a;
        fp12 b;
        fp12_load(&a, first, item);
        fp12_load(&b, second, item);
        fp12_operate(&a, &b, operation, k);
        fp12_store(results, item, &a);
    }
}

#define TEMPLATE "../tests/kernels/probes/formulas.inc.h"
#include "field/each_field.h"

#undef MODULE_KERNELS
#define MODULE_KERNELS(X) FIELD_PROBES(X) X(fp12_probe) X(g1_probe) X(g2_probe)
