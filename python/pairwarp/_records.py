"""Verifies records: JSON objects from whose fields a key, a message and a signature follow."""

from collections.abc import Callable, Iterable, Mapping, Sized
from dataclasses import dataclass
from itertools import islice

from ._formats.fields import FieldError, Fields
from ._options import Progress
from ._result import Argument, Finding, Result, Status, amended, culprit, joined
from ._verifier import Verifier

_BATCH = 2**16


@dataclass(slots=True)
class Row:
    """What a record gave, up to its first field that could not be read."""

    index: int
    pubkey: bytes | None = None
    message: bytes | None = None
    signature: bytes | None = None
    unreadable: Finding | None = None
    hint: str | None = None  # a likely cause, should the equation fail
    contradiction: str | None = None  # why the record is wrong even if the equation holds


def verify_records(
    verifier: Verifier,
    records: Iterable[object],
    read: Callable[[Fields, Row], None],
    progress: Progress,
) -> Result:
    """One verdict a record. Only one batch of them is held at a time.

    `read` fills a row in the order of the record's fields, and may raise FieldError. A Finding
    among `records` stands for one that a file's reader could not parse. The total for `progress`
    is the number of records, or for an iterator the number read so far.
    """
    if isinstance(records, str | bytes | Mapping):
        raise TypeError(
            f"the records must be a list of dicts, not a {type(records).__name__}: "
            "parse text with json.loads(), and put a single record in a list"
        )
    known = len(records) if isinstance(records, Sized) else 0
    remaining = (_row(i, record, read) for i, record in enumerate(records))
    parts: list[Result] = []
    while (rows := list(islice(remaining, _BATCH))) or not parts:
        result = verifier.verify(
            [row.pubkey for row in rows],
            [row.message for row in rows],
            [row.signature for row in rows],
            progress=_within(progress, _BATCH * len(parts), len(rows), known),
        )
        findings = {
            i: finding
            for i, row in enumerate(rows)
            if (row.unreadable or row.hint or row.contradiction)
            and (finding := _finding(row, result, i))
        }
        parts.append(amended(result, findings))
    return joined(parts)


def _row(index: int, record: object, read: Callable[[Fields, Row], None]) -> Row:
    if isinstance(record, Finding):
        return Row(index, unreadable=record)
    row = Row(index)
    try:
        read(Fields(record), row)
    except FieldError as error:
        row.unreadable = error.finding
    return row


def _finding(row: Row, result: Result, i: int) -> Finding | None:
    """What replaces verdict i: a fault of form, then a mismatch, then the rest."""
    if row.unreadable is not None:
        # A bad point comes first if it was read. If it was not, the verifier only saw its null.
        points = {Argument.PUBKEY: row.pubkey, Argument.SIGNATURE: row.signature}
        return row.unreadable if points.get(culprit(result, i)) is None else None
    status = Status(result.status[i])
    if status == Status.MISMATCH and row.hint is not None:
        return Finding(status, f"{result.reason(i)}; {row.hint}")
    if status == Status.VALID and row.contradiction is not None:
        return Finding(Status.INCONSISTENT, row.contradiction)
    return None


def _within(progress: Progress, start: int, rows: int, known: int) -> Progress:
    """Reports the progress of one batch as that of the whole."""
    if progress is None:
        return None
    whole = max(known, start + rows)
    return lambda done, total: progress(start + rows * done // max(total, 1), whole)
