"""Verify a file of drand beacons, with their randomness and their links."""

import argparse
import functools
import os

from ... import drand
from ..._formats.json_text import load_json
from ...drand._chains import KNOWN_CHAINS
from .. import arguments
from ..console import Exit
from ..records import verify_file
from ..verdict import Verdict


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="JSON or JSON Lines; - for standard input")
    parser.add_argument(
        "--chain",
        required=True,
        metavar="C",
        help="mainnet, quicknet, evmnet, or a JSON file with a chain's info",
    )
    arguments.add_placement(parser)


def run(args: argparse.Namespace) -> Exit:
    verify = functools.partial(
        drand.verify_beacons, _chain(args.chain), **arguments.placement(args)
    )
    verdict = Verdict(as_json=args.json)
    verify_file(args.file, ("round",), verify, verdict)
    return verdict.conclude()


def _chain(argument: str) -> str | dict[str, object]:
    """A known name wins, so that a file called "mainnet" cannot bring a key of its own."""
    if argument.lower() in KNOWN_CHAINS:
        return argument
    if not os.path.exists(argument):
        names = ", ".join(KNOWN_CHAINS)
        raise ValueError(f"--chain must be {names}, or a file of chain info: no file {argument!r}")
    info = load_json(argument)
    if not isinstance(info, dict):
        raise ValueError(f"{argument}: a chain's info must be a JSON object")
    return info
