"""pairwarp.drand and `pairwarp drand`."""

import base64
import json
import random

import pytest
from harness.backends import on_every_backend
from harness.chains import DRAND_SCHEMES, Chain, verdicts, without
from harness.command import pairwarp_command
from harness.signatures import ETHEREUM
from pairwarp import drand
from pairwarp._job import Job

CHAIN = Chain()
HISTORY = CHAIN.history(5)
FORK = CHAIN.history(2, start=3, previous="ab" * 96)  # signed by the chain's own key
FORGED = Chain(secret=666).history(5)
BROKEN_LINK = "INCONSISTENT previous_signature"


def verify(beacons, chain=CHAIN.info):
    return verdicts(drand.verify_beacons(chain, beacons, device="cpu"))


@on_every_backend
@pytest.mark.parametrize("scheme", DRAND_SCHEMES)
def test_every_scheme(backend, scheme):
    chain = Chain(scheme)
    beacons = chain.history(3)
    beacons += [beacons[0] | {"round": 4}, beacons[1] | {"randomness": "00" * 32}]
    result = drand.verify_beacons(chain.info, beacons, **backend.options)
    assert verdicts(result) == ["VALID"] * 3 + ["MISMATCH", "INCONSISTENT randomness"]
    assert result.device == backend.device


def test_the_two_schemes_on_g1_are_not_confused():
    beacons = Chain("bls-unchained-on-g1").history(1)
    assert verify(beacons, Chain("bls-unchained-g1-rfc9380").info) == ["MISMATCH"]


def test_each_beacon_gets_its_first_fault():
    good = HISTORY[1]
    stray = ETHEREUM.named("signature of order 13").rows[0]["signature"]
    cases = [
        (without(good, "randomness"), "VALID"),
        (good | {"round": "2", "signature": "0x" + good["signature"].upper()}, "VALID"),
        ({name.title().replace("_", ""): value for name, value in good.items()}, "VALID"),
        (CHAIN.beacon(2**64 - 1, "00" * 96), "VALID"),
        (good | {"round": 2**64 + 2}, "BAD_ENCODING round"),
        (good | {"round": -1, "signature": stray}, "BAD_ENCODING round"),
        (without(good, "previous_signature"), "BAD_ENCODING previous_signature"),
        (good | {"previous_signature": HISTORY[2]["signature"]}, "MISMATCH"),
        (good | {"signature": HISTORY[2]["signature"]}, "MISMATCH"),
        (good | {"signature": "c0" + "00" * 95}, "MISMATCH"),
        (good | {"signature": good["signature"][:96]}, "BAD_LENGTH signature"),
        (good | {"signature": "?"}, "BAD_ENCODING signature"),
        (good | {"signature": stray, "randomness": "?"}, "NOT_IN_SUBGROUP signature"),
        (good | {"randomness": good["randomness"][2:]}, "BAD_LENGTH randomness"),
        ("beacon", "BAD_ENCODING"),
    ]
    beacons, expected = zip(*cases, strict=True)
    assert verify(beacons) == list(expected)


HISTORIES = {
    "gaps and repeats": [(HISTORY[i], "VALID") for i in (0, 1, 1, 3, 4, 4, 0)],
    "a forgery in place of a round": [
        *((beacon, "VALID") for beacon in HISTORY[:2] + HISTORY[3:]),
        (FORGED[2], "MISMATCH"),
    ],
    "a forgery beside each round": [
        *((beacon, "VALID") for beacon in HISTORY),
        *((beacon, "MISMATCH") for beacon in FORGED),
    ],
    "a fork in place of a round": [
        *((beacon, "VALID") for beacon in HISTORY[:2] + HISTORY[3:]),
        (FORK[0], BROKEN_LINK),
    ],
    "a fork beside two rounds": [
        *((beacon, "VALID") for beacon in HISTORY),
        *((beacon, BROKEN_LINK) for beacon in FORK),
    ],
    "a fork beyond a gap": [(HISTORY[0], "VALID"), (FORK[0], "VALID"), (FORK[1], "VALID")],
    "two beacons of a round, and nothing to choose by": [
        (HISTORY[2], "INCONSISTENT signature"),
        (FORK[0], "INCONSISTENT signature"),
        (HISTORY[3], "VALID"),
    ],
}


@pytest.mark.parametrize("name", HISTORIES)
def test_links_in_any_order_and_across_batches(name, monkeypatch):
    monkeypatch.setattr(Job, "batch_rows", 3)
    cases, chance = [*HISTORIES[name], (None, "BAD_ENCODING")], random.Random(name)
    for _ in range(4):
        assert verify(beacon for beacon, _ in cases) == [verdict for _, verdict in cases]
        chance.shuffle(cases)


def test_an_unchained_scheme_ignores_previous_signature():
    chain = Chain("pedersen-bls-unchained")
    beacons = [beacon | {"previous_signature": "ab"} for beacon in chain.history(2)]
    assert verify(beacons, chain.info) == ["VALID"] * 2


def entry(beacon):
    """As in the BeaconEntries of a Filecoin block."""
    signature = bytes.fromhex(beacon["signature"])
    return {"Round": beacon["round"], "Data": base64.b64encode(signature).decode()}


def test_filecoins_entries():
    chain = Chain("bls-unchained-g1-rfc9380")
    first, second = chain.history(2)
    cases = [
        (entry(first), "VALID"),
        (entry(first) | first, "VALID"),
        *((first | {"data": own}, "VALID") for own in ("mine", "my note", {"a": 1})),
        (entry(first) | {"Round": 2}, "MISMATCH"),
        (entry(first) | {"Data": "!" + entry(first)["Data"]}, "BAD_ENCODING Data"),
        (entry(first) | {"Data": first["signature"]}, "BAD_LENGTH signature"),
        (entry(second) | {"Round": 1} | first, "INCONSISTENT signature"),
    ]
    assert verify([record for record, _ in cases], chain.info) == [verdict for _, verdict in cases]


def test_a_chained_entry_takes_its_link_from_the_entry_before(monkeypatch):
    monkeypatch.setattr(Job, "batch_rows", 2)
    one, two, three, _, five = map(entry, HISTORY)
    unlinked = "BAD_ENCODING previous_signature"
    assert verify([one, two, two, three, five]) == [unlinked, "VALID", "VALID", "VALID", unlinked]
    assert verify([HISTORY[0], two]) == ["VALID", "VALID"]
    result = drand.verify_beacons(CHAIN.info, [HISTORY[0], entry(FORGED[1]), three], device="cpu")
    assert verdicts(result) == ["VALID", "MISMATCH", "MISMATCH"]
    assert "taken from the entry before" in result.reason(2)


def test_the_forms_of_chain_info():
    chain = Chain("bls-unchained-g1-rfc9380")
    info = {"publicKey": "0x" + chain.info["public_key"], "scheme": chain.info["schemeID"]}
    assert verify(chain.history(1), info) == ["VALID"]
    assert verify(HISTORY[:1], without(CHAIN.info, "schemeID")) == ["VALID"]
    assert verify(HISTORY[:1], "Mainnet") == ["MISMATCH"]
    assert verify([]) == []


@pytest.mark.parametrize(
    ("chain", "message"),
    [
        ("testnet", "mainnet, quicknet"),
        (None, "mainnet, quicknet"),
        (without(CHAIN.info, "public_key"), "public_key: missing"),
        (CHAIN.info | {"public_key": "c0" + "00" * 47}, "infinity"),
        (CHAIN.info | {"schemeID": "bls-unchained-on-g1"}, "wrong length"),
        (CHAIN.info | {"schemeID": "bls-bn254-unchained-on-g1"}, "wrong length"),
        (CHAIN.info | {"schemeID": "rsa"}, "'rsa' is unknown"),
        (CHAIN.info | {"schemeID": []}, "schemeID: not text"),
        (CHAIN.info | {"scheme": "pedersen-bls-unchained"}, "differ"),
    ],
)
def test_a_chain_that_cannot_be_used_is_an_error(chain, message):
    with pytest.raises(ValueError, match=message):
        verify([], chain)


def test_the_command_reads_json_lines(tmp_path):
    info, lines = tmp_path / "info.json", list(map(json.dumps, [*HISTORY, FORK[0]]))
    info.write_text(json.dumps(CHAIN.info))
    lines[4:4] = ["", lines[0][:-9]]
    run = pairwarp_command(
        *("drand", "-", "--chain", info, "--device", "cpu", "--json"),
        stdin="\n".join(lines).encode(),
    )
    assert run.returncode == 1, run.stderr
    verdict = json.loads(run.stdout)
    assert (verdict["rows"], verdict["valid"]) == (7, 5)
    assert [(row["row"], row["line"], row["status"]) for row in verdict["invalid"]] == [
        (4, 6, "BAD_ENCODING"),
        (6, 8, "INCONSISTENT"),
    ]


@pytest.mark.parametrize(
    ("contents", "status", "output"),
    [
        ([HISTORY[0], entry(HISTORY[1])], 0, "2 of 2 rows valid"),
        ({"good": {"a": HISTORY[0]}}, 2, "no list of records"),
    ],
    ids=["entries", "nested"],
)
def test_the_commands_exit_status(tmp_path, contents, status, output):
    info = tmp_path / "info.json"
    info.write_text(json.dumps(CHAIN.info))
    run = pairwarp_command("drand", "-", "--chain", info, stdin=json.dumps(contents).encode())
    assert run.returncode == status
    assert output in run.stdout + run.stderr


def test_the_command_refuses_an_unknown_chain():
    run = pairwarp_command("drand", "-", "--chain", "testnet", stdin=json.dumps(HISTORY).encode())
    assert (run.returncode, run.stdout) == (2, "")
    assert "mainnet, quicknet" in run.stderr
