"""Signature files, and `pairwarp verify` run on them in this process."""

import json

from pairwarp._cli import main

from .signatures import ETHEREUM

# Rows 0 to 2 are valid, row 3 is a mismatch and row 4 is valid. Row 0's message is empty.
BATCH = ETHEREUM.named("valid, 0", "valid, 9", "valid, a shared", "negated", "valid, after")
HEADER = ["name", "pubkey", "message", "signature"]
ROWS = [[f"row {i}", *(row[key] for key in HEADER[1:])] for i, row in enumerate(BATCH.rows)]
OBJECTS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]


def table(header=HEADER, rows=ROWS, cell=str, delimiter=",", end="\n"):
    return "".join(delimiter.join(row) + end for row in [header, *(map(cell, r) for r in rows)])


def verify_files(capsys, *arguments):
    """(exit status, verdict, standard error)."""
    status = main(["verify", "--scheme=ethereum", "--device=cpu", "--json", *map(str, arguments)])
    output = capsys.readouterr()
    return status, json.loads(output.out or "null"), output.err


def invalid(verdict, *keys):
    return [tuple(row[key] for key in keys) for row in verdict["invalid"]]
