"""Times each workload in each layout, smallest batch first. Prints a line of JSON for each size.

A size that would not end in time is dropped. A failure ends its own series, and no other.
"""

import argparse
import json
import math
import statistics
import sys
import time

import pairwarp

from .workloads import WORKLOADS, Pairing, Verification

# A short call is repeated beyond --runs, until its runs add up to this.
LEAST_SECONDS = 0.2


class Series:
    """One workload in one layout, at growing sizes."""

    def __init__(self, workload: str, layout: str) -> None:
        self.workload = workload
        self.layout = layout
        self.failed = False
        self._calls: Pairing | Verification | None = None
        self._seconds_an_item = 0.0  # at the last size, with inputs, warm-up and checks

    def record(self, items: int, runs: int, deadline: float) -> dict[str, object]:
        record = {"workload": self.workload, "layout": self.layout, "items": items}
        if time.monotonic() + items * self._seconds_an_item > deadline:
            return record | {"dropped": "it would not end within the time budget"}
        try:
            return record | self._measure(items, runs)
        except (ArithmeticError, MemoryError, pairwarp.PairwarpError) as error:
            self.failed = True
            return record | {"error": f"{type(error).__name__}: {error}"}

    def _measure(self, items: int, runs: int) -> dict[str, object]:
        if self._calls is None:
            # Loading modules, and perhaps compiling them, says nothing of the next size's cost.
            self._calls = WORKLOADS[self.workload](self.layout)
            self._calls.warm_up(1)
        start = time.monotonic()
        self._calls.warm_up(items)
        times = [self._calls.seconds(items) for _ in range(runs)]
        self._seconds_an_item = (time.monotonic() - start) / items
        while runs > 1 and sum(times) < LEAST_SECONDS:
            times.append(self._calls.seconds(items))
        median = statistics.median(times)
        return {
            "items_a_second": items / median,
            "seconds": median,
            "fastest_seconds": min(times),
            "slowest_seconds": max(times),
            "runs": len(times),
        }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--layouts", nargs="+", required=True)
    parser.add_argument("--sizes", nargs="+", type=int, required=True)
    parser.add_argument("--runs", type=int, default=1)
    parser.add_argument("--seconds", type=float, default=math.inf)
    arguments = parser.parse_args()

    deadline = time.monotonic() + arguments.seconds
    every = [Series(workload, layout) for workload in WORKLOADS for layout in arguments.layouts]
    for items in sorted(arguments.sizes):
        for series in every:
            if not series.failed:
                print(json.dumps(series.record(items, arguments.runs, deadline)), flush=True)
    return 1 if any(series.failed for series in every) else 0


if __name__ == "__main__":
    sys.exit(main())
