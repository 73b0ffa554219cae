"""Verify every signature in beacon blocks. This is not the state transition."""

import argparse

from ..._formats.source import InputError
from ..._verifier import Verifier
from ...ethereum._blocks.chain import Chain
from ...ethereum._blocks.run import BlockRun
from ...ethereum._config import load_network
from ...ethereum._networks import NETWORKS
from .. import arguments
from ..block_files import BlockFiles
from ..console import Exit, ProgressLine
from ..verdict import Verdict


def configure(parser: argparse.ArgumentParser) -> None:
    names = ", ".join(network.name for network in NETWORKS if network.schedule)
    arguments.add_records(parser, f"{names}, or a config.yaml", "SSZ, snappy, JSON or era")
    parser.add_argument(
        "--state", metavar="FILE", help="a BeaconState in SSZ or snappy; era files have their own"
    )


def run(args: argparse.Namespace) -> Exit:
    chain = Chain.of(load_network(args.network))
    verdict, progress = (
        Verdict(as_json=args.json, several_files=len(args.files) > 1),
        ProgressLine(),
    )
    verifier = Verifier("ethereum", **arguments.placement(args))
    blocks = BlockRun(verifier, chain, lambda: progress.show(verdict.rows))
    files = BlockFiles(blocks, args.state)
    listings = (
        ((path, line), listing) for path in args.files for line, listing in files.listings(path)
    )
    for (path, line), result in blocks.verify(listings):
        labels = {"slot": result.slot.tolist(), "kind": result.kind.tolist()}
        verdict.add(result, [line] * len(result), file=path, labels=labels)
    if verdict.rows == 0:
        raise InputError("no blocks")
    return verdict.conclude()
