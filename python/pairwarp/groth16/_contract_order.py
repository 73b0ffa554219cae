"""Recognises points of G2 whose coordinates are [c1, c0], as the EVM's precompile takes them."""

from collections.abc import Sequence

from .._engine import Engine
from .._errors import InvalidPointError

CAUSE = "G2 is in a Solidity contract's order, [c1, c0], and snarkjs writes [c0, c1]"


def in_contract_order(curve: str, points: Sequence[bytes]) -> list[int]:
    """Which of these points are not in G2, but would be with each pair swapped."""
    if not points:
        return []
    engine = Engine(curve, encoding="affine", device="cpu")
    swapped = [_swapped(point) for point in points]
    return sorted(_outside_g2(engine, points) - _outside_g2(engine, swapped))


def _swapped(point: bytes) -> bytes:
    width = len(point) // 4
    return b"".join(point[i * width : (i + 1) * width] for i in (1, 0, 3, 2))


def _outside_g2(engine: Engine, points: Sequence[bytes]) -> set[int]:
    try:
        engine.g2_mul([0] * len(points), points)
    except InvalidPointError as error:
        return set(error.indices.tolist())
    return set()
