"""Verify files of public keys and their proofs of possession, with a verdict for each row."""

import argparse
import os

from ..._batches import Check
from .. import tables
from ..console import Exit


def configure(parser: argparse.ArgumentParser) -> None:
    tables.configure(parser, "pubkey", "proof")
    parser.add_argument(
        "--pop-dst", type=os.fsencode, metavar="TEXT", help="replaces the domain separation tag"
    )


def run(args: argparse.Namespace) -> Exit:
    return tables.run(args, Check.of_possession(args.point_encoding), pop_dst=args.pop_dst)
