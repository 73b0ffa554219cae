"""Verify Ethereum's signed changes of BLS withdrawal credentials to an address."""

import argparse

from ..._verifier import Verifier
from ...ethereum._config import load_network
from ...ethereum._messages import BLS_CHANGE, MessageRun
from ...ethereum._networks import NAMES
from .. import arguments
from ..console import Exit
from ..records import verify_files


def configure(parser: argparse.ArgumentParser) -> None:
    arguments.add_records(parser, f"{NAMES}, or a config.yaml")
    parser.add_argument(
        "--genesis-validators-root", metavar="HEX", help="for ephemery, or a network of your own"
    )


def run(args: argparse.Namespace) -> Exit:
    network = load_network(args.network, args.genesis_validators_root)
    messages = MessageRun(Verifier("ethereum", **arguments.placement(args)), BLS_CHANGE, network)
    return verify_files(args.files, ("message", "signature"), messages.verify, as_json=args.json)
