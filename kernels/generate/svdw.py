"""The constants of the hashes to a BN curve: kernels/hash/svdw.h and keccak.h."""

from __future__ import annotations

from .algebra import square_root
from .c_source import Header, split
from .curve import Group, require


def svdw_constants(header: Header) -> None:
    curve = header.curve
    require(
        not curve.is_bls12 and curve.p % 4 == 3 and curve.beta == -1, "SvdW needs BN and i^2 = -1"
    )
    for group in (curve.g1, curve.g2):
        _map(header, group)
    _keccak(header)


def _map(header: Header, group: Group) -> None:
    """RFC 9380, section 6.6.1 and appendix F.1, for Z = 1."""
    curve, one = header.curve, header.curve.one
    at_z, minus_half = one + group.b, one.of(-1) / one.of(2)
    root = square_root(at_z * -3, curve.xi)
    values = (at_z, minus_half * minus_half * minus_half + group.b)
    roots = [root, *(square_root(value, curve.xi) for value in values)]
    exists = [each is not None and (group.degree == 2 or each.c1 == 0) for each in roots]
    if root is None or not (exists[0] and any(exists[1:])):
        raise ValueError(f"Z = 1 does not suit the map to g{group.degree}")
    even_root = root * -1 if (root.c0 or root.c1) % 2 else root
    for i, value in enumerate([at_z, minus_half, even_root, at_z * -4 / one.of(3)], start=1):
        header.elements(f"G{group.degree}_SVDW_C{i}", group.degree, value)


def _keccak(header: Header) -> None:
    """FIPS 202, section 3.2.5: a shift register gives the bits 2^j - 1 of each round."""
    register, words = 1, []
    for _ in range(24):
        constant = 0
        for j in range(7):
            constant |= (register & 1) << 2**j - 1
            register = register << 1 ^ 0x171 * (register >> 7)
        words += [f"{word:#x}U" for word in split(constant, 32, 2)]
    header.table("u32", "KECCAK_ROUND_CONSTANTS", words)
