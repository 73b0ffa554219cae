"""GT values in the byte layouts of other libraries."""

from ._columns import ByteArray, Column, as_column
from ._engine import Engine

__all__ = ["convert"]

# Where each of a library's twelve coefficients stands in ours, and 1 if it is big-endian or -1
# if it is little-endian. Ours are the Fp2 pairs of w^0, w^2, w^4, w^1, w^3, w^5.
_LAYOUTS = {
    "blst": ([0, 1, 6, 7, 2, 3, 8, 9, 4, 5, 10, 11], 1),
    "gnark": (list(reversed(range(12))), 1),
    "arkworks": (list(range(12)), -1),
}


def convert(values: Column, curve: str, to: str) -> ByteArray:
    """Rewrites a column of GT values as the library `to` serialises them.

    "blst" is the layout of `blst_bendian_from_fp12`, "gnark" that of gnark-crypto's `GT.Bytes`,
    and "arkworks" that of `CanonicalSerialize`. Only the order of the bytes changes.
    """
    if to not in _LAYOUTS:
        raise ValueError(f"unknown layout {to!r}: choose from {', '.join(_LAYOUTS)}")
    order, direction = _LAYOUTS[to]
    width = Engine(curve, device="cpu", threads=1).field_bytes
    rows = as_column("values", values).copy(12 * width)
    coefficients = rows.reshape(len(rows), 12, width)[:, :, ::direction]
    return coefficients.take(order, axis=1).reshape(rows.shape)
