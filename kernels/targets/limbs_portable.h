// Carry chains in plain C. A carry or borrow is a limb of all ones, or zero.
#pragma once

#if LIMB_BITS == 64
typedef unsigned __int128 double_limb;
#else
typedef u64 double_limb;
#endif

// sum += b + carry. Returns the carry out.
INLINE limb limbs_add(limb* sum, const limb* b, limb carry) {
    carry &= 1;
    UNROLL
    for (int i = 0; i < LIMBS; i++) {
        const double_limb column = (double_limb)sum[i] + b[i] + carry;
        sum[i] = (limb)column;
        carry = (limb)(column >> LIMB_BITS);
    }
    return 0 - carry;
}

// difference -= b + borrow. Returns the borrow out.
INLINE limb limbs_sub(limb* difference, const limb* b, limb borrow) {
    UNROLL
    for (int i = 0; i < LIMBS; i++) {
        const double_limb column = (double_limb)difference[i] - b[i] - (borrow & 1);
        difference[i] = (limb)column;
        borrow = (limb)(column >> LIMB_BITS);
    }
    return borrow;
}

// r = b if `flag` is all ones; r stays if it is zero.
INLINE void limbs_move_if(limb* r, const limb* b, limb flag) {
    UNROLL
    for (int i = 0; i < LIMBS; i++) {
        r[i] ^= (r[i] ^ b[i]) & flag;
    }
}

// sum += a * factor. Returns the limb that overflows.
INLINE limb limbs_add_row(limb* sum, const limb* a, limb factor) {
    limb carry = 0;
    UNROLL
    for (int i = 0; i < LIMBS; i++) {
        const double_limb column = (double_limb)a[i] * factor + sum[i] + carry;
        sum[i] = (limb)column;
        carry = (limb)(column >> LIMB_BITS);
    }
    return carry;
}

// r = a * factor. Returns the limb that overflows.
INLINE limb limbs_set_row(limb* r, const limb* a, limb factor) {
    UNROLL
    for (int i = 0; i < LIMBS; i++) {
        r[i] = 0;
    }
    return limbs_add_row(r, a, factor);
}
