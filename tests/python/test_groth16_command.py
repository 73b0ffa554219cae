"""`pairwarp groth16`, on the files that provers write."""

import json

import pytest
from harness.proofs import Circuit, for_a_contract, for_gnark
from pairwarp._cli import main
from pairwarp._job import Job

CIRCUIT = Circuit("bn254", 1)
PROOF = CIRCUIT.prove([5])
UNSOUND = Circuit("bn254", 1)
UNSOUND.delta = UNSOUND.gamma
GOOD, BAD = ({"proof": PROOF, "pub_signals": [text]} for text in "56")
VALUES = {
    "key": CIRCUIT.key,
    "unsound-key": UNSOUND.key,
    "unsound-proof": UNSOUND.prove([5]),
    "proof": PROOF,
    "public": ["5"],
    "other": ["6"],
    "bundle": GOOD,
    "bundles": [GOOD, BAD, 7, GOOD],
    "swapped": PROOF | {"pi_b": for_a_contract(PROOF["pi_b"])[:2]},
    "proofs": [PROOF, PROOF],
    "nested": {"results": [GOOD]},
    "envelope": GOOD | {"more": [BAD]},
    "nothing": [],
    "gnark-key": {"G1": {"K": []}, "G2": {}},
    "gnark-proof": for_gnark(PROOF),
    "gnark-public": {"Y": 5},
}
TEXTS = {name: json.dumps(value, indent=1) for name, value in VALUES.items()}
TEXTS |= {f"padded-{name}": TEXTS[name] + "\0" * 500 for name in ("proof", "public", "bundle")}
TEXTS |= {
    "lines": "\n".join(map(json.dumps, [GOOD, GOOD, BAD])),
    "cut": TEXTS["proof"][:-9],
    "twice": '["5"]\0["6"]',
    "empty": "",
}


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Returns the exit status, the output and the errors."""
    monkeypatch.chdir(tmp_path)
    for name, text in TEXTS.items():
        (tmp_path / name).write_text(text, "utf-16" if name == "proof" else "utf-8-sig")
    return lambda words: (main(["groth16", *words.split(), "--device=cpu"]), *capsys.readouterr())


@pytest.mark.parametrize(
    "files",
    ["proof public", "padded-proof padded-public", "bundle", "padded-bundle", "bundle public"],
)
def test_a_valid_proof(command, files):
    status, output, errors = command(f"key {files}")
    assert (status, output[:17], errors) == (0, "1 of 1 rows valid", "")


def test_a_bad_proof_is_named_by_its_files_and_line(command, monkeypatch):
    monkeypatch.setattr(Job, "batch_rows", 2)
    status, output, _ = command("key proof public proof other lines bundle other bundles --json")
    verdict = json.loads(output)
    assert (status, verdict["rows"], verdict["valid"]) == (1, 10, 5)
    each = TEXTS["bundle"].count("\n") + 1
    assert [
        (row["row"], row["line"], row["status"], row["reason"].rpartition(" (")[2])
        for row in verdict["invalid"]
    ] == [
        (1, None, "MISMATCH", "proof, other)"),
        (4, 3, "MISMATCH", "lines)"),
        (5, None, "MISMATCH", "bundle, other)"),
        (7, 2 + each, "MISMATCH", "bundles)"),
        (8, 2 + 2 * each, "BAD_ENCODING", "bundles)"),
    ]


def test_an_unsound_key_must_be_asked_for(command):
    status, output, errors = command("unsound-key unsound-proof public")
    assert (status, output) == (2, "")
    assert "forge" in errors
    assert "--allow-unsound-key" in errors
    status, output, errors = command("unsound-key unsound-proof public --allow-unsound-key")
    assert (status, output[:17], errors) == (0, "1 of 1 rows valid", "")


def test_a_proof_for_a_contract_is_explained(command):
    status, output, _ = command("key swapped public")
    assert status == 1
    assert "NOT_ON_CURVE, proof.pi_b: not on the curve; G2 is in a Solidity" in output


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ("key proof", "proof: this proof needs a PUBLIC file"),
        ("key proof gnark-public", "gnark-public is not a list of public inputs"),
        ("key proof twice", "twice is not a list of public inputs"),
        ("key public proof", "the order is"),
        ("key lines public", "public: this is not a proof"),
        ("key proof public public", "public: this is not a proof"),
        ("public key proof", "the order is"),
        ("proof key public", "verification key: it has no vk_alpha_1"),
        ("key cut public", "cut: "),
        ("key proof absent", "absent: "),
        ("key empty", "empty: the file is empty"),
        ("key nothing", "nothing: this is not a proof"),
        ("key proofs public", "must hold bundles"),
        ("key nested", "nested: this is neither a proof"),
        ("key envelope", "other proofs inside this bundle, under 'more'"),
        ("gnark-key gnark-proof gnark-public", "gnark's format, and only snarkjs's"),
        ("key gnark-proof public", "gnark-proof: this looks like gnark's"),
    ],
)
def test_the_command_cannot_run(command, files, message):
    status, output, errors = command(files)
    assert (status, output) == (2, "")
    assert message in errors
