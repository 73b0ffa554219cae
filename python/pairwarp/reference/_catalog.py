"""The curves that have names."""

import json
from collections.abc import Callable
from functools import cache, partial
from importlib import resources
from typing import Any

from .. import _reference
from ._bn import BnCurve
from ._curve import Curve
from ._ordinary import OrdinaryCurve
from ._supersingular import SupersingularCurve


def _numbers(value: Any) -> Any:
    """The data files hold large integers as strings."""
    if isinstance(value, list):
        return [_numbers(item) for item in value]
    return int(value, 0) if isinstance(value, str) else value


def _engine_curve(name: str) -> Curve:
    native = _reference.engine_curve(name)
    return BnCurve(native) if isinstance(native, _reference.BnCurve) else OrdinaryCurve(native)


def _supersingular_curve(name: str) -> Curve:
    return SupersingularCurve(_reference.supersingular_curve(name))


def _ordinary_curve(name: str, entries: dict[str, Any]) -> Curve:
    numbers = {key: _numbers(value) for key, value in entries.items()}
    return OrdinaryCurve(_reference.ordinary_curve(name=name, **numbers))


@cache
def _factories() -> dict[str, Callable[[], Curve]]:
    factories: dict[str, Callable[[], Curve]] = {}
    for name in _reference.engine_curve_names():
        factories[name] = partial(_engine_curve, name)
    for name in _reference.supersingular_curve_names():
        factories[name] = partial(_supersingular_curve, name)
    for file in ("enge_milan.json", "ionica_joux.json"):
        text = (resources.files("pairwarp.reference") / "data" / file).read_text()
        for name, entries in json.loads(text).items():
            factories[name] = partial(_ordinary_curve, name, entries)
    return factories


def curve_names() -> list[str]:
    """The names that `curve` takes."""
    return list(_factories())


@cache
def curve(name: str) -> Curve:
    """The curve of this name, such as "bls12-381", "E16", "ss3-5x97" or "ionica-joux-1"."""
    if name not in _factories():
        raise ValueError(f"no curve is named {name!r}; the names are {', '.join(curve_names())}")
    return _factories()[name]()
