"""Check that the deposits in Ethereum deposit_data files are signed, and fit to be sent."""

import argparse

from ..._verifier import Verifier
from ...ethereum._deposit_run import DepositRun
from ...ethereum._networks import NAMES, read_network
from .. import arguments
from ..console import Exit
from ..records import verify_files


def configure(parser: argparse.ArgumentParser) -> None:
    arguments.add_records(parser, f"{NAMES}, or a genesis fork version in hex")


def run(args: argparse.Namespace) -> Exit:
    network = read_network(args.network)
    deposits = DepositRun(Verifier("ethereum", **arguments.placement(args)), network)
    return verify_files(args.files, ("pubkey", "signature"), deposits.verify, as_json=args.json)
