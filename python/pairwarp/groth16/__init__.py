"""Groth16 proofs on BN254 and BLS12-381, as snarkjs writes them."""

import functools
import warnings
from collections.abc import Iterable, Mapping, Set
from typing import Any

from .. import _core
from .._columns import as_column
from .._engine import Engine
from .._options import DeviceIds, Progress, checked_security_bits, options
from .._result import Argument, Finding, Result, Status, explained
from . import _snarkjs

__all__ = ["verify"]

_SCALAR_BYTES = 32


def verify(
    verification_key: Mapping[str, Any],
    proofs: Iterable[Mapping[str, Any] | None],
    public_inputs: Iterable[Iterable[int | str] | None],
    *,
    security_bits: int = 64,
    device: DeviceIds = "auto",
    layout: str = "auto",
    threads: int | None = None,
    max_memory: int | None = None,
    progress: Progress = None,
) -> Result:
    """Checks proofs under one key, with a verdict for each.

    A bad proof or input is a status. A bad key is a ValueError, and a key under which anyone can
    forge a proof, because its gamma and delta are equal, is a RuntimeWarning.

    Args:
        verification_key: the contents of verification_key.json, which names the curve.
        proofs: the contents of a proof.json for each row.
        public_inputs: the contents of a public.json for each row: exactly as many numbers as the
            key takes, each below the order of the groups.
        security_bits, device, layout, threads, max_memory, progress: as for Verifier.
    """
    where = options(device, layout, threads, max_memory)
    key = _snarkjs.read_key(verification_key)
    rows = _Rows(key, _listed("proofs", proofs), _listed("public_inputs", public_inputs))
    verifier = _core.ProofVerifier(checked_security_bits(security_bits), where)
    result = Result(
        *verifier.groth16(
            key.curve,
            (key.alpha, key.beta, key.gamma, key.delta),
            as_column("IC", key.ic),
            rows.a,
            rows.b,
            rows.c,
            rows.inputs,
            progress,
        )
    )
    if key.gamma == key.delta:
        warnings.warn(
            "anyone can forge a proof under this key: vk_gamma_2 equals vk_delta_2, as it does "
            "until someone contributes to phase 2 of the setup",
            RuntimeWarning,
            stacklevel=2,
        )
    return explained(result, rows.nulls)


def _listed(name: str, rows: Iterable[Any]) -> list[Any]:
    if not isinstance(rows, Iterable) or isinstance(rows, str | bytes | Mapping | Set):
        raise TypeError(
            f"{name} must be a list with one item a proof, not {type(rows).__name__}: "
            "put a single one in a list"
        )
    return list(rows)


@functools.cache
def _order(curve: str) -> int:
    return Engine(curve, device="cpu").order


class _Rows:
    """Proofs and inputs as columns of bytes. `nulls` says why a cell could not be read."""

    def __init__(self, key: _snarkjs.Key, proofs: list[Any], inputs: list[Any]) -> None:
        if len(proofs) != len(inputs):
            raise ValueError(
                "each proof needs one list of inputs, but proofs has "
                f"{len(proofs)} rows and public_inputs has {len(inputs)}"
            )
        self._key = key
        self._order = _order(key.curve)
        self.nulls: dict[tuple[int, Argument], Finding] = {}
        records = [proof if isinstance(proof, Mapping) else {} for proof in proofs]
        self.a, self.b, self.c = (
            as_column(name, [self._point(*each, name, degree) for each in enumerate(records)])
            for name, degree in [("pi_a", 1), ("pi_b", 2), ("pi_c", 1)]
        )
        self.inputs = as_column("inputs", [self._inputs(*each) for each in enumerate(inputs)])

    def _point(self, row: int, proof: Mapping[str, Any], name: str, degree: int) -> bytes | None:
        try:
            return _snarkjs.point(proof.get(name), degree, self._key.curve)
        except _snarkjs.MalformedError as error:
            finding = Finding(Status.BAD_ENCODING, f"proof.{name}: {error}")
            self.nulls[row, Argument[name.upper()]] = finding
            return None

    def _inputs(self, row: int, values: Any) -> bytes | None:
        wanted, status = len(self._key.ic) - 1, Status.BAD_ENCODING
        if not _snarkjs.is_list(values):
            why = "not a list of numbers"
        elif len(values) != wanted:
            why, status = f"{len(values)} given, but the key takes {wanted}", Status.BAD_LENGTH
        else:
            scalars = []
            for number in map(_snarkjs.number, values):
                if number is None or number >= self._order:
                    break
                scalars.append(number.to_bytes(_SCALAR_BYTES, "big"))
            if len(scalars) == wanted:
                return b"".join(scalars)
            why = f"input {len(scalars)} is not a whole number below the order of the groups"
        self.nulls[row, Argument.INPUTS] = Finding(status, f"public_inputs: {why}")
        return None
