"""The numbers, points and keys of snarkjs's JSON files, as bytes in the "affine" encoding."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from . import _contract_order
from ._other_formats import other_format

PROOF_POINTS = {"pi_a": 1, "pi_b": 2, "pi_c": 1}  # with the degree of each one's field

_CURVES = {"bn128": "bn254", "bn254": "bn254", "altbn128": "bn254", "bls12381": "bls12-381"}
_FIELD_BYTES = {"bn254": 32, "bls12-381": 48}

_ZERO_AND_ONE = {1: ([0], [1]), 2: ([0, 0], [1, 0])}
_LISTS = (list, tuple)
_HEX = re.compile("0x[0-9a-fA-F]+")
_LONGEST_NUMBER = 200  # characters; a coordinate has at most 115 digits


class MalformedError(ValueError):
    """A value that does not have the shape that snarkjs writes."""


class Key(NamedTuple):
    curve: str
    alpha: bytes
    beta: bytes
    gamma: bytes
    delta: bytes
    ic: list[bytes]


def read_key(key: Mapping[str, Any]) -> Key:
    """Checks a verification key's shape, but not its points. vk_alphabeta_12 is never read."""
    if not isinstance(key, Mapping):
        raise TypeError(
            f"verification_key must be a dict, as json.load gives it, not {type(key).__name__}"
        )
    try:
        return _key(key)
    except MalformedError as error:
        raise ValueError(f"verification key: {error}") from None


def _key(key: Mapping[str, Any]) -> Key:
    if key.get("protocol", "groth16") != "groth16":
        raise MalformedError(f'its protocol is {key["protocol"]!r}, not "groth16"')
    names = ["vk_alpha_1", "vk_beta_2", "vk_gamma_2", "vk_delta_2"]
    if missing := [name for name in [*names, "IC", "curve"] if name not in key]:
        raise MalformedError(
            other_format(key) or f"it has no {', '.join(missing)}, which snarkjs's has"
        )
    curve = _CURVES.get(re.sub("[-_ ]", "", str(key["curve"]).lower()))
    if curve is None:
        raise MalformedError(f'its curve is {key["curve"]!r}, not "bn128" or "bls12381"')

    def field(name: str, value: object, degree: int) -> bytes:
        try:
            return point(value, degree, curve)
        except MalformedError as error:
            raise MalformedError(f"{name}: {error}") from None

    if not is_list(key["IC"]) or len(key["IC"]) == 0:
        raise MalformedError("IC is not a list of one point or more")
    ic = [field(f"IC[{i}]", value, 1) for i, value in enumerate(key["IC"])]
    if key.get("nPublic") not in (None, len(ic) - 1, str(len(ic) - 1)):
        raise MalformedError(f"nPublic is {key['nPublic']!r}, but IC is for {len(ic) - 1}")
    alpha, beta, gamma, delta = (field(name, key[name], int(name[-1])) for name in names)
    return Key(curve, alpha, beta, gamma, delta, ic)


def is_list(value: object) -> bool:
    return isinstance(value, _LISTS) or (isinstance(value, np.ndarray) and value.ndim > 0)


def number(value: object) -> int | None:
    """The value of a whole number that is not negative, or of its text in decimal or 0x hex."""
    if isinstance(value, str):
        # Not all that int() takes: no sign, space or underscore, and no digits of other scripts.
        if len(value) > _LONGEST_NUMBER or not value.isascii():
            return None
        if value.encode().isdigit():
            return int(value)
        return int(value, 16) if _HEX.fullmatch(value) else None
    if isinstance(value, int | np.integer) and not isinstance(value, bool) and value >= 0:
        return int(value)
    return None


def point(value: Any, degree: int, curve: str) -> bytes:
    """[x, y, 1] or [x, y], or [0, 1, 0] for infinity. In G2 each coordinate is [c0, c1]."""
    if not is_list(value) or len(value) not in (2, 3):
        raise MalformedError("missing" if value is None else "not a list of three coordinates")
    numbers: list[Any] = [*map(number, value if degree == 1 else _coefficients(value))]
    if None in numbers:
        raise MalformedError("a coordinate is not a whole number")
    zero, one = _ZERO_AND_ONE[degree]
    affine, z = numbers[: 2 * degree], numbers[2 * degree :]
    if z == [0, 1]:
        raise MalformedError(_contract_order.CAUSE)
    if z and z != one:
        if numbers != zero + one + zero:
            raise MalformedError("its third coordinate is not 1")
        affine = zero + zero
    elif not any(affine):
        affine = zero + one  # Both are off the curve, but zeros would stand for infinity.
    width = _FIELD_BYTES[curve]
    try:
        return b"".join([part.to_bytes(width, "big") for part in affine])
    except OverflowError:
        raise MalformedError(f"a coordinate is too large for {curve}") from None


def _coefficients(coordinates: Any) -> list[object]:
    coefficients: list[object] = []
    for coordinate in coordinates:
        if not is_list(coordinate) or len(coordinate) != 2:
            raise MalformedError("a coordinate is not a pair")
        coefficients.extend(coordinate)
    return coefficients
