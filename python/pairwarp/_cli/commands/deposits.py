"""Check that the deposits in Ethereum deposit_data files are signed, and fit to be sent."""

import argparse

from ..._verifier import Verifier
from ...ethereum._deposit_run import DepositRun
from ...ethereum._networks import NAMES, read_network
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
        help=f"{NAMES}, or a genesis fork version in hex",
    )
    arguments.add_placement(parser)


def run(args: argparse.Namespace) -> Exit:
    network = read_network(args.network)
    deposits = DepositRun(Verifier("ethereum", **arguments.placement(args)), network)
    verdict = Verdict(as_json=args.json, several_files=len(args.files) > 1)
    for path in args.files:
        verify_file(path, ("pubkey", "signature"), deposits.verify, verdict)
    return verdict.conclude()
