"""The beacon API's blob sidecars and data-column sidecars, as rows of blobs and cells."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from .. import _core
from .._columns import as_column
from .._columns.indices import as_indices
from .._formats.fields import FieldError, Fields, as_octets
from .._options import Progress
from .._result import Finding, Result, Status, amended

_CELL_LISTS = ("kzg_commitments", "column", "kzg_proofs")


class Row(NamedTuple):
    """A blob, or with a `column` a cell. With a `fault`, it has nothing to verify.

    Attributes:
        label: what to put before the reason, to tell a column's cells apart.
    """

    line: int
    label: str = ""
    fault: Finding | None = None
    commitment: bytes | None = None
    column: int | None = None
    data: bytes | None = None
    proof: bytes | None = None


def is_sidecar(value: object) -> bool:
    return isinstance(value, Mapping) and any(name in Fields(value) for name in ("blob", "column"))


def rows_of(line: int, sidecar: object, fault: str | None) -> Iterator[Row]:
    """At least one, so that no sidecar goes unseen."""
    try:
        if fault is not None:
            raise FieldError(Status.BAD_ENCODING, fault)
        fields = Fields(sidecar)
        if "column" not in fields:
            blob, commitment, proof = map(fields.octets, ("blob", "kzg_commitment", "kzg_proof"))
            yield Row(line, commitment=commitment, data=blob, proof=proof)
        elif "blob" in fields:
            raise FieldError(Status.INCONSISTENT, "it has both a blob and a column")
        else:
            yield from _cells(line, fields)
    except FieldError as error:
        yield Row(line, fault=error.finding)


def _cells(line: int, fields: Fields) -> Iterator[Row]:
    index = fields.uint64("index")
    lists = [fields.items(name) for name in _CELL_LISTS]
    if len(set(map(len, lists))) > 1:
        lengths = ", ".join(f"{n} has {len(v)}" for n, v in zip(_CELL_LISTS, lists, strict=True))
        raise FieldError(Status.BAD_LENGTH, f"its lists differ in length: {lengths}")
    if not lists[0]:
        raise FieldError(Status.EMPTY, "column: empty")
    for number, texts in enumerate(zip(*lists, strict=True)):
        commitment, cell, proof = values = [as_octets(text) for text in texts]
        fault = None
        if None in values:
            fault = Finding(Status.BAD_ENCODING, f"{_CELL_LISTS[values.index(None)]}: not hex")
        yield Row(line, f"cell {number}: ", fault, commitment, index, cell, proof)


def verdicts(verifier: _core.ProofVerifier, rows: list[Row], progress: Progress) -> Result:
    """Of rows that all have a column, or of which none has."""
    commitments = as_column("commitments", [row.commitment for row in rows])
    data = as_column("data", [row.data for row in rows])
    proofs = as_column("proofs", [row.proof for row in rows])
    if rows[0].column is None:
        found = verifier.kzg_blobs(data, commitments, proofs, progress)
    else:
        indices = as_indices("cell_indices", [row.column for row in rows])
        found = verifier.kzg_cells(commitments, indices, data, proofs, progress)
    return amended(Result(*found), {i: row.fault for i, row in enumerate(rows) if row.fault})
