"""Proofs and their inputs, as the library's columns."""

import functools
from collections.abc import Mapping
from typing import Any

import numpy as np

from .._columns import as_column
from .._engine import Engine
from .._formats.fields import FieldError
from .._result import Argument, Finding, Result, Status, amended, culprit, explained
from . import _contract_order, _snarkjs
from ._bundle import inputs_in, proof_in
from ._other_formats import other_format

_SCALAR_BYTES = 32
_MOST_RETRIED = 256  # rows whose pi_b is tried in a contract's order


class Rows:
    """A cell that cannot be read is a null. Without `inputs`, each record is a bundle."""

    def __init__(self, key: _snarkjs.Key, records: list[Any], inputs: list[Any] | None) -> None:
        if inputs is not None and len(records) != len(inputs):
            raise ValueError(
                "each proof needs one list of inputs, but proofs has "
                f"{len(records)} rows and public_inputs has {len(inputs)}"
            )
        self._key = key
        self._order = _order(key.curve)
        self._nulls: dict[tuple[int, Argument], Finding] = {}
        proofs = [self._proof(*each) for each in enumerate(records)]
        self.a, self.b, self.c = (
            as_column(name, [self._point(*each, name, degree) for each in enumerate(proofs)])
            for name, degree in _snarkjs.PROOF_POINTS.items()
        )
        if inputs is None:
            inputs = [self._bundled_inputs(*each) for each in enumerate(records)]
        self.inputs = as_column("inputs", [self._inputs(*each) for each in enumerate(inputs)])

    def explained(self, result: Result) -> Result:
        """The library's verdicts on these rows, with the causes that it cannot know."""
        off_curve = np.flatnonzero(result.status == Status.NOT_ON_CURVE).tolist()
        suspects = [i for i in off_curve if culprit(result, i) == Argument.PI_B][:_MOST_RETRIED]
        points = [self.b.row(i) or b"" for i in suspects]
        swapped = [suspects[k] for k in _contract_order.in_contract_order(self._key.curve, points)]
        causes = {
            i: Finding(Status.NOT_ON_CURVE, f"{result.reason(i)}; {_contract_order.CAUSE}")
            for i in swapped
        }
        return amended(explained(result, self._nulls), causes)

    def _proof(self, row: int, record: object) -> Mapping[str, Any]:
        try:
            proof = proof_in(record)
        except FieldError as error:
            self._nulls[row, Argument.PI_A] = error.finding
            return {}
        if not isinstance(proof, Mapping):
            return {}
        if "pi_a" not in proof and (cause := other_format(proof)):
            self._nulls[row, Argument.PI_A] = Finding(Status.BAD_ENCODING, f"proof: {cause}")
        return proof

    def _point(self, row: int, proof: Mapping[str, Any], name: str, degree: int) -> bytes | None:
        try:
            return _snarkjs.point(proof.get(name), degree, self._key.curve)
        except _snarkjs.MalformedError as error:
            finding = Finding(Status.BAD_ENCODING, f"proof.{name}: {error}")
            self._nulls.setdefault((row, Argument[name.upper()]), finding)
            return None

    def _bundled_inputs(self, row: int, record: object) -> object:
        try:
            return inputs_in(record)
        except FieldError as error:
            self._nulls[row, Argument.INPUTS] = error.finding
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
        self._nulls.setdefault((row, Argument.INPUTS), Finding(status, f"public_inputs: {why}"))
        return None


@functools.cache
def _order(curve: str) -> int:
    return Engine(curve, device="cpu").order
