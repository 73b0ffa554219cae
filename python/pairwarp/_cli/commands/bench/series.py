"""Times several workloads at growing sizes, within a budget of time."""

import math
import statistics
import time
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ...._errors import PairwarpError
from .catalog import KZG_ROWS, Workload, workload
from .workloads import Place

Record = dict[str, Any]
"""One series at one size. It has the key "seconds", "dropped" or "error"."""

SIZES = tuple(4**k for k in range(11))

# A short call is repeated until its runs add up to this.
_LEAST_SECONDS = 0.05


class Series:
    """One workload on one curve in one place."""

    def __init__(self, name: str, curve: str, place: Place) -> None:
        self.label = {
            "workload": name,
            "curve": curve,
            "device": place.device,
            "layout": place.layout,
        }
        self._arguments = name, curve, place
        self.most_items = KZG_ROWS.get(name, math.inf)
        self._workload: Workload | None = None
        self.seconds_an_item = 0.0  # at the last size, with inputs, warm-up and checks

    def measure(self, items: int, runs: int) -> Record:
        if self._workload is None:
            # Loading modules, and perhaps compiling them, says nothing of the next size's cost.
            self._workload = workload(*self._arguments)
            self._workload.warm_up(1)
        start = time.monotonic()
        self._workload.warm_up(items)
        seconds = self._workload.prepare(items)
        times = [seconds() for _ in range(runs)]
        self.seconds_an_item = (time.monotonic() - start) / items
        while runs > 1 and sum(times) < _LEAST_SECONDS:
            times.append(seconds())
        median = statistics.median(times)
        return {
            "items_a_second": items / median,
            "seconds": median,
            "fastest_seconds": min(times),
            "slowest_seconds": max(times),
            "runs": len(times),
        }


def sweep(
    every: Sequence[Series], sizes: Iterable[int], runs: int, seconds: float
) -> Iterator[Record]:
    """Every series at the smallest size, then at the next, and so on.

    The smallest size is always measured. A later one is dropped if it would take more than its
    series' share of the time that is left. A failure ends its own series, and no other.
    """
    deadline = time.monotonic() + seconds
    running, stopped = list(every), []
    for items in sorted(set(sizes)):
        for place_in_line, series in enumerate(turn := running.copy()):
            share = max(deadline - time.monotonic(), 0) / (len(turn) - place_in_line)
            if items * series.seconds_an_item > share or items > series.most_items:
                running.remove(series)
                stopped.append(series)
                continue
            try:
                outcome = series.measure(items, runs)
            except (MemoryError, PairwarpError) as error:
                running.remove(series)
                outcome = {"error": str(error) or "out of memory"}
            yield series.label | {"items": items} | outcome
        for series in stopped:
            why = "take too much memory" if items > series.most_items else "not end in time"
            yield series.label | {"items": items, "dropped": f"it would {why}"}
