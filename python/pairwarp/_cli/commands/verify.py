"""Verify files of public keys, messages and signatures, with a verdict for each row."""

import argparse
import os

from ..._batches import Check
from ..._formats.text import DECODERS
from .. import tables
from ..console import Exit


def configure(parser: argparse.ArgumentParser) -> None:
    tables.configure(parser, "pubkey", "message", "signature")
    parser.add_argument("--message-encoding", default="hex", choices=DECODERS, help="default: hex")
    parser.add_argument(
        "--dst", type=os.fsencode, metavar="TEXT", help="replaces the domain separation tag"
    )


def run(args: argparse.Namespace) -> Exit:
    check = Check.of_signatures(args.point_encoding, args.message_encoding)
    return tables.run(args, check, dst=args.dst)
