"""Gathers the results of a run's batches, and presents them as text, JSON and a report."""

import csv
import json
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple, TextIO

from .._result import Result, Status
from .console import Exit, erase_progress

_VALID = Status.VALID.name
_JSON_KEPT_IN_MEMORY = 2**20


class _Row(NamedTuple):
    row: int
    line: int | None
    status: str
    reason: str


class Verdict:
    """Prints invalid rows as they are found, or holds them for one JSON object at the end.

    Rows count from 0 through the whole run. With `several_files`, each also names its file.
    """

    def __init__(
        self, *, as_json: bool, report: TextIO | None = None, several_files: bool = False
    ) -> None:
        self.rows = 0
        self._invalid = 0
        self._several_files = several_files
        self._held = None
        if as_json:  # `conclude` closes it.
            self._held = tempfile.SpooledTemporaryFile(_JSON_KEPT_IN_MEMORY, "w+")  # noqa: SIM115
        self._devices: dict[str, None] = {}
        self._start = time.perf_counter()
        self._report = None if report is None else csv.writer(report, lineterminator="\n")
        if self._report is not None:
            self._report.writerow([*_Row._fields, *["file"] * several_files])

    def add(
        self,
        result: Result,
        lines: Sequence[int | None] | None = None,
        explain: Callable[[int, str], str] = lambda _, reason: reason,
        *,
        file: str = "",
    ) -> None:
        """Takes the next batch. `explain` may replace the reason that `result` gives for a row."""
        if lines is None:
            lines = [None] * len(result)
        erase_progress()
        invalid = {}
        for i in result.invalid_indices.tolist():
            reason = explain(i, result.reason(i))
            invalid[i] = _Row(self.rows + i, lines[i], Status(result.status[i]).name, reason)
            self._announce(invalid[i], file)
        if self._report is not None:
            origin = (_as_text(file),) * self._several_files
            cells = {i: (*row[:-1], _as_text(row.reason)) for i, row in invalid.items()}
            self._report.writerows(
                (cells.get(i) or (self.rows + i, line, _VALID, "")) + origin
                for i, line in enumerate(lines)
            )
        self.rows += len(result)
        self._devices.update(dict.fromkeys(result.device.split(",")))

    def conclude(self) -> Exit:
        """Prints the summary."""
        valid = self.rows - self._invalid
        device, seconds = ",".join(self._devices), time.perf_counter() - self._start
        if self._held is None:
            print(
                f"{valid:,} of {self.rows:,} rows valid, "
                f"{self._invalid:,} invalid ({seconds:.2f} s on {device})"
            )
        else:
            print(f'{{"rows": {self.rows}, "valid": {valid}, "invalid": [', end="")
            with self._held as held:
                held.seek(0)
                shutil.copyfileobj(held, sys.stdout)
            print(f'], "device": {json.dumps(device)}, "seconds": {seconds:.6f}}}')
        return Exit.OK if 0 < valid == self.rows else Exit.SOME_INVALID

    def _announce(self, row: _Row, file: str) -> None:
        if self._held is not None:
            fields = row._asdict() | ({"file": file} if self._several_files else {})
            self._held.write((", " if self._invalid else "") + json.dumps(fields))
        else:
            place = f"row {row.row}" if row.line is None else f"line {row.line} (row {row.row})"
            print(f"{file}: " * self._several_files + f"{place}: {row.status}, {row.reason}")
        self._invalid += 1


def _as_text(cell: str) -> str:
    """The cell, marked as text if a spreadsheet would take it for a formula or a number."""
    return "'" + cell if cell.lstrip().startswith(tuple("=+-@0123456789")) else cell
