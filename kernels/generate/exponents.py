"""Fixed exponents, recoded for the kernels' loops."""

from __future__ import annotations

from .curve import Curve

#: The most compressed values that a power may hold: SEGMENT_LIMIT in abi.h.
MOST_COMPRESSED_TERMS = 8

# In wide products and reductions of Fp, which cost about the same.
SAVED_BY_A_COMPRESSED_SQUARE = 10
DECOMPRESSION = 45
INVERSION = 220


def signed_digits(n: int) -> list[int]:
    """The fewest non-zero digits in {-1, 0, 1} that spell n > 0, lowest first, in few digits."""
    digits = []
    while n > 3:  # the non-adjacent form would spell a leading 3 with three digits
        digits.append(2 - n % 4 if n % 2 else 0)
        n = (n - digits[-1]) // 2
    return digits + [int(bit) for bit in reversed(f"{n:b}")]


def window_digits(n: int, width: int = 4) -> list[int]:
    """The width-w non-adjacent form of n > 0 (Solinas, 2000), lowest digit first. About one digit
    in w + 1 is not zero; those are odd, and below 2^(w - 1) in size. The last is positive."""
    digits, half = [], 1 << (width - 1)
    while n:
        digits.append((n + half) % (2 * half) - half if n % 2 else 0)
        n = (n - digits[-1]) // 2
    return digits


def miller_lines(curve: Curve) -> int:
    """A tangent for each digit after the first, a chord for each that is not zero, and on BN two
    more chords."""
    digits = signed_digits(abs(curve.loop))[:-1]
    return len(digits) + sum(map(abs, digits)) + (0 if curve.is_bls12 else 2)


def compressed_length(curve: Curve) -> int:
    """Through how many of u's digits a power does best with Karabina's compressed squares."""
    places = [i for i, digit in enumerate(signed_digits(abs(curve.u))) if digit]
    gains = {0: 0}
    for terms, place in enumerate(places[:MOST_COMPRESSED_TERMS], start=1):
        gains[place + 1] = SAVED_BY_A_COMPRESSED_SQUARE * place - DECOMPRESSION * terms - INVERSION
    return max(gains, key=lambda length: gains[length])
