"""What `verify` and `possession` can be told about a table's points, and the causes they name."""

import json
from types import SimpleNamespace

import pytest
from harness import needs
from harness.files import (
    HEADER,
    ROWS,
    in_base64,
    invalid,
    open_reader,
    table,
    uncompressed,
    verify_files,
)
from harness.signatures import PROOFS
from pairwarp._batches import Check, batches

bls = needs("py_ecc.bls")

PROOF = PROOFS["min-pk-pop"].named("valid").rows[0]


@pytest.fixture
def possession(tmp_path, capsys):
    def run(contents, *options):
        (path := tmp_path / "input").write_text(contents)
        return verify_files(capsys, path, *options, command="possession")

    return run


def test_points_in_base64(verify_contents):
    rows = [[name, in_base64(key), text, in_base64(point)] for name, key, text, point in ROWS]
    rows.append([*rows[0][:3], "?"])
    _, verdict, _ = verify_contents(table(rows=rows), "--point-encoding=base64")
    assert invalid(verdict, "row", "status") == [(3, "MISMATCH"), (5, "BAD_ENCODING")]
    assert verdict["invalid"][1]["reason"] == "signature: not base64"
    assert verify_contents(table(rows=rows))[2].endswith("are with --point-encoding base64\n")


def test_an_applications_own_tag(verify_contents):
    class Tagged(bls.G2Basic):
        DST = "MY-APP-é".encode()

    text = table(rows=[["", Tagged.SkToPk(5).hex(), "00", Tagged.Sign(5, b"\0").hex()]])
    assert verify_contents(text, "--dst=MY-APP-é")[0] == 0
    assert verify_contents(text, "--dst=MY-APP")[0] == verify_contents(text)[0] == 1
    assert verify_contents(table(), "--dst=MY-APP")[2].endswith("with the scheme's own tag\n")


def test_uncompressed_points_are_refused_by_name(verify_contents):
    long = uncompressed(*ROWS[1])
    swapped = ["", ROWS[1][3], *ROWS[1][2:]]  # As long as an uncompressed key.
    _, verdict, _ = verify_contents(table(rows=[long, [*ROWS[1][:3], long[3]], swapped]))
    assert invalid(verdict, "status") == [("BAD_LENGTH",)] * 3
    key, signature, other = (row["reason"] for row in verdict["invalid"])
    assert key.startswith("pubkey: an uncompressed point")
    assert signature.startswith("signature: an uncompressed point")
    assert "an uncompressed point" not in other


def test_uncompressed_points_are_taken_when_asked_for(verify_contents, possession):
    rows = [ROWS[0], *(uncompressed(*row) for row in ROWS[1:])]
    _, verdict, _ = verify_contents(table(rows=rows), "--allow-uncompressed")
    assert (verdict["rows"], invalid(verdict, "row", "status")) == (5, [(3, "MISMATCH")])

    _, key, _, proof = uncompressed("", PROOF["pubkey"], "", PROOF["proof"])
    text = f"pubkey,proof\n{key},{proof}\n"
    assert (possession(text)[0], possession(text, "--allow-uncompressed")[0]) == (1, 0)


@pytest.mark.parametrize("scheme", PROOFS)
def test_possession_gives_the_verdicts_of_the_vectors(possession, scheme):
    rows = PROOFS[scheme].rows
    objects = [{"publicKey": row["pubkey"], "pop": {"value": row["proof"]}} for row in rows]
    options = (f"--scheme={scheme}", "--pubkey-column=publicKey", "--proof-column=pop.value")
    _, verdict, _ = possession(json.dumps(objects), *options)
    assert verdict["rows"] == len(rows)
    assert invalid(verdict, "row", "status") == [
        (i, row["status"]) for i, row in enumerate(rows) if row["status"] != "VALID"
    ]


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        ("--scheme=chia", 2, "pop"),
        ("--proof-column=pop", 2, "(choose with --pubkey-column, --proof-column)"),
        ("--pop-dst=ANOTHER", 1, "are with the scheme's own tag"),
    ],
)
def test_possession_with_the_wrong_options(possession, options, status, message):
    found, _, errors = possession(f"pubkey,proof\n{PROOF['pubkey']},{PROOF['proof']}\n", options)
    assert (found, message in errors) == (status, True)


def test_a_proof_of_possession_given_as_a_signature_is_named(verify_contents):
    key, proof = PROOF["pubkey"], PROOF["proof"]
    rows = [ROWS[1], ["", key, key, proof], ["", key, "", proof], ["", key, key, ROWS[1][3]]]
    _, verdict, _ = verify_contents(table(rows=rows))
    assert invalid(verdict, "status") == [("MISMATCH",)] * 3
    assert ["possession" in row["reason"] for row in verdict["invalid"]] == [True, True, False]

    _, _, errors = verify_contents(table(rows=[["", key, "00", proof]]))
    assert errors.endswith("are with `pairwarp possession`, as proofs of possession\n")


def test_a_signature_given_as_a_proof_of_possession_is_named(possession):
    key = bls.G2ProofOfPossession.SkToPk(5)
    signature = bls.G2ProofOfPossession.Sign(5, key)
    status, _, errors = possession(f"pubkey,proof\n{key.hex()},{signature.hex()}\n")
    assert (status, "as plain signatures on their own keys" in errors) == (1, True)


@pytest.mark.parametrize(
    ("message", "sizes"), [("00", [1000, 1000, 500]), ("00" * 2**12, None)], ids=["rows", "bytes"]
)
def test_batches_are_bounded(tmp_path, message, sizes):
    row = dict(zip(HEADER[1:], ["00", message, "00"], strict=True))
    (path := tmp_path / "input").write_text(f"{json.dumps(row)}\n" * 2500)
    with open_reader(path) as reader:
        found = list(
            batches(
                reader.blocks(), Check.of_signatures("hex", "hex"), SimpleNamespace(batch_rows=1000)
            )
        )
    assert [line for batch in found for line in batch.lines] == list(range(1, 2501))
    assert max(batch.size() for batch in found) < 2**21
    assert sizes is None or list(map(len, found)) == sizes
