"""Verify the signatures and roots in Ethereum deposit_data files."""

import argparse
import functools

from ... import ethereum
from .. import arguments
from ..console import Exit
from ..records import verify_file
from ..verdict import Verdict


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="JSON; - for standard input")
    parser.add_argument(
        "--network",
        required=True,
        metavar="N",
        help="mainnet, sepolia, holesky, hoodi, or a genesis fork version in hex",
    )
    arguments.add_placement(parser)


def run(args: argparse.Namespace) -> Exit:
    verify = functools.partial(
        ethereum.verify_deposits, network=args.network, **arguments.placement(args)
    )
    verdict = Verdict(as_json=args.json, several_files=len(args.files) > 1)
    for path in args.files:
        verify_file(path, ("pubkey", "signature"), verify, verdict)
    return verdict.conclude()
