"""The constants of Fr, and of the polynomials over it that Ethereum's blobs and cells hold."""

from __future__ import annotations

from .c_source import Header, split
from .curve import Curve, require

FR_DIGIT_BITS = 29

#: EIP-7594: an extended blob has 2^7 cells of 2^6 values, and 7 generates Fr's units.
CELL_INDEX_BITS, CELL_VALUE_BITS, GENERATOR = 7, 6, 7


def domain_point(curve: Curve, index: int) -> int:
    """Where value `index` of an extended blob is taken: roots of unity, in bit-reversed order."""
    bits = CELL_INDEX_BITS + CELL_VALUE_BITS
    require((curve.r - 1) % 2**bits == 0, "Fr has too few roots of unity for blobs")
    return pow(GENERATOR, (curve.r - 1 >> bits) * int(f"{index:0{bits}b}"[::-1], 2), curve.r)


def scalar_constants(header: Header) -> None:
    curve, r = header.curve, header.curve.r
    digits = -(-(r.bit_length() + 2) // FR_DIGIT_BITS)
    radix = 2 ** (FR_DIGIT_BITS * digits)
    require(digits < 16, "a column of a product in Fr would not fit 63 bits")
    require(curve.scalar_bytes % 4 == 0, "scalars are read a word at a time")
    header.define(
        FR_DIGIT_BITS=FR_DIGIT_BITS,
        FR_DIGITS=digits,
        FR_MONTGOMERY_FACTOR=f"{-pow(r, -1, 2**FR_DIGIT_BITS) % 2**FR_DIGIT_BITS}U",
    )

    def table(name: str, *values: int) -> None:
        header.table("u32", name, [d for x in values for d in split(x, FR_DIGIT_BITS, digits)])

    table("FR_MODULUS", r)
    table("FR_MODULUS_MINUS_TWO", r - 2)
    table("FR_INTEGER_ONE", 1)
    table("FR_ONE", radix % r)
    table("FR_R_SQUARED", radix**2 % r)
    table("FR_LAMBDA_R_SQUARED", curve.eigenvalue * radix**2 % r)
    if curve.kzg_setup:
        values = 2**CELL_VALUE_BITS
        inverses = {
            "FR_CELL_SCALE": [values],
            "FR_TWIDDLES": [domain_point(curve, i) for i in range(0, values, 2)],
            "FR_CELL_FACTORS": [domain_point(curve, values << b) for b in range(CELL_INDEX_BITS)],
        }
        for name, numbers in inverses.items():
            table(name, *(pow(x, -1, r) * radix % r for x in numbers))
