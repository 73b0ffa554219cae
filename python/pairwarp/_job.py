"""A job that comes in batches, such as a file or an iterator, and runs on one device."""

from typing import Generic, Protocol, TypeVar

_Verifier = TypeVar("_Verifier", bound="_Schedulable")


class _Schedulable(Protocol):
    def for_job(self: _Verifier, rows: int, /) -> _Verifier: ...
    def batch_rows(self) -> int: ...


class Job(Generic[_Verifier]):
    """Has "auto" choose once: by the expected rows, or by the first batch if those are unknown."""

    def __init__(self, verifier: _Verifier, expected_rows: int | None = None) -> None:
        self._is_placed = expected_rows is not None
        self._verifier = verifier if expected_rows is None else verifier.for_job(expected_rows)

    @property
    def batch_rows(self) -> int:
        """The most rows to put in the next batch."""
        return self._verifier.batch_rows()

    def verifier_for(self, rows: int) -> _Verifier:
        """For the next batch. The job has at least so many rows, as far as anyone can tell."""
        if not self._is_placed:
            self._is_placed, self._verifier = True, self._verifier.for_job(rows)
        return self._verifier
