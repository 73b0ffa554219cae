"""Gathers the results of a run's batches, and presents them as text, JSON and a report."""

import csv
import json
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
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

    Rows count from 0 through the whole run. With `several_files`, each also has its file and its
    row in that file. When the report takes standard output, the rest goes to standard error.
    """

    def __init__(
        self, *, as_json: bool, report: TextIO | None = None, several_files: bool = False
    ) -> None:
        self.rows = 0
        self.valid = 0
        self._invalid = 0
        self._file, self._file_start = "", 0
        self._output = sys.stderr if report is sys.stdout else sys.stdout
        self._several_files = several_files
        self._held = None
        if as_json:  # `conclude` closes it.
            self._held = tempfile.SpooledTemporaryFile(_JSON_KEPT_IN_MEMORY, "w+")  # noqa: SIM115
        self._devices: dict[str, None] = {}
        self._start = time.perf_counter()
        self._report = None if report is None else csv.writer(report, lineterminator="\n")
        if self._report is not None:
            self._report.writerow([*_Row._fields, *["file", "file_row"] * several_files])

    def add(
        self,
        result: Result,
        lines: Sequence[int | None] | None = None,
        explain: Callable[[int, str], str] = lambda _, reason: reason,
        *,
        file: str = "",
        labels: Mapping[str, Sequence[object]] | None = None,
    ) -> None:
        """Takes the next batch. `explain` may replace the reason that `result` gives for a row.

        `labels` are further keys for the rows in JSON, each with a value for every row.
        """
        if lines is None:
            lines = [None] * len(result)
        if file != self._file:
            self._file, self._file_start = file, self.rows
        erase_progress()
        invalid = {}
        for i in result.invalid_indices.tolist():
            reason = explain(i, result.reason(i))
            invalid[i] = _Row(self.rows + i, lines[i], Status(result.status[i]).name, reason)
            self._announce(invalid[i], {key: cells[i] for key, cells in (labels or {}).items()})
        if self._report is not None:
            self._report.writerows(self._report_rows(lines, invalid))
        self.rows += len(result)
        self.valid += len(result) - len(invalid)
        self._devices.update(dict.fromkeys(result.device.split(",")))

    def conclude(self) -> Exit:
        """Prints the summary."""
        erase_progress()
        device, seconds = ",".join(self._devices), time.perf_counter() - self._start
        write = self._output.write
        if self._held is None:
            write(
                f"{self.valid:,} of {self.rows:,} rows valid, "
                f"{self._invalid:,} invalid ({seconds:.2f} s on {device})\n"
            )
        else:
            write(f'{{"rows": {self.rows}, "valid": {self.valid}, "invalid": [')
            with self._held as held:
                held.seek(0)
                shutil.copyfileobj(held, self._output)
            write(f'], "device": {json.dumps(device)}, "seconds": {seconds:.6f}}}\n')
        self._output.flush()
        return Exit.OK if 0 < self.valid == self.rows else Exit.SOME_INVALID

    def _announce(self, row: _Row, labels: dict[str, object]) -> None:
        file_row = row.row - self._file_start
        if self._held is not None:
            origin = {"file": self._file, "file_row": file_row} if self._several_files else {}
            text = json.dumps(row._asdict() | labels | origin)
            self._held.write((", " if self._invalid else "") + text)
        else:
            place = f"row {file_row}" if row.line is None else f"line {row.line} (row {file_row})"
            origin_text = f"{self._file}: " if self._several_files else ""
            self._output.write(f"{origin_text}{place}: {row.status}, {row.reason}\n")
        self._invalid += 1

    def _report_rows(
        self, lines: Sequence[int | None], invalid: dict[int, _Row]
    ) -> Iterator[tuple[object, ...]]:
        file = _as_text(self._file)
        for i, line in enumerate(lines):
            row, found = self.rows + i, invalid.get(i)
            status, reason = (found.status, _as_text(found.reason)) if found else (_VALID, "")
            origin = (file, row - self._file_start) if self._several_files else ()
            yield row, line, status, reason, *origin


def _as_text(cell: str) -> str:
    """The cell, marked as text if a spreadsheet would take it for a formula."""
    return "'" + cell if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
