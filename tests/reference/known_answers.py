"""The answers of PARI/GP in tests/vectors/curves, and helpers for comparing with them."""

import itertools
import json
from functools import cache
from pathlib import Path

VECTORS = Path(__file__).parents[1] / "vectors" / "curves"


def names(folder):
    return sorted(path.stem for path in (VECTORS / folder).glob("*.json"))


def numbers(value):
    """JSON with its integers, which are written as strings, converted."""
    if isinstance(value, list):
        return [numbers(item) for item in value]
    if isinstance(value, dict):
        return {key: numbers(item) for key, item in value.items()}
    try:
        return int(value, 0) if isinstance(value, str) else value
    except ValueError:
        return value


@cache
def load(folder, name):
    return numbers(json.loads((VECTORS / folder / f"{name}.json").read_text()))


def combinations(menu):
    """Every way to make the choices."""
    return [dict(zip(menu, values, strict=True)) for values in itertools.product(*menu.values())]


def assert_bilinear(curve, kind):
    """Bilinear and not degenerate."""
    a, b = curve.r // 3, curve.r // 7 + 1
    value = curve.pairing(curve.g1, curve.g2, kind)
    one = curve.gt_pow(value, 0)
    assert value != one
    assert curve.gt_pow(value, curve.r) == one
    assert curve.pairing(curve.g1_mul(a), curve.g2_mul(b), kind) == curve.gt_pow(value, a * b)
