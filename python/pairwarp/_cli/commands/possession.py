"""Verify files of public keys and their proofs of possession, with a verdict for each row."""

import argparse
import os

from .. import arguments
from ..console import Exit


def configure(parser: argparse.ArgumentParser) -> None:
    arguments.add_table(parser, "pubkey", "proof")
    parser.add_argument(
        "--pop-dst", type=os.fsencode, metavar="TEXT", help="replaces the domain separation tag"
    )


def run(args: argparse.Namespace) -> Exit:
    from ..tables import verify_possession  # It loads pyarrow, which other commands start without.

    return verify_possession(args)
