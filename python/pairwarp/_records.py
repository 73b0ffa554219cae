"""Verifies records: JSON objects from whose fields a key, a message and a signature follow."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sized
from dataclasses import dataclass
from itertools import islice
from typing import Generic, TypeVar

from ._columns import Column
from ._formats.fields import FieldError, Fields
from ._job import Job
from ._options import Progress
from ._result import Argument, Finding, Result, Status, amended, culprit
from ._verifier import Verifier

_T = TypeVar("_T")


@dataclass(slots=True)
class Row:
    """What a record gave the verifier, up to its first field that could not be read."""

    index: int
    pubkey: bytes | None = None
    message: bytes | None = None
    signature: bytes | None = None


@dataclass(frozen=True)
class Batch(Generic[_T]):
    """Consecutive records, judged by their form and their signatures alone.

    Attributes:
        signed: the records whose signature holds, by their row in `result`.
        mismatched: those that are well formed, but whose signature does not hold.
        progress: for further calls on this batch. It repeats the last report, and may cancel.
    """

    result: Result
    signed: dict[int, _T]
    mismatched: dict[int, _T]
    progress: Progress

    def with_causes(self, causes: Mapping[int, str]) -> dict[int, Finding]:
        """Mismatched rows, each with a cause added to its reason."""
        return {
            i: Finding(Status.MISMATCH, f"{self.result.reason(i)}; {cause}")
            for i, cause in causes.items()
        }


def verified_batches(
    verifier: Verifier,
    records: Iterable[object],
    read: Callable[[Fields, Row], _T],
    progress: Progress,
    digest: Callable[[list[bytes | None]], Column] = list,
) -> Iterator[Batch[_T]]:
    """One batch or more, with a verdict for each record. The next is read when it is asked for.

    `read` fills a row in the order of the record's fields, and returns what its protocol's other
    rules need, or raises FieldError. A Finding among `records` stands for one that a file's reader
    could not parse. The total for `progress` is the number of records, or for an iterator the
    number read so far. `digest` turns the messages of a batch into what was signed.
    """
    if isinstance(records, str | bytes | Mapping):
        raise TypeError(
            f"the records must be a list of dicts, not a {type(records).__name__}: "
            "parse text with json.loads(), and put a single record in a list"
        )
    known = len(records) if isinstance(records, Sized) else 0
    job, remaining, start = Job(verifier, known or None), iter(records), 0
    while True:
        rows, whole, unreadable = _read(islice(remaining, job.batch_rows), start, read)
        if start > 0 and not rows:  # No records at all still have a Result.
            return
        result = job.verifier_for(len(rows)).verify(
            [row.pubkey for row in rows],
            digest([row.message for row in rows]),
            [row.signature for row in rows],
            progress=_within(progress, start, len(rows), known),
        )
        statuses = result.status.tolist()
        first_faults = {
            i: why for i, why in unreadable.items() if not _has_bad_point(rows[i], result, i)
        }
        yield Batch(
            amended(result, first_faults),
            {i: record for i, record in whole.items() if statuses[i] == Status.VALID},
            {i: record for i, record in whole.items() if statuses[i] == Status.MISMATCH},
            _within(progress, start + len(rows), 0, known),
        )
        if not rows:
            return
        start += len(rows)


def agreed(readings: Mapping[str, _T]) -> _T:
    """The value of a field, from its reading under each name that a record gives it."""
    (name, value), *others = readings.items()
    for synonym, other in others:
        # Another program might read the name that we did not verify.
        if other != value:
            raise FieldError(Status.INCONSISTENT, f"{name}: differs from {synonym}, its other name")
    return value


def if_readable(read: Callable[[str], _T], name: str) -> _T | None:
    """A field that says nothing if it is missing or malformed. Two spellings must still agree."""
    try:
        return read(name)
    except FieldError as error:
        if error.finding.status == Status.INCONSISTENT:
            raise
        return None


def _read(
    records: Iterable[object], start: int, read: Callable[[Fields, Row], _T]
) -> tuple[list[Row], dict[int, _T], dict[int, Finding]]:
    """Every record's row, and by their places the whole records and the faults of the rest."""
    rows, whole, unreadable = [], {}, {}
    for i, record in enumerate(records):
        rows.append(Row(start + i))
        if isinstance(record, Finding):
            unreadable[i] = record
            continue
        try:
            whole[i] = read(Fields(record), rows[i])
        except FieldError as error:
            unreadable[i] = error.finding
    return rows, whole, unreadable


def _has_bad_point(row: Row, result: Result, i: int) -> bool:
    """Whether verdict i blames a point that was read, and not the null in place of one."""
    points = {Argument.PUBKEY: row.pubkey, Argument.SIGNATURE: row.signature}
    return points.get(culprit(result, i)) is not None


def _within(progress: Progress, start: int, rows: int, known: int) -> Progress:
    """Reports the progress of one batch as that of the whole."""
    if progress is None:
        return None
    whole = max(known, start + rows)
    return lambda done, total: progress(start + rows * done // max(total, 1), whole)
