"""Where the time of `pairwarp blocks` goes, and its peak memory as era files follow each other."""

import contextlib
import resource
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any
from unittest import mock

import pairwarp
from pairwarp._cli import block_files
from pairwarp.ethereum._blocks import committees
from pairwarp.ethereum._blocks.run import BlockRun

from .made_up_era import BLOCKS, CHAIN, SHAPES, write_eras

REPEATS = 4


@contextlib.contextmanager
def timing(*functions: tuple[object, str]) -> Iterator[dict[str, float]]:
    """Adds up the CPU time inside each function, under its name."""
    seconds: dict[str, float] = defaultdict(float)

    def timed(name: str, function: Any) -> Any:
        def call(*arguments: Any, **options: Any) -> Any:
            start = time.process_time()
            try:
                return function(*arguments, **options)
            finally:
                seconds[name] += time.process_time() - start

        return call

    with contextlib.ExitStack() as patches:
        for owner, name in functions:
            patches.enter_context(mock.patch.object(owner, name, timed(name, getattr(owner, name))))
        yield seconds


def measure(verifier: pairwarp.Verifier, validators: int) -> None:
    run = BlockRun(verifier, CHAIN, lambda: None)
    files = block_files.BlockFiles(run, None)

    def verify(*paths: Path) -> dict[str, float]:
        listings = (listing for path in paths for listing in files.listings(str(path)))
        with timing(
            (pairwarp.KeySet, "extend"),
            (pairwarp.Verifier, "fast_aggregate_verify"),
            (committees, "shuffled"),
            (block_files.BlockFiles, "_state_of"),
        ) as seconds:
            start = time.process_time()
            assert all(result for _, result in run.verify(listings))
            seconds["all"] = time.process_time() - start
        return seconds

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # In another process, so that this one's peak memory is the verifier's.
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            process.submit(write_eras, folder, validators).result()
        light = folder / SHAPES[-1].name
        first = verify(light)
        keys, state = first["extend"], first["_state_of"] - first["extend"]
        print(f"{validators:,} validators: {keys:.1f} s for the keys, {state:.2f} s for a state")
        for count in REPEATS, 2 * REPEATS:
            verify(*[light] * count)
            megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
            print(f"peak memory after a run of {count} era files: {megabytes:.0f} MB")

        print("| ms a block | verifying | shuffling | decoding and hashing | not verifying |")
        print("|---|---|---|---|---|")
        for shape in SHAPES:
            seconds = verify(folder / shape.name)
            whole, verifying = (
                seconds["all"] - seconds["_state_of"],
                seconds["fast_aggregate_verify"],
            )
            parts = verifying, seconds["shuffled"], whole - verifying - seconds["shuffled"]
            cells = " | ".join(f"{part / BLOCKS * 1e3:.1f}" for part in parts)
            print(f"| {shape.name} | {cells} | {1 - verifying / whole:.0%} |")
