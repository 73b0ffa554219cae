"""The numbers, points and keys of snarkjs's JSON files, as bytes in the "affine" encoding."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

_CURVES = {"bn128": "bn254", "bn254": "bn254", "altbn128": "bn254", "bls12381": "bls12-381"}
_FIELD_BYTES = {"bn254": 32, "bls12-381": 48}

# Not all that int() takes: no sign, space or underscore, and no digits of other scripts.
_NUMBER = re.compile(r"[0-9]{1,200}|(0x[0-9a-fA-F]{1,200})")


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
        raise MalformedError(f"it has no {', '.join(missing)}")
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
    if number(key.get("nPublic", len(ic) - 1)) != len(ic) - 1:
        raise MalformedError(f"nPublic is {key['nPublic']!r}, but IC is for {len(ic) - 1}")
    alpha, beta, gamma, delta = (field(name, key[name], int(name[-1])) for name in names)
    return Key(curve, alpha, beta, gamma, delta, ic)


def is_list(value: object) -> bool:
    return isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim > 0)


def number(value: object) -> int | None:
    """The value of a whole number that is not negative, or of its text in decimal or 0x hex."""
    if isinstance(value, str):
        match = _NUMBER.fullmatch(value)
        return int(value, 16 if match[1] else 10) if match else None
    if isinstance(value, int | np.integer) and not isinstance(value, bool) and value >= 0:
        return int(value)
    return None


def point(value: Any, degree: int, curve: str) -> bytes:
    """[x, y, 1] or [x, y], or [0, 1, 0] for infinity. In G2 each coordinate is [c0, c1]."""
    if not is_list(value) or len(value) not in (2, 3):
        raise MalformedError("missing" if value is None else "not a list of three coordinates")
    zero, one = [0, 0][:degree], [1, 0][:degree]
    x, y, z = [*(_coordinate(part, degree) for part in value), one][:3]
    if (x, y, z) == (zero, one, zero):
        y = zero
    elif z != one:
        raise MalformedError("its third coordinate is not 1")
    elif x == y == zero:
        y = one  # Both are off the curve, but the bytes of (0, 0) would stand for infinity.
    try:
        return b"".join([part.to_bytes(_FIELD_BYTES[curve], "big") for part in x + y])
    except OverflowError:
        raise MalformedError(f"a coordinate is too large for {curve}") from None


def _coordinate(value: Any, degree: int) -> list[int]:
    parts: Sequence[object] = value if degree == 2 and is_list(value) else [value]
    numbers = [whole for part in parts if (whole := number(part)) is not None]
    if not len(numbers) == len(parts) == degree:
        kind = "a whole number" if degree == 1 else "a pair of whole numbers"
        raise MalformedError(f"a coordinate is not {kind}")
    return numbers
