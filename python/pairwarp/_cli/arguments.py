"""Options that several commands share."""

import argparse
from typing import TypedDict

from .. import _core
from .._formats.text import POINT_ENCODINGS


class Placement(TypedDict):
    device: list[str]
    layout: str
    threads: int | None


def add_scheme(parser: argparse.ArgumentParser) -> None:
    schemes = _core.schemes()
    parser.add_argument(
        "--scheme", required=True, choices=schemes, metavar="S", help=", ".join(schemes)
    )


def add_placement(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--device",
        default="auto",
        metavar="D",
        help="auto (the default), cpu, cuda, an id from `pairwarp devices`, or cuda:0,cuda:1",
    )
    parser.add_argument(
        "--layout",
        default="auto",
        choices=["auto", *_core.layouts()],
        help="how a GPU spreads a pairing over its lanes (default: auto)",
    )
    parser.add_argument("--threads", type=int, metavar="N", help="CPU threads (default: all cores)")


def add_table(parser: argparse.ArgumentParser, *columns: str) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="CSV, TSV, JSON, JSON Lines or Parquet, gzip or not; - for standard input",
    )
    add_scheme(parser)
    for name in columns:
        parser.add_argument(
            f"--{name}-column", default=name, metavar="C", help=f"a name or a.b (default: {name})"
        )
    parser.add_argument(
        "--point-encoding", default="hex", choices=POINT_ENCODINGS, help="default: hex"
    )
    parser.add_argument(
        "--allow-uncompressed", action="store_true", help="take points in their long form too"
    )
    parser.add_argument("--report", metavar="FILE", help="write every row's verdict, as CSV")
    parser.add_argument(
        "--scheduler", metavar="ADDRESS", help="of a Dask cluster whose workers can read the files"
    )
    add_placement(parser)


def add_records(parser: argparse.ArgumentParser, networks: str, formats: str = "JSON") -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help=f"{formats}; - for standard input")
    parser.add_argument("--network", required=True, metavar="N", help=networks)
    add_placement(parser)


def placement(args: argparse.Namespace) -> Placement:
    """The keyword arguments that say where a call runs."""
    return {"device": args.device.split(","), "layout": args.layout, "threads": args.threads}
