"""The lattice that splits a scalar k as k1 + k2 lambda, in halves (Gallant, Lambert and Vanstone,
Crypto 2001), for host/stages/msm/split_scalars.cpp."""

from __future__ import annotations

from .c_source import split
from .curve import Curve

Vector = tuple[int, int]


def _nearest(numerator: int, denominator: int) -> int:
    return (2 * numerator + denominator) // (2 * denominator)


def _short_basis(curve: Curve) -> tuple[Vector, Vector]:
    """Of the (a, b) with a + b lambda = 0 modulo r, by Gauss's reduction."""

    def dot(v: Vector, w: Vector) -> int:
        return v[0] * w[0] + v[1] * w[1]

    longer, shorter = (curve.r, 0), (-curve.eigenvalue % curve.r, 1)
    while dot(shorter, shorter) < dot(longer, longer):
        times = _nearest(dot(longer, shorter), dot(shorter, shorter))
        longer, shorter = shorter, (longer[0] - times * shorter[0], longer[1] - times * shorter[1])
    return longer, shorter


def _limbs(value: int, count: int) -> str:
    return (
        "{" + ", ".join(f"{limb:#x}U" for limb in split(value % 2 ** (64 * count), 64, count)) + "}"
    )


def lattice_entry(curve: Curve) -> str:
    """An initialiser of the host's struct Lattice."""
    v, w = _short_basis(curve)
    determinant = v[0] * w[1] - w[0] * v[1]
    scale = 2 ** (64 * (-(-curve.scalar_bytes // 8) + 1))
    # Each coordinate of (k, 0) is rounded by at most a half, and 2^-65 for its reciprocal's error.
    largest = max(abs(v[i]) + abs(w[i]) for i in range(2)) * 51 // 100
    half_limbs = largest.bit_length() // 64 + 1  # with the sign
    vectors = []
    for (a, b), cofactor in ((v, w[1]), (w, -v[1])):
        reciprocal = _nearest(scale * cofactor, determinant)
        sign = -1 if reciprocal < 0 else 1
        parts = [_limbs(sign * reciprocal, reciprocal.bit_length() // 64 + 1)]
        parts += [_limbs(-sign * a, half_limbs), _limbs(-sign * b, half_limbs)]
        vectors.append("{" + ", ".join(parts) + "}")
    return "{{" + ", ".join(vectors) + "}}"
