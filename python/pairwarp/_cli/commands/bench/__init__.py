"""Measure this machine: throughput, latency, cold start, and where a GPU overtakes the CPU."""

import argparse
import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from .... import _core
from ...._errors import PairwarpError
from ...console import Exit, erase_progress, note
from . import catalog, plot, report, workloads
from .series import SIZES, Record, Series, sweep
from .workloads import Place

_MAIN_CURVES = ("bls12-381", "bn254")
_ROWS_FOR_A_VECTOR = 8  # "cpu" may give fewer to a scalar path
_ROWS_FOR_A_GPU = 2048  # "auto" gives a GPU this many in preference to one thread


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text} is not positive")
    return int(text)


def configure(parser: argparse.ArgumentParser) -> None:
    add, curves = parser.add_argument, _core.curves()
    add(
        "--workloads",
        nargs="+",
        choices=catalog.NAMES,
        default=catalog.NAMES,
        metavar="W",
        help=f"of {', '.join(catalog.NAMES)} (default: all)",
    )
    add(
        "--curves",
        nargs="+",
        choices=[*curves, "all"],
        default=[curve for curve in _MAIN_CURVES if curve in curves] or curves,
        metavar="C",
        help=f"of {', '.join(curves)}, or all (default: {' and '.join(_MAIN_CURVES)})",
    )
    add(
        "--device",
        nargs="+",
        default=["auto"],
        metavar="D",
        help="each is timed apart; auto (the default) is the CPU, and the GPU if there is one",
    )
    add(
        "--layout",
        default="auto",
        choices=["auto", *_core.layouts()],
        help="on a GPU, time only this one and warp (default: all)",
    )
    add("--threads", type=positive, metavar="N", help="CPU threads (default: all cores)")
    add("--sizes", nargs="+", type=positive, default=SIZES, metavar="N", help="default: 1 4 16 ...")
    add("--runs", type=positive, default=3, metavar="N", help="fewest timed calls (default: 3)")
    add("--seconds", type=positive, default=60, metavar="N", help="time budget (default: 60)")
    add("--plot", type=Path, metavar="FILE", help="draw throughput by size, as SVG, PNG or PDF")


def run(args: argparse.Namespace) -> Exit:
    curves = _core.curves() if "all" in args.curves else list(dict.fromkeys(args.curves))
    jobs = [
        (name, curve)
        for name in dict.fromkeys(args.workloads)
        for curve in curves
        if catalog.runs_on(name, curve)
    ]
    if not jobs:
        raise ValueError(
            f"signatures and KZG are on {workloads.SIGNATURE_CURVE}: add it to --curves"
        )
    figure = None if args.plot is None else plot.new_figure(args.plot)
    places = list(_places(args, curves[0]))

    records = []
    every = [Series(*job, place) for job in jobs for place in places]
    for record in sweep(every, args.sizes, args.runs, args.seconds):
        _show_progress(record)
        records.append(record)
    verifies = any(name in catalog.SCHEMES for name, _ in jobs)
    cold_starts = [_cold_start(place) for place in places if verifies]
    erase_progress()

    found = report.build(records, cold_starts, args.threads)
    print(json.dumps(found) if args.json else report.as_text(found))
    for failure in found["errors"]:
        note(f"error: {failure['workload']} on {report.place(failure)}: {failure['error']}")
    if figure is not None and found["results"]:
        plot.draw_throughput(figure, found)
        plot.save(figure, args.plot)
    return Exit.FAILED if found["errors"] else Exit.OK


def _places(args: argparse.Namespace, curve: str) -> Iterator[Place]:
    layouts = _core.layouts() if args.layout == "auto" else dict.fromkeys(["warp", args.layout])
    for device in dict.fromkeys(_device_ids(args.device, curve)):
        for layout in ["thread"] if device.startswith("cpu") else layouts:
            yield Place(device, layout, args.threads)


def _device_ids(names: Sequence[str], curve: str) -> Iterator[str]:
    """What the names stand for on this machine. A device that cannot run raises."""

    def chosen(name: str, rows: int) -> str:
        engine = Place(name, "thread", threads=1).engine(curve)
        return engine.pairing_check([b""] * rows, [b""] * rows).device

    for name in names:
        if name == "auto":
            yield from (chosen("cpu", _ROWS_FOR_A_VECTOR), chosen("auto", _ROWS_FOR_A_GPU))
        else:
            yield ",".join(chosen(one, _ROWS_FOR_A_VECTOR) for one in name.split(","))


def _cold_start(place: Place) -> Record:
    label = {"workload": "cold-start", "device": place.device, "layout": place.layout}
    try:
        return label | {"seconds": workloads.cold_start(place)}
    except PairwarpError as error:
        return label | {"error": str(error)}


def _show_progress(record: Record) -> None:
    if sys.stderr.isatty() and "seconds" in record:
        erase_progress()
        where = f"{record['workload']}, {record['curve']}, {report.place(record)}"
        print(f"{where}: {record['items']:,}", end="", file=sys.stderr, flush=True)
