"""Verify a CSV file of public keys, messages and signatures, with a verdict for each row."""

import argparse
import contextlib
import os
from collections.abc import Iterator

from .._verifier import Verifier
from . import arguments
from .batches import ARGUMENTS, DECODERS, Batch, batches
from .console import Exit, ProgressLine
from .files import write_atomically
from .source import InputError, numbered_lines, open_source
from .table import read_table
from .verdict import Verdict


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="- for standard input")
    arguments.add_scheme(parser)
    for name in ARGUMENTS:
        parser.add_argument(f"--{name}-column", default=name, metavar="C", help=f"default: {name}")
    parser.add_argument("--message-encoding", default="hex", choices=DECODERS, help="default: hex")
    parser.add_argument("--report", metavar="FILE", help="write every row's verdict, as CSV")
    arguments.add_placement(parser)


def run(args: argparse.Namespace) -> Exit:
    if args.report is not None and _is_input(args.report, args.file):
        raise ValueError(f"the report would overwrite the input, {args.report}")
    verifier = Verifier(args.scheme, **arguments.placement(args))
    report = contextlib.nullcontext() if args.report is None else write_atomically(args.report)
    with report as file:
        verdict, line = Verdict(as_json=args.json, report=file), ProgressLine()
        for batch in _read(args):
            pubkeys, messages, signatures = batch.columns

            def progress(done: int, total: int, rows: int = len(batch.lines)) -> None:
                line.show(verdict.rows + rows * done // max(total, 1))

            result = verifier.verify(pubkeys, messages, signatures, progress=progress)
            verdict.add(result, batch.lines, batch.explain)
    return verdict.conclude()


def _read(args: argparse.Namespace) -> Iterator[Batch]:
    """At least one batch, or an InputError that names the file."""
    names = [args.pubkey_column, args.message_column, args.signature_column]
    with open_source(args.file) as source:
        batch = None
        records = read_table(numbered_lines(source.text()), names)
        for batch in batches(records, args.message_encoding):
            yield batch
        if batch is None:
            raise InputError("no rows")


def _is_input(report: str, file: str) -> bool:
    source = 0 if file == "-" else file
    return os.path.isfile(report) and os.path.samestat(os.stat(report), os.stat(source))
