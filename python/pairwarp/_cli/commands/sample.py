"""Write a CSV file of signatures made with throwaway keys."""

import argparse
import json
import sys

from ... import testing
from ..._columns import ByteArray
from .. import arguments
from ..console import Exit, ProgressLine, erase_progress
from ..files import write_atomically


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("rows", type=int, metavar="N", help="the number of rows")
    arguments.add_scheme(parser)
    parser.add_argument("--bad", type=int, default=0, metavar="K", help="make K of them invalid")
    parser.add_argument("--seed", type=int, default=0, help="chooses the keys and the messages")
    parser.add_argument(
        "-o", "--output", required=True, metavar="FILE", help="- for standard output"
    )
    arguments.add_placement(parser)


def run(args: argparse.Namespace) -> Exit:
    if args.rows < 1:
        raise ValueError("N must be at least 1")
    if not 0 <= args.bad <= args.rows:
        raise ValueError(f"--bad must be from 0 to {args.rows}, the number of rows")
    bad_rows = [(2 * k + 1) * args.rows // (2 * args.bad) for k in range(args.bad)]

    line = ProgressLine()
    with write_atomically(args.output) as file:
        columns = testing.sample(
            args.rows,
            args.scheme,
            seed=args.seed,
            progress=lambda done, total: line.show(args.rows * done // max(total, 1)),
            **arguments.placement(args),
        )
        erase_progress()
        for turn, row in enumerate(bad_rows):
            pubkey, message, signature = (column[row] for column in columns)
            _spoil(turn, pubkey, message, signature)
        file.write("pubkey,message,signature\n")
        for cells in zip(*columns, strict=True):
            file.write(",".join(cell.tobytes().hex() for cell in cells) + "\n")

    if file is sys.stdout:
        return Exit.OK
    if args.json:
        print(json.dumps({"file": args.output, "rows": args.rows, "bad": bad_rows}))
    else:
        print(f"Wrote {args.rows:,} rows, {args.bad:,} of them invalid, to {args.output}.")
    return Exit.OK


def _spoil(turn: int, pubkey: ByteArray, message: ByteArray, signature: ByteArray) -> None:
    """Makes a valid row invalid, in place, in one of three ways by turn."""
    compressed, infinity = 0x80, 0x40
    if turn % 3 == 0:
        message[-1] ^= 1
    elif turn % 3 == 1:
        signature[0] ^= compressed
    else:
        pubkey[:] = 0
        pubkey[0] = compressed | infinity
