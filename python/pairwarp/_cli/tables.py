"""Runs the commands that verify tables, here or on a cluster."""

import argparse
import contextlib
import os
from collections import Counter
from collections.abc import Generator

from .._batches import Check
from .._formats.block import Block
from .._formats.source import InputError, source_name
from .._worker import Settings
from . import arguments
from .checking import Outcome, ShowProgress, Task, check_files
from .cluster import check_files_on_cluster
from .console import Exit, ProgressLine, note
from .files import write_atomically
from .hint import better_options
from .verdict import Verdict


def verify_signatures(args: argparse.Namespace) -> Exit:
    return _run(args, Check.of_signatures(args.point_encoding, args.message_encoding), dst=args.dst)


def verify_possession(args: argparse.Namespace) -> Exit:
    return _run(args, Check.of_possession(args.point_encoding), pop_dst=args.pop_dst)


def _run(
    args: argparse.Namespace, check: Check, dst: bytes | None = None, pop_dst: bytes | None = None
) -> Exit:
    _check_paths(args.files, args.report)
    names = [getattr(args, f"{argument.name.lower()}_column") for argument in check.encodings]
    task = Task(names, check, args.threads)
    settings = Settings(
        args.scheme,
        dst,
        pop_dst,
        allow_uncompressed=args.allow_uncompressed,
        device=tuple(arguments.placement(args)["device"]),
        layout=args.layout,
        threads=args.threads,
    )

    def outcomes(show: ShowProgress) -> Generator[Outcome, None, None]:
        if args.scheduler is None:
            return check_files(args.files, task, settings.verifier(), show)
        return check_files_on_cluster(args.scheduler, args.files, task, settings, show)

    report = contextlib.nullcontext() if args.report is None else write_atomically(args.report)
    with report as file:
        verdict = Verdict(as_json=args.json, report=file, several_files=len(args.files) > 1)
        line = ProgressLine()
        found = outcomes(lambda rows, fraction: line.show(verdict.rows + rows, fraction))
        examples = _gather(found, args.files, verdict)
    status = verdict.conclude()
    if verdict.valid == 0 and (hint := better_options(examples, check, settings)):
        note(hint)
    return status


def _gather(outcomes: Generator[Outcome, None, None], files: list[str], verdict: Verdict) -> Block:
    """Adds every outcome to the verdict, and returns the first one's examples."""
    examples, empty = None, dict.fromkeys(files)
    with contextlib.closing(outcomes):
        for outcome in outcomes:
            lines = None if outcome.lines is None else outcome.lines.tolist()
            verdict.add(outcome.result, lines, file=outcome.file)
            examples = examples or outcome.examples
            empty.pop(outcome.file, None)
    no_rows = f"{', '.join(map(source_name, empty))}: no rows"
    if examples is None:
        raise InputError(no_rows)
    if empty:
        note(no_rows)
    return examples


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
