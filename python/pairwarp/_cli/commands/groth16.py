"""Verify Groth16 proofs from snarkjs under one key, with a verdict for each."""

import argparse
from itertools import groupby, islice

from ... import _core
from ..._formats.json_text import load_json
from ..._formats.source import InputError
from ..._job import Job
from ..._options import options
from ...groth16._files import ORDER, Claim, read_claims
from ...groth16._rows import Rows
from ...groth16._snarkjs import Key, read_key
from ...groth16._verdicts import verdicts
from .. import arguments
from ..console import Exit, ProgressLine
from ..verdict import Verdict

_SECURITY_BITS = 64


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("key", metavar="VERIFICATION_KEY", help="verification_key.json")
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="a proof.json and then its public.json, or a file of bundles that hold both",
    )
    parser.add_argument(
        "--allow-unsound-key",
        action="store_true",
        help="take a key under which anyone can forge a proof, or that ignores an input",
    )
    arguments.add_placement(parser)


def run(args: argparse.Namespace) -> Exit:
    key, verdict = _key(args.key), Verdict(as_json=args.json)
    where = options(**arguments.placement(args), max_memory=None)
    job = Job(_core.ProofVerifier(_SECURITY_BITS, where))
    for _, claims in groupby(read_claims(args.files), key=lambda claim: claim.inputs is None):
        while batch := list(islice(claims, job.batch_rows)):
            _verify(job.verifier_for(len(batch)), key, batch, args, verdict)
    return verdict.conclude()


def _key(path: str) -> Key:
    key = load_json(path)
    if not isinstance(key, dict):
        raise InputError(f"{path}: this is not a verification key; {ORDER}")
    return read_key(key)


def _verify(
    verifier: _core.ProofVerifier,
    key: Key,
    claims: list[Claim],
    args: argparse.Namespace,
    verdict: Verdict,
) -> None:
    """Adds the verdicts on claims of which all are bundles, or none."""
    records, inputs, lines, files = zip(*claims, strict=True)
    line = ProgressLine()
    try:
        result = verdicts(
            verifier,
            key,
            Rows(key, list(records), None if inputs[0] is None else list(inputs)),
            args.allow_unsound_key,
            lambda done, _: line.show(verdict.rows + done),
        )
    except ValueError as error:
        raise ValueError(str(error).replace("allow_unsound_key", "--allow-unsound-key")) from None
    verdict.add(result, lines, lambda i, reason: f"{reason} ({files[i]})")
