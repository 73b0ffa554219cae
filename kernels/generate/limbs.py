"""The constants that only one kind of limb needs, and the width of a curve's narrow limbs."""

from __future__ import annotations

from .c_source import Header, split
from .curve import Curve, require

#: The most products in a wide sum: twice what a product in Fp12 needs.
WIDE_TERMS = 24


def narrow_bits(curve: Curve) -> int:
    """The fewest limbs, and then the narrowest, whose columns fit 64 signed bits.

    A factor's limbs lie within half their radix of zero. A reduction adds three products' worth.
    """
    fitting = [
        bits
        for bits in range(24, 30)
        if (WIDE_TERMS + 4) * curve.limbs(bits) << 2 * (bits - 1) < 2**63
    ]
    return min(fitting, key=curve.limbs)


def limb_constants(header: Header) -> None:
    header.define(WIDE_TERMS=WIDE_TERMS)
    if header.limb_bits < 32:
        _narrow(header)
    elif header.limb_bits == 32:
        header.integer("TWICE_MODULUS", 2 * header.curve.p)
    elif header.limb_bits == 64:
        _scalar(header)


def _narrow(header: Header) -> None:
    """For targets/cpu/fp_narrow.h."""
    p, bits, count = header.curve.p, header.limb_bits, header.limbs
    require(4 * count <= header.curve.stored_bytes, "the narrow limbs do not fit an element's room")
    half = 1 << bits - 1
    least_factor = (half - pow(p, -1, 2 * half)) % (2 * half) - half  # times p, it ends in -1
    folded = (least_factor * p + 1) >> bits
    halves = sum(half << bits * i for i in range(count))
    limbs = [limb - half for limb in split(folded + halves, bits, count)]
    header.table("i32", "FOLDED_MODULUS", limbs)

    # The quotient of up to 1,000 p is then off by less than a quarter.
    top = p >> bits * (count - 1)
    require(2**9 <= top < 2**20, "the top limb of p is too short or too long to estimate quotients")
    header.define(TOP_LIMB_RECIPROCAL=(1 << 32 + bits * (count - 1)) // p)


def _scalar(header: Header) -> None:
    """For targets/cpu/fp_scalar.h."""
    p, unit = header.curve.p, 1 << header.curve.bits - 1
    require(5 * p <= header.radix, "the limbs have no room for a factor of 4p")
    require(unit >= header.radix >> 64, "the top bit of p is not in the top limb")
    reach = (WIDE_TERMS * 16 * p * p // header.radix + 4 * p) // unit + 1
    multiples = [k * unit // p * p % header.radix for k in range(-reach, reach + 1)]
    header.define(MULTIPLES_REACH=reach)
    header.table("fp_stored", "MULTIPLES", [header.stored(multiple) for multiple in multiples])
    header.integer("FOUR_TIMES_MODULUS", 4 * p)
