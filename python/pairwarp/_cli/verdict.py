"""Gathers the results of a run's batches, and presents them as text, JSON and a report."""

import csv
import json
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple, TextIO

from .._result import Result, Status
from .console import Exit, erase_progress


class _Row(NamedTuple):
    row: int
    line: int
    status: str
    reason: str


class Verdict:
    """Prints invalid rows as they are found, or holds them for one JSON object at the end."""

    def __init__(self, *, as_json: bool, report: TextIO | None) -> None:
        self.rows = 0
        self._valid = 0
        self._held: list[_Row] | None = [] if as_json else None
        self._devices: dict[str, None] = {}
        self._start = time.perf_counter()
        self._report = None if report is None else csv.writer(report, lineterminator="\n")
        if self._report is not None:
            self._report.writerow(_Row._fields)

    def add(self, result: Result, lines: Sequence[int], explain: Callable[[int, str], str]) -> None:
        """Takes the next batch. `explain` may replace the reason that `result` gives for a row."""
        invalid = {
            i: _Row(
                self.rows + i, lines[i], Status(result.status[i]).name, explain(i, result.reason(i))
            )
            for i in result.invalid_indices.tolist()
        }
        erase_progress()
        if self._held is not None:
            self._held.extend(invalid.values())
        else:
            for row in invalid.values():
                print(f"line {row.line} (row {row.row}): {row.status}, {row.reason}")
        if self._report is not None:
            self._report.writerows(
                invalid.get(i) or (self.rows + i, line, Status.VALID.name, "")
                for i, line in enumerate(lines)
            )
        self.rows += len(result)
        self._valid += len(result) - len(invalid)
        self._devices.update(dict.fromkeys(result.device.split(",")))

    def conclude(self) -> Exit:
        """Prints the summary."""
        device, seconds = ",".join(self._devices), time.perf_counter() - self._start
        if self._held is not None:
            summary = {
                "rows": self.rows,
                "valid": self._valid,
                "invalid": [row._asdict() for row in self._held],
                "device": device,
                "seconds": round(seconds, 6),
            }
            print(json.dumps(summary))
        else:
            print(
                f"{self._valid:,} of {self.rows:,} rows valid, "
                f"{self.rows - self._valid:,} invalid ({seconds:.2f} s on {device})"
            )
        return Exit.OK if 0 < self._valid == self.rows else Exit.SOME_INVALID
