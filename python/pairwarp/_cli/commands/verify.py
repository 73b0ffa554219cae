"""Verify files of public keys, messages and signatures, with a verdict for each row."""

import argparse
import contextlib
import os
from collections import Counter
from collections.abc import Generator
from typing import Any

from ..._formats.block import ARGUMENTS
from ..._formats.source import InputError, source_name
from ..._formats.text import DECODERS
from ..._verifier import Verifier
from ..._worker import Settings
from .. import arguments
from ..checking import Columns, Outcome, ShowProgress, check_files
from ..cluster import check_files_on_cluster
from ..console import Exit, ProgressLine, note
from ..files import write_atomically
from ..hint import better_options
from ..verdict import Verdict


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="CSV, TSV, JSON, JSON Lines or Parquet, gzip or not; - for standard input",
    )
    arguments.add_scheme(parser)
    for name in ARGUMENTS:
        parser.add_argument(f"--{name}-column", default=name, metavar="C", help=f"default: {name}")
    parser.add_argument("--message-encoding", default="hex", choices=DECODERS, help="default: hex")
    parser.add_argument("--report", metavar="FILE", help="write every row's verdict, as CSV")
    parser.add_argument(
        "--scheduler", metavar="ADDRESS", help="of a Dask cluster whose workers can read the files"
    )
    arguments.add_placement(parser)


def run(args: argparse.Namespace) -> Exit:
    _check_paths(args.files, args.report)
    report = contextlib.nullcontext() if args.report is None else write_atomically(args.report)
    with report as file:
        verdict = Verdict(as_json=args.json, report=file, several_files=len(args.files) > 1)
        line = ProgressLine()
        examples: list[tuple[Any, ...]] = []
        empty = dict.fromkeys(args.files)
        outcomes = _outcomes(args, lambda rows, fraction: line.show(verdict.rows + rows, fraction))
        with contextlib.closing(outcomes):
            for outcome in outcomes:
                verdict.add(outcome.result, outcome.lines, file=outcome.file)
                examples = examples or outcome.examples
                empty.pop(outcome.file, None)
        if empty:
            no_rows = f"{', '.join(map(source_name, empty))}: no rows"
            if verdict.rows == 0:
                raise InputError(no_rows)
            note(no_rows)
    status = verdict.conclude()
    if verdict.valid == 0 and (
        hint := better_options(examples, args.scheme, args.message_encoding)
    ):
        note(hint)
    return status


def _outcomes(args: argparse.Namespace, show: ShowProgress) -> Generator[Outcome, None, None]:
    names = [args.pubkey_column, args.message_column, args.signature_column]
    columns = Columns(names, args.message_encoding)
    where = arguments.placement(args)
    if args.scheduler is None:
        return check_files(args.files, columns, Verifier(args.scheme, **where), show)
    settings = Settings(
        args.scheme, device=tuple(where["device"]), layout=args.layout, threads=args.threads
    )
    return check_files_on_cluster(args.scheduler, args.files, columns, settings, show)


def _check_paths(files: list[str], report: str | None) -> None:
    for file, count in Counter(files).items():
        if count > 1:
            raise ValueError(f"{source_name(file)} is named twice")
        if report is not None and _is_same_file(report, file):
            raise ValueError(f"the report would overwrite the input, {report}")


def _is_same_file(report: str, file: str) -> bool:
    source = 0 if file == "-" else file
    if not (os.path.isfile(report) and os.path.exists(source)):
        return False
    return os.path.samestat(os.stat(report), os.stat(source))
