"""Groth16 proofs on BN254 and BLS12-381, as snarkjs writes them."""

from collections.abc import Iterable, Mapping, Set
from typing import Any

from .. import _core
from .._options import DeviceIds, Progress, checked_security_bits, options
from .._result import Result
from . import _snarkjs
from ._rows import Rows
from ._verdicts import verdicts

__all__ = ["verify"]


def verify(
    verification_key: Mapping[str, Any],
    proofs: Iterable[Mapping[str, Any] | None],
    public_inputs: Iterable[Iterable[int | str] | None] | None = None,
    *,
    allow_unsound_key: bool = False,
    security_bits: int = 64,
    device: DeviceIds = "auto",
    layout: str = "auto",
    threads: int | None = None,
    max_memory: int | None = None,
    progress: Progress = None,
) -> Result:
    """Checks proofs under one key, with a verdict for each.

    A bad proof or input is a status. A bad key is a ValueError. So is an unsound one: a key under
    which anyone can forge a proof, or that ignores an input.

    Args:
        verification_key: the contents of verification_key.json, which names the curve.
        proofs: the contents of a proof.json for each row, or a bundle: an object that holds
            one as "proof", and its inputs as "publicSignals".
        public_inputs: the contents of a public.json for each row: exactly as many numbers as the
            key takes, each below the order of the groups. Without it, the bundles' own are taken.
        allow_unsound_key: gives verdicts under an unsound key too, where VALID proves nothing.
        security_bits, device, layout, threads, max_memory, progress: as for Verifier.
    """
    if allow_unsound_key not in (True, False):  # so that "no" cannot turn the check off
        raise TypeError(f"allow_unsound_key must be True or False, not {allow_unsound_key!r}")
    where = options(device, layout, threads, max_memory)
    key = _snarkjs.read_key(verification_key)
    inputs = None if public_inputs is None else _listed("public_inputs", public_inputs)
    rows = Rows(key, _listed("proofs", proofs), inputs)
    verifier = _core.ProofVerifier(checked_security_bits(security_bits), where)
    return verdicts(verifier, key, rows, bool(allow_unsound_key), progress)


def _listed(name: str, rows: Iterable[Any]) -> list[Any]:
    if not isinstance(rows, Iterable) or isinstance(rows, str | bytes | Mapping | Set):
        raise TypeError(
            f"{name} must be a list with one item a proof, not {type(rows).__name__}: "
            "put a single one in a list"
        )
    return list(rows)
