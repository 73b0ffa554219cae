"""Verify validator registrations, as Ethereum's builder API takes them."""

import argparse

from ..._verifier import Verifier
from ...ethereum._config import load_network
from ...ethereum._messages import REGISTRATION, MessageRun
from ...ethereum._networks import NAMES
from .. import arguments
from ..console import Exit
from ..records import verify_files


def configure(parser: argparse.ArgumentParser) -> None:
    arguments.add_records(parser, f"{NAMES}, a genesis fork version in hex, or a config.yaml")


def run(args: argparse.Namespace) -> Exit:
    network = load_network(args.network)
    messages = MessageRun(Verifier("ethereum", **arguments.placement(args)), REGISTRATION, network)
    return verify_files(args.files, ("message", "signature"), messages.verify, as_json=args.json)
