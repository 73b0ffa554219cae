"""Times how soon Ctrl-C stops a call on the CPU, and how soon OpenCL gives its first verdict.

Ctrl-C is pressed at random moments of long calls, on every CPU path; the figure is the longest
time from the signal to KeyboardInterrupt. A start is a whole `pairwarp verify` process on one
row, first with empty caches and then with what that run left.
"""

import argparse
import os
import random
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pairwarp

ROWS = 200_000  # more than any CPU finishes before the signal


def interrupt_latency(call: Callable[[], object], delay: float) -> float:
    """Seconds from a signal, `delay` seconds into the call, until its caller has control."""
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    due = time.perf_counter() + delay
    signal.setitimer(signal.ITIMER_REAL, delay)
    try:
        call()
    except KeyboardInterrupt:
        return time.perf_counter() - due
    raise SystemExit("a call ended before it could be interrupted")


def long_calls(device: str, curves: list[str]) -> Iterator[tuple[str, Callable[[], object]]]:
    # Equal rows within a chunk would share their work.
    sample = pairwarp.testing.sample(4096, "ethereum", device="cpu")
    columns = [np.resize(column, (ROWS, column.shape[1])) for column in sample]
    yield "verify", partial(pairwarp.Verifier("ethereum", device=device).verify, *columns)
    for curve in curves:
        engine = pairwarp.Engine(curve, device=device)
        g1, g2 = (column.repeat(ROWS, 0) for column in (engine.g1_mul([2]), engine.g2_mul([3])))
        yield f"{curve} pairing", partial(engine.pairing, g1, g2, exact=True)
        yield f"{curve} multi_pairing", partial(engine.multi_pairing, g1, g2)


def report_interrupts(curves: list[str], presses: int) -> None:
    chance = random.Random(0)
    for device in pairwarp.devices():
        if device.usable and device.id.startswith("cpu"):
            for name, call in long_calls(device.id, curves):
                delays = (chance.uniform(0.05, 1) for _ in range(presses))
                worst = max(interrupt_latency(call, delay) for delay in delays)
                print(f"Ctrl-C on {device.id}, {name}: at most {1000 * worst:.0f} ms", flush=True)


def report_starts(device: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        rows, cache = Path(folder, "rows.csv"), Path(folder, "cache")
        environment = os.environ | {"XDG_CACHE_HOME": str(cache), "POCL_CACHE_DIR": f"{cache}/pocl"}

        def seconds_for(*arguments: str | Path) -> float:
            start = time.perf_counter()
            command = [sys.executable, "-m", "pairwarp", *arguments, "--scheme", "ethereum"]
            subprocess.run(command, env=environment, check=True, stdout=subprocess.DEVNULL)
            return time.perf_counter() - start

        seconds_for("sample", "1", "-o", rows)
        for state in ("empty", "filled"):
            seconds = seconds_for("verify", rows, "--device", device)
            print(f"First verdict on {device}, cache {state}: {seconds:.1f} s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["interrupts", "starts"])
    parser.add_argument("--curves", nargs="+", default=["bn638"], help="default: the slowest")
    parser.add_argument("--presses", type=int, default=10, help="for each call and path")
    parser.add_argument("--opencl", default="opencl", metavar="DEVICE")
    args = parser.parse_args()
    if args.only != "starts":
        report_interrupts(args.curves, args.presses)
    if args.only != "interrupts":
        report_starts(args.opencl)


if __name__ == "__main__":
    main()
