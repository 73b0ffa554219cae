"""Verify files of public keys, messages and signatures, with a verdict for each row."""

import argparse
import os

from ..._formats.text import DECODERS
from .. import arguments
from ..console import Exit


def configure(parser: argparse.ArgumentParser) -> None:
    arguments.add_table(parser, "pubkey", "message", "signature")
    parser.add_argument("--message-encoding", default="hex", choices=DECODERS, help="default: hex")
    parser.add_argument(
        "--dst", type=os.fsencode, metavar="TEXT", help="replaces the domain separation tag"
    )


def run(args: argparse.Namespace) -> Exit:
    from ..tables import verify_signatures  # It loads pyarrow, which other commands start without.

    return verify_signatures(args)
