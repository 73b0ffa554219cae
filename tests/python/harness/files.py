"""Signature files, and `pairwarp verify` run on them in this process."""

import base64
import contextlib
import json
from unittest import mock

from pairwarp._cli import main
from pairwarp._formats.readers import Request, reader_for
from pairwarp._formats.source import Source, open_source

from . import needs
from .signatures import ETHEREUM

# Rows 0 to 2 are valid, row 3 is a mismatch and row 4 is valid. Row 0's message is empty.
BATCH = ETHEREUM.named("valid, 0", "valid, 9", "valid, a shared", "negated", "valid, after")
HEADER = ["name", "pubkey", "message", "signature"]
ROWS = [[f"row {i}", *(row[key] for key in HEADER[1:])] for i, row in enumerate(BATCH.rows)]
OBJECTS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]


def table(header=HEADER, rows=ROWS, cell=str, delimiter=",", end="\n"):
    return "".join(delimiter.join(row) + end for row in [header, *(map(cell, r) for r in rows)])


def verify_files(capsys, *arguments, command="verify"):
    """(exit status, verdict, standard error)."""
    status = main([command, "--scheme=ethereum", "--device=cpu", "--json", *map(str, arguments)])
    output = capsys.readouterr()
    return status, json.loads(output.out or "null"), output.err


def invalid(verdict, *keys):
    return [tuple(row[key] for key in keys) for row in verdict["invalid"]]


@contextlib.contextmanager
def open_reader(path, names=HEADER[1:], threads=1):
    with open_source(str(path)) as source:
        yield reader_for(source, Request(names, lambda remark: None, threads))


def read(path, part=None, **options):
    """Each row's line, with its cells before decoding or else its fault."""
    with open_reader(path, **options) as reader:
        return [
            (None if block.lines is None else block.lines[i], block.faults.get(i, cells))
            for block in reader.blocks(part)
            for i, cells in enumerate(zip(*block.columns, strict=True))
        ]


@contextlib.contextmanager
def pieces_of(size):
    """Files are read that many bytes at a time, after their first line."""
    text = Source.text

    def cut(source, _piece=None):
        head, ending, rest = b"".join(text(source)).partition(b"\n")
        return iter([head + ending, *(rest[i : i + size] for i in range(0, len(rest), size))])

    with mock.patch.object(Source, "text", cut):
        yield


def in_base64(cell):
    return base64.b64encode(bytes.fromhex(cell)).decode()


def uncompressed(name, key, message, signature):
    """The row with its points in Zcash's long form, by py_ecc."""
    points, curve = needs("py_ecc.bls.g2_primitives"), needs("py_ecc.optimized_bls12_381")
    g1 = curve.normalize(points.pubkey_to_G1(bytes.fromhex(key)))
    g2 = curve.normalize(points.signature_to_G2(bytes.fromhex(signature)))
    key = "".join(f"{int(x):096x}" for x in g1)
    return [name, key, message, "".join(f"{int(c):096x}" for x in g2 for c in x.coeffs[::-1])]
