"""A Batcher's rate with many callers, beside one call on as many rows; and its latency."""

import asyncio
import statistics
import time
from concurrent.futures import ThreadPoolExecutor

import pairwarp

from .clock import cpu_seconds

CALLERS = 1000
ROWS_EACH = 4  # A caller sends its next row when it has the last one's verdict.


def measure(verifier: pairwarp.Verifier, rounds: int) -> None:
    columns = pairwarp.testing.sample(CALLERS, "ethereum")
    rows = [tuple(cell.tobytes() for cell in row) for row in zip(*columns, strict=True)]

    def in_one_call() -> None:
        for _ in range(ROWS_EACH):
            assert verifier.verify(*columns)

    with pairwarp.Batcher(verifier) as batcher, ThreadPoolExecutor(CALLERS) as threads:

        def thread(row: tuple[bytes, ...]) -> None:
            for _ in range(ROWS_EACH):
                assert batcher.submit(*row).result()

        async def task(row: tuple[bytes, ...]) -> None:
            for _ in range(ROWS_EACH):
                assert await batcher.verify(*row)

        async def tasks() -> None:
            await asyncio.gather(*map(task, rows))

        def latency() -> float:
            start = time.perf_counter()
            assert batcher.submit(*rows[0]).result()
            return time.perf_counter() - start

        idle = statistics.median(latency() for _ in range(50))
        plain, *others = cpu_seconds(
            in_one_call,
            lambda: list(threads.map(thread, rows)),
            lambda: asyncio.run(tasks()),
            rounds=rounds,
        )
    scale = 1e6 / (CALLERS * ROWS_EACH)
    print(f"one call of {CALLERS:,} rows: {plain * scale:.0f} us a row")
    for name, seconds in zip(("threads", "tasks"), others, strict=True):
        print(
            f"{CALLERS:,} {name}: {seconds * scale:.0f} us a row, {plain / seconds:.0%} of its rate"
        )
    print(f"a lone row: {idle * 1e3:.1f} ms by the wall clock, with the default delay")
