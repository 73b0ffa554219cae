"""Verify the KZG proofs of the beacon API's blob sidecars and data-column sidecars."""

import argparse
from collections.abc import Iterable, Iterator

from ... import _core
from ..._formats.json_responses import response_items
from ..._formats.source import InputError, open_source
from ..._job import Job
from ..._options import options
from ...kzg._sidecars import Row, is_sidecar, rows_of, verdicts
from .. import arguments
from ..console import Exit, ProgressLine
from ..verdict import Verdict

_SECURITY_BITS = 64
_BYTES_FOR_A_ROW = 2**10  # With the verifier's rows for a batch, this sets its size.
_MOST_BYTES = 2**28


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="JSON or JSON Lines; - for standard input"
    )
    arguments.add_placement(parser)


def run(args: argparse.Namespace) -> Exit:
    verdict = Verdict(as_json=args.json, several_files=len(args.files) > 1)
    where = options(**arguments.placement(args), max_memory=None)
    job = Job(_core.ProofVerifier(_SECURITY_BITS, where))
    for path in args.files:
        with open_source(path) as source:
            before = verdict.rows
            rows = (row for item in response_items(source, is_sidecar) for row in rows_of(*item))
            for batch in _batches(rows, min(job.batch_rows * _BYTES_FOR_A_ROW, _MOST_BYTES)):
                _verify(job.verifier_for(len(batch)), batch, path, verdict)
            if verdict.rows == before:
                raise InputError("no sidecars")
    return verdict.conclude()


def _batches(rows: Iterable[Row], most_bytes: int) -> Iterator[list[Row]]:
    """Each has blobs, or cells. A row with a fault suits either."""
    batch: list[Row] = []
    size = 0
    for row in rows:
        is_other = batch and not row.fault and (row.column is None) != (batch[0].column is None)
        if is_other or size >= most_bytes:
            yield batch
            batch, size = [], 0
        batch.append(row)
        size += _BYTES_FOR_A_ROW + len(row.data or b"")
    if batch:
        yield batch


def _verify(verifier: _core.ProofVerifier, rows: list[Row], path: str, verdict: Verdict) -> None:
    line = ProgressLine()
    result = verdicts(verifier, rows, lambda done, _: line.show(verdict.rows + done))
    lines = [row.line for row in rows]
    verdict.add(result, lines, lambda i, reason: rows[i].label + reason, file=path)
