"""Options that several commands share."""

import argparse
from typing import TypedDict

from .. import _core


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
        choices=["auto", "warp", "tile", "thread"],
        help="how a GPU spreads a pairing over its lanes (default: auto)",
    )
    parser.add_argument("--threads", type=int, metavar="N", help="CPU threads (default: all cores)")


def placement(args: argparse.Namespace) -> Placement:
    """The keyword arguments that say where a call runs."""
    return {"device": args.device.split(","), "layout": args.layout, "threads": args.threads}
