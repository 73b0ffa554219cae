"""Other people's proofs and call data, from the folder that PAIRWARP_VECTORS names."""

import json
from pathlib import Path

import pytest
from harness.backends import on_every_backend
from harness.command import pairwarp_command
from harness.public import FOLDER, assert_verdicts, columns, needs_folder, read
from pairwarp import Status, evm, groth16, kzg

pytestmark = needs_folder

ANSWERS = {Status.VALID: True, Status.MISMATCH: False}
UNSOUND_KEYS = {"bn254-garaga", "bn254-poseidon"}  # Their gamma is their delta.
REFUSALS = {
    "length": (Status.BAD_LENGTH, "calldata"),
    "padding": (Status.BAD_ENCODING, "g"),
    "field_element": (Status.BAD_ENCODING, "g"),
    "not_on_curve": (Status.NOT_ON_CURVE, "g"),
    "g1_subgroup": (Status.NOT_IN_SUBGROUP, "g1"),
    "g2_subgroup": (Status.NOT_IN_SUBGROUP, "g2"),
}


def groth16_sets():
    folders = sorted(Path(FOLDER, "groth16").iterdir())
    assert folders
    names = ("verification_key", "proof", "public")
    return [[folder / f"{name}.json" for name in names] for folder in folders]


@on_every_backend
def test_groth16(backend):
    for files in backend.share(groth16_sets(), 2):
        key, proof, inputs = (json.loads(file.read_text()) for file in files)
        rows = [inputs, [*inputs[:-1], int(inputs[-1]) + 1], inputs[:-1]]
        options = backend.options | {"allow_unsound_key": files[0].parent.name in UNSOUND_KEYS}
        result = groth16.verify(key, [proof] * 3, rows, **options)
        assert result.status.tolist() == [Status.VALID, Status.MISMATCH, Status.BAD_LENGTH], files


def test_the_groth16_command():
    for files in groth16_sets():
        run = pairwarp_command("groth16", *files)
        if files[0].parent.name in UNSOUND_KEYS:
            assert (run.returncode, run.stdout, "forge" in run.stderr) == (2, "", True)
            run = pairwarp_command("groth16", *files, "--allow-unsound-key")
        assert (run.returncode, run.stdout[:17]) == (0, "1 of 1 rows valid"), run.stderr


@on_every_backend
def test_kzg(backend):
    file = "eip4844-verify-kzg-proof"
    tau = bytes.fromhex(json.loads(Path(FOLDER, f"{file}.json").read_text())["tau_g2"])
    cases = backend.share(read(file), 25)
    rows = columns(cases, "commitment", "z", "y", "proof")
    result = kzg.verify(*rows, tau_g2=tau, **backend.options)
    assert_verdicts(cases, map(ANSWERS.get, result.status))
    for row, case in enumerate(cases):
        if case["valid"] is None:  # named like "invalid_z_3"
            assert result.reason(row).startswith(case["name"].split("_")[1] + ": ")


@on_every_backend
@pytest.mark.parametrize("file", ["eip197-pairing", "eip2537-pairing"])
def test_precompiles(backend, file):
    cases = backend.share(read(file), 12)
    curve = cases[0]["curve"]
    result = evm.pairing_check(*columns(cases, "input"), curve=curve, **backend.options)
    assert_verdicts(cases, map(ANSWERS.get, result.status))
    for row, case in enumerate(cases):
        if case["valid"] is None:
            status, culprit = REFUSALS[case["error"]]
            assert result.status[row] == status, case["name"]
            assert result.reason(row).startswith(culprit), case["name"]
