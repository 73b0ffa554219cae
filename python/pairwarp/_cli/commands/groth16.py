"""Verify Groth16 proofs from snarkjs under one key, with a verdict for each."""

import argparse
from typing import Any

from ... import groth16
from ..._formats.json_text import load_json
from ..._formats.source import InputError
from .. import arguments
from ..console import Exit, ProgressLine
from ..verdict import Verdict


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("key", metavar="VERIFICATION_KEY", help="verification_key.json")
    parser.add_argument(
        "files", nargs="+", metavar="PROOF PUBLIC", help="a proof.json, and then its public.json"
    )
    arguments.add_placement(parser)


def run(args: argparse.Namespace) -> Exit:
    if len(args.files) % 2 != 0:
        raise InputError("each PROOF file needs a PUBLIC file after it")
    verdict, line = Verdict(as_json=args.json), ProgressLine()
    key = _load(args.key, dict, "a verification key")
    proof_files, input_files = args.files[0::2], args.files[1::2]
    result = groth16.verify(
        key,
        [_load(path, dict, "a proof") for path in proof_files],
        [_load(path, list, "a list of public inputs") for path in input_files],
        **arguments.placement(args),
        progress=lambda done, total: line.show(done, done / total),
    )
    verdict.add(result, explain=lambda i, reason: f"{reason} ({proof_files[i]}, {input_files[i]})")
    return verdict.conclude()


def _load(path: str, kind: type, role: str) -> Any:
    """snarkjs takes the inputs before the proof, so files in the wrong order are to be expected."""
    value = load_json(path)
    if not isinstance(value, kind):
        raise InputError(f"{path}: this is not {role}; the order is VERIFICATION_KEY PROOF PUBLIC")
    return value
