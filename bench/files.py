"""Measures what reading a file adds to `pairwarp verify`: its time, and its peak memory.

By default each file repeats a sample of distinct rows that is longer than a batch, so no batch has
two rows that share a Miller loop. Run it with nothing else running.

With --reading-only, files of random bytes are read and decoded into batches, and not verified.
"""

import argparse
import gzip
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import pairwarp
import pyarrow.parquet
from pairwarp._batches import Check, batches
from pairwarp._formats.readers import Request, reader_for
from pairwarp._formats.source import open_source
from pairwarp._job import Job

SCHEME = "ethereum"
NAMES = ("pubkey", "message", "signature")
DISTINCT_ROWS = 2**17
JSON_ROW = '{{"pubkey": "0x{}", "message": "0x{}", "signature": "0x{}"}}'

Files: TypeAlias = Iterator[tuple[str, int, Path]]
"""Each file's format, rows and path. It exists until the next is taken."""


class Run(NamedTuple):
    seconds: float  # Reading and verifying, as the command reports it.
    wall_seconds: float  # With the interpreter's start.
    megabytes: float


def make_sample(folder: Path, rows: int, distinct: int) -> None:
    rows = min(rows, DISTINCT_ROWS)
    sample = pairwarp.testing.sample(min(rows, distinct), SCHEME)
    np.savez(folder / "sample.npz", *(np.resize(c, (rows, c.shape[1])) for c in sample))


def make_noise(folder: Path, rows: int, distinct: int) -> None:
    """In place of the sample, where nothing is verified."""
    random, rows = np.random.default_rng(0), min(rows, distinct)
    columns = (random.integers(256, size=(rows, width), dtype=np.uint8) for width in (48, 32, 96))
    np.savez(folder / "sample.npz", *columns)


def repeated(folder: Path, rows: int) -> Iterator[list[Any]]:
    """The sample's three columns, again and again until there are `rows` rows."""
    columns = list(np.load(folder / "sample.npz").values())
    for start in range(0, rows, len(columns[0])):
        yield [column[: rows - start] for column in columns]


def write_text(
    path: Path, rows: int, *, head: str, row: str, between: str = "\n", tail: str = "\n"
) -> None:
    opener: Callable[..., Any] = open
    if path.suffix == ".gz":
        opener = partial(gzip.open, compresslevel=1)
    with opener(path, "wt") as file:
        for turn, columns in enumerate(repeated(path.parent, rows)):
            cells = ([cell.tobytes().hex() for cell in column] for column in columns)
            file.write((between if turn else head) + between.join(map(row.format, *cells)))
        file.write(tail)


def write_parquet(path: Path, rows: int, *, as_hex: bool) -> None:
    """In row groups of 2^20 rows, as pandas and pyarrow write them."""

    def table(columns: list[Any]) -> Any:
        cells = ([cell.tobytes() for cell in column] for column in columns)
        values = [[cell.hex() for cell in column] if as_hex else column for column in cells]
        return pyarrow.table(values, names=NAMES)

    whole = table(next(repeated(path.parent, rows)))
    slices = [whole[: rows - start] for start in range(0, rows, len(whole))]
    pyarrow.parquet.write_table(pyarrow.concat_tables(slices), path, row_group_size=2**20)


FORMATS: dict[str, Callable[[Path, int], None]] = {
    "csv": partial(write_text, head="pubkey,message,signature\n", row="{},{},{}"),
    "csv.gz": partial(write_text, head="pubkey,message,signature\n", row="{},{},{}"),
    "quoted.csv": partial(write_text, head="pubkey,message,signature\n", row='"{}","{}","{}"'),
    "jsonl": partial(write_text, head="", row=JSON_ROW),
    "json": partial(write_text, head="[", row=JSON_ROW, between=",", tail="]"),
    "parquet": partial(write_parquet, as_hex=False),
    "hex.parquet": partial(write_parquet, as_hex=True),
}


def verify_arrays(folder: Path, rows: int, device: str, threads: int | None) -> float:
    """The seconds that the same rows take when they are already in memory."""
    verifier = pairwarp.Verifier(SCHEME, device=device, threads=threads)
    pieces = list(repeated(folder, rows))
    start = time.perf_counter()
    if not all(verifier.verify(*columns) for columns in pieces):
        raise SystemExit("wrong result: the sample is not valid")
    return time.perf_counter() - start


def verify_file(path: Path, rows: int, device: str, threads: int | None) -> Run:
    command = [sys.executable, "-m", "pairwarp", "verify", str(path), "--json"]
    command += [f"--scheme={SCHEME}", f"--device={device}"]
    command += [f"--threads={threads}"] if threads else []
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        verdict = json.loads(process.stdout.read() or "{}")
        _, _, usage = os.wait4(process.pid, 0)
    if not verdict.get("rows") == verdict.get("valid") == rows:
        raise SystemExit(f"wrong result: {path.name} does not have {rows} valid rows")
    return Run(verdict["seconds"], time.perf_counter() - start, peak_megabytes(usage))


def read_file(path: Path, rows: int, threads: int) -> tuple[float, float, float]:
    """The CPU's and the clock's microseconds a row, from opening the file; and the peak memory."""
    job = Job(pairwarp.Verifier(SCHEME, device="cpu"))
    cpu, clock = time.process_time(), time.perf_counter()
    with open_source(str(path)) as source:
        reader = reader_for(source, Request(NAMES, print, threads))
        found = sum(
            np.count_nonzero(~np.any([cells.flaws for cells in batch.columns], axis=0))
            for batch in batches(reader.blocks(), Check.of_signatures("hex", "hex"), job, threads)
        )
    cpu, clock = time.process_time() - cpu, time.perf_counter() - clock
    if found != rows:
        raise SystemExit(f"wrong result: {path.name} does not have {rows} whole rows")
    peak = peak_megabytes(resource.getrusage(resource.RUSAGE_SELF))
    return cpu * 1e6 / rows, clock * 1e6 / rows, peak


def peak_megabytes(usage: resource.struct_rusage) -> float:
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def in_own_process(function: Callable[..., Any], *arguments: object) -> Any:
    """Keeps this process small: Linux counts a parent's memory in its child's peak."""
    with ProcessPoolExecutor(1, get_context("spawn")) as executor:
        return executor.submit(function, *arguments).result()


def files(folder: Path, kinds: list[str], sizes: list[int]) -> Files:
    for kind, rows in product(kinds, sizes):
        in_own_process(FORMATS[kind], path := folder / f"rows.{kind}", rows)
        yield kind, rows, path
        path.unlink()


def report_reading(files: Files, args: argparse.Namespace) -> None:
    print("| format | rows | CPU, us a row | clock, us a row | peak, MB |")
    print("|---|--:|--:|--:|--:|")
    for kind, rows, path in files:
        runs = [in_own_process(read_file, path, rows, args.threads or 1) for _ in range(args.runs)]
        cpu, clock, peak = map(statistics.median, zip(*runs, strict=True))
        print(f"| {kind} | {rows:,} | {cpu:.2f} | {clock:.2f} | {peak:.0f} |", flush=True)


def report_command(files: Files, args: argparse.Namespace) -> None:
    print("| format | rows | arrays, s | file, s | added | whole command, s | peak, MB | growth |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    first_peak: dict[str, float] = {}
    where = args.device, args.threads
    for kind, rows, path in files:
        baselines, runs = [], []
        for _ in range(args.runs):  # In turn, so that both meet the same machine.
            if not args.memory_only:
                baselines.append(in_own_process(verify_arrays, path.parent, rows, *where))
            runs.append(verify_file(path, rows, *where))

        seconds, wall_seconds, peak = map(statistics.median, zip(*runs, strict=True))
        arrays = added = ""
        if baselines:
            ratios = (run.seconds / base for run, base in zip(runs, baselines, strict=True))
            arrays = f"{statistics.median(baselines):.2f}"
            added = f"{statistics.median(ratios) - 1:+.1%}"
        print(
            f"| {kind} | {rows:,} | {arrays} | {seconds:.2f} | {added} | {wall_seconds:.2f} "
            f"| {peak:.0f} | {peak / first_peak.setdefault(kind, peak):.2f} |",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, nargs="+", default=[100_000, 1_000_000], metavar="N")
    parser.add_argument("--formats", nargs="+", choices=FORMATS, default=list(FORMATS))
    parser.add_argument("--runs", type=int, default=1, help="print the medians of this many")
    parser.add_argument("--memory-only", action="store_true", help="skip the runs from arrays")
    parser.add_argument("--reading-only", action="store_true", help="verify nothing")
    parser.add_argument(
        "--distinct", type=int, default=DISTINCT_ROWS, help="few make a long file quick to verify"
    )
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--threads", type=int)
    parser.add_argument("--folder", help="for the files, at up to 410 bytes a row")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory(dir=args.folder) as name:
        make = make_noise if args.reading_only else make_sample
        in_own_process(make, Path(name), max(args.rows), args.distinct)
        report = report_reading if args.reading_only else report_command
        report(files(Path(name), args.formats, args.rows), args)


if __name__ == "__main__":
    main()
