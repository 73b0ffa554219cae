"""What to tune next: each kernel's time on the card, and a sweep over blocks and chunks.

It prints a line of JSON for each figure as it goes, so that a hang loses only the rest.
"""

import argparse
import json
import os
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from unittest import mock

import pairwarp
from pairwarp._cli.commands.bench.catalog import workload
from pairwarp._cli.commands.bench.workloads import SIGNATURE_CURVE, Place, Timed

WORKLOADS = ["pairing", "verify-min-pk"]
SWEEP = {"BLOCK_THREADS": [32, 64, 128, 256], "ROWS_PER_THREAD": [1, 2, 4, 8, 16]}

Record = dict[str, object]


def prepared(name: str, layout: str, items: int, **settings: object) -> Timed:
    """A warm call, on a device that was opened with PAIRWARP_CUDA_<setting> in the environment."""
    pairwarp.release_devices()  # its idle queues have the earlier settings
    variables = {f"PAIRWARP_CUDA_{setting}": str(value) for setting, value in settings.items()}
    with mock.patch.dict(os.environ, variables):
        tuned = workload(name, SIGNATURE_CURVE, Place("cuda", layout))
    call = tuned.prepare(items)
    pairwarp.release_devices()  # making the rows may have left others
    call()
    return call


def covered(intervals: Iterable[tuple[float, float]]) -> float:
    """The length of their union."""
    total = reached = 0.0
    for start, end in sorted(intervals):
        total += max(end - max(start, reached), 0)
        reached = max(reached, end)
    return total


def profile(name: str, layout: str, items: int) -> Record:
    with tempfile.TemporaryDirectory() as folder:
        trace = Path(folder, "trace")
        call = prepared(name, layout, items, TRACE=trace)
        trace.write_text("")
        seconds = call()
        lines = [line.split() for line in trace.read_text().splitlines()]
    launches = defaultdict(list)
    for module, kernel, _threads, start, end in lines:
        launches[f"{module}_{kernel}"].append((float(start) / 1000, float(end) / 1000))
    busy = covered(interval for intervals in launches.values() for interval in intervals)
    times = {kernel: sum(end - start for start, end in each) for kernel, each in launches.items()}
    return {
        "seconds": seconds,
        "device_seconds": busy,
        "host_share": 1 - busy / seconds,
        "kernels": [
            {"kernel": kernel, "launches": len(launches[kernel]), "seconds": times[kernel]}
            for kernel in sorted(times, key=times.__getitem__, reverse=True)
        ],
    }


def sweep(name: str, layout: str, items: int, runs: int) -> Iterator[Record]:
    for setting, values in SWEEP.items():
        for value in values:
            call = prepared(name, layout, items, **{setting: value})
            seconds = min(call() for _ in range(runs))
            yield {setting.lower(): value, "seconds": seconds, "items_a_second": items / seconds}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=["profile", "sweep"])
    parser.add_argument("--layout", required=True)
    parser.add_argument("--items", type=int, required=True)
    parser.add_argument("--runs", type=int, default=1)
    options = parser.parse_args()
    for name in WORKLOADS:
        subject = {"workload": name, "layout": options.layout, "items": options.items}
        if options.task == "profile":
            records: Iterable[Record] = [profile(name, options.layout, options.items)]
        else:
            records = sweep(name, options.layout, options.items, options.runs)
        for record in records:
            print(json.dumps(subject | record), flush=True)


if __name__ == "__main__":
    main()
