"""What a call costs, in products or in time."""

import statistics
import time
from collections import Counter
from collections.abc import Callable


def products(counted: Counter[str]) -> int:
    """In Fp, squares included."""
    return counted["fp.mul"] + counted["fp.sqr"]


def cpu_milliseconds(call: Callable[[], object], runs: int = 5) -> float:
    """The median of this process's CPU time over `runs` calls."""
    times = []
    for _ in range(runs):
        start = time.process_time()
        call()
        times.append(time.process_time() - start)
    return 1000 * statistics.median(times)
