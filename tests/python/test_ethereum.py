"""pairwarp.ethereum and `pairwarp deposits`."""

import json
import pickle

import numpy as np
import pytest
from harness import needs
from harness.backends import on_every_backend
from harness.chains import FORK_VERSIONS, VALIDATORS, deposit, verdicts, without
from harness.command import pairwarp_command
from harness.signatures import ETHEREUM
from pairwarp import Ragged, Status, ethereum
from pairwarp._job import Job
from pairwarp.ethereum import _other_networks

GOOD, OTHER = deposit(1), deposit(2)
ROOTS = ("deposit_message_root", "deposit_data_root")
INFINITE_KEY, INFINITY = "c0" + "00" * 47, "c0" + "00" * 95
STRAY_KEY = ETHEREUM.named("pubkey of order 3").rows[0]["pubkey"]
STRAY_SIGNATURE = ETHEREUM.named("signature of order 13").rows[0]["signature"]


def taken(*names):
    return GOOD | {name: OTHER[name] for name in names}


DEPOSITS = [
    (GOOD, "VALID"),
    (without(GOOD, *ROOTS, "fork_version", "network_name"), "VALID"),
    (GOOD | {"fork_version": "01017000"}, "INCONSISTENT fork_version"),
    (GOOD | {"network_name": "holesky"}, "INCONSISTENT network_name"),
    (GOOD | {"eth2_network_name": "medalla"}, "INCONSISTENT eth2_network_name"),
    (GOOD | {"networkName": "hoodi"}, "INCONSISTENT network_name"),
    (GOOD | {"network_name": "Mainnet", "eth2_network_name": "unknown"}, "VALID"),
    (deposit(4, amount=0) | {ROOTS[0]: OTHER[ROOTS[0]]}, "INCONSISTENT deposit_message_root"),
    (deposit(4, amount=0) | {"signature": GOOD["signature"]}, "MISMATCH"),
    (GOOD | {"fork_version": "junk", "deposit_data_root": None, 7: 7}, "VALID"),
    (deposit(3, amount=2**64 - 1), "VALID"),
    (deposit(1, "hoodi"), "MISMATCH"),
    (taken("pubkey"), "MISMATCH"),
    (taken("withdrawal_credentials"), "MISMATCH"),
    (taken("signature"), "MISMATCH"),
    (GOOD | {"amount": GOOD["amount"] + 1}, "MISMATCH"),
    (GOOD | {"signature": INFINITY}, "MISMATCH"),
    (taken("deposit_message_root"), "INCONSISTENT deposit_message_root"),
    (taken("deposit_data_root"), "INCONSISTENT deposit_data_root"),
    (taken(*ROOTS), "INCONSISTENT deposit_message_root"),
    (GOOD | {"withdrawalCredentials": "11" * 32}, "INCONSISTENT withdrawal_credentials"),
    (GOOD | {"pubkey": INFINITE_KEY, "signature": INFINITY}, "INFINITY pubkey"),
    (GOOD | {"pubkey": GOOD["pubkey"] + "00"}, "BAD_LENGTH pubkey"),
    (GOOD | {"pubkey": "key"}, "BAD_ENCODING pubkey"),
    (GOOD | {"withdrawal_credentials": "00" * 20}, "BAD_LENGTH withdrawal_credentials"),
    (GOOD | {"signature": None}, "BAD_ENCODING signature"),
    (GOOD | {"signature": 5}, "BAD_ENCODING signature"),
    (GOOD | {"deposit_data_root": ""}, "BAD_LENGTH deposit_data_root"),
    (without(GOOD, "amount"), "BAD_ENCODING amount"),
    (without(GOOD, "amount") | {"value": GOOD["amount"]}, "VALID"),
    (GOOD | {"value": 10**9}, "INCONSISTENT amount"),
    ({}, "BAD_ENCODING pubkey"),
    (None, "BAD_ENCODING"),
    ([GOOD], "BAD_ENCODING"),
    # Of two faults, the one in the earlier field.
    (GOOD | {"pubkey": STRAY_KEY, "amount": "?"}, "NOT_IN_SUBGROUP pubkey"),
    (GOOD | {"amount": "?", "signature": STRAY_SIGNATURE}, "BAD_ENCODING amount"),
    (GOOD | {"signature": STRAY_SIGNATURE, ROOTS[0]: "?"}, "NOT_IN_SUBGROUP signature"),
    (taken("signature") | {ROOTS[1]: "?"}, "BAD_ENCODING deposit_data_root"),
    (OTHER, "VALID"),
]
RECORDS, EXPECTED = map(list, zip(*DEPOSITS, strict=True))


def verify(records, network="mainnet", **options):
    return ethereum.verify_deposits(records, network=network, device="cpu", **options)


@on_every_backend
def test_each_deposit_gets_its_first_fault(backend):
    records, expected = zip(*backend.share(DEPOSITS, 7), strict=True)
    result = ethereum.verify_deposits(records, network="mainnet", **backend.options)
    assert (verdicts(result), result.device) == (list(expected), backend.device)


def test_records_stream_in_batches(monkeypatch):
    monkeypatch.setattr(Job, "batch_rows", 4)
    assert verdicts(verify(iter(RECORDS))) == EXPECTED
    calls = []
    result = verify(RECORDS, progress=lambda *call: calls.append(call))
    assert verdicts(pickle.loads(pickle.dumps(result))) == EXPECTED
    assert calls == sorted(calls)
    assert {total for _, total in calls} == {calls[-1][0]} == {len(RECORDS)}


def test_the_network_is_the_callers():
    records = [deposit(1, network) for network in [*FORK_VERSIONS, "0000aa01"]]
    for i, record in enumerate(records):
        version = record["fork_version"]
        for network in record["network_name"].upper(), f"0x{version}", bytes.fromhex(version):
            assert np.flatnonzero(verify(records, network).valid).tolist() == [i]
    result = verify(records)
    assert result.reason(2).endswith("the record says that it is for holesky")
    assert result.reason(-1).endswith("it is for 0x0000aa01")


def test_a_mismatch_names_the_network_that_it_is_signed_for():
    mislabelled = {"fork_version": "10000910", "network_name": "hoodi"}
    others = [network for network in FORK_VERSIONS if network != "hoodi"]
    result = verify([deposit(1, network) | mislabelled for network in others], "hoodi")
    assert verdicts(result) == ["MISMATCH"] * len(others)
    for i, network in enumerate(others):
        assert result.reason(i).endswith(f"; it is signed for {network}, not hoodi")


def test_only_the_first_mismatches_are_tried_on_other_networks(monkeypatch):
    monkeypatch.setattr(Job, "batch_rows", 2)
    monkeypatch.setattr(_other_networks, "_MOST_RETRIED", 3)
    result = verify([deposit(1, "hoodi")] * 5)
    assert ["signed for hoodi" in result.reason(i) for i in range(5)] == [1, 1, 1, 0, 0]


def test_a_mismatch_names_the_root_that_shows_an_edit():
    result = verify([taken("withdrawal_credentials"), without(taken("signature"), *ROOTS)])
    assert result.reason(0).endswith("its fields do not give its deposit_message_root")
    assert "root" not in result.reason(1)


def test_the_first_deposit_tools_names_for_the_roots():
    old = {"deposit_data_root": GOOD[ROOTS[0]], "signed_deposit_data_root": GOOD[ROOTS[1]]}
    record = without(GOOD, *ROOTS) | old
    result = verify([record, record | {"signed_deposit_data_root": OTHER[ROOTS[1]]}])
    assert verdicts(result) == ["VALID", "INCONSISTENT signed_deposit_data_root"]


ADDRESS, ZEROS, LOST = "a1" * 20, "00" * 11, "UNUSABLE withdrawal_credentials"


@pytest.mark.parametrize("network", ["mainnet", "gnosis", "goerli", "0000aa01"])
def test_a_deposit_that_would_be_refused_or_lost_is_unusable(network):
    cases = [
        ({"amount": 0}, "UNUSABLE amount"),
        ({"amount": 32}, "UNUSABLE amount"),
        ({"amount": 10**9 - 1}, "UNUSABLE amount"),
        ({"amount": 10**9}, "VALID"),
        ({"credentials": "01" + ZEROS + ADDRESS}, "VALID"),
        ({"credentials": "01" + ZEROS + "00" * 19 + "a1"}, "VALID"),
        ({"credentials": "02" + ZEROS + ADDRESS}, LOST if network == "goerli" else "VALID"),
        ({"credentials": "07" + ZEROS + ADDRESS}, LOST),
        ({"credentials": "00" + ZEROS + ADDRESS}, LOST),
        ({"credentials": "01" + ADDRESS + ZEROS}, LOST),
        *(({"credentials": prefix + "00" * 31}, LOST) for prefix in ("00", "01", "02")),
    ]
    records = [deposit(i, network, **fields) for i, (fields, _) in enumerate(cases, 1)]
    assert verdicts(verify(records, network)) == [verdict for _, verdict in cases]


REDIRECTED = deposit(1, credentials="01" + ZEROS + ADDRESS)


def test_a_key_keeps_the_credentials_of_its_first_signed_deposit(monkeypatch):
    monkeypatch.setattr(Job, "batch_rows", 2)
    forged, second = REDIRECTED | {"signature": OTHER["signature"]}, deposit(1, amount=10**9)
    result = verify([forged, GOOD, OTHER, REDIRECTED, second])
    conflict = "INCONSISTENT withdrawal_credentials"
    assert verdicts(result) == ["MISMATCH", "VALID", "VALID", conflict, "VALID"]
    assert result.reason(3).endswith(GOOD["withdrawal_credentials"])
    assert verdicts(verify([REDIRECTED, GOOD])) == ["VALID", conflict]


@pytest.mark.parametrize("network", ["medalla", "", "0x0000", b"mainnet", None, 0])
def test_an_unknown_network_is_an_error(network):
    with pytest.raises(ValueError, match="mainnet, sepolia, holesky, hoodi"):
        verify([GOOD], network)


def test_other_spellings_of_a_deposit():
    def respelled(change):
        return GOOD | {name: change(GOOD[name]) for name in [*ROOTS, "pubkey", "signature"]}

    camel = {name[0] + name.title().replace("_", "")[1:]: value for name, value in GOOD.items()}
    amounts = ["32000000000", " 32000000000", "0x773594000", 3.2e10, np.uint64(32 * 10**9)]
    assert verify(
        [
            camel,
            GOOD | camel,
            respelled("0x{}".format),
            respelled(lambda text: f" 0X{text.upper()}\n"),
            respelled(bytes.fromhex),
            *(GOOD | {"amount": amount} for amount in amounts),
        ]
    )
    wrong_root = camel | {"depositDataRoot": OTHER["deposit_data_root"]}
    assert verdicts(verify([wrong_root])) == ["INCONSISTENT deposit_data_root"]


def test_an_amount_is_never_wrapped_or_rounded():
    record = deposit(1, amount=1)
    amounts = [2**64 + 1, 1 - 2**64, True, 1.5, "1.0", "1_", "\u0661", "", "9" * 5000, [1], 2.0**53]
    result = verify([record | {"amount": amount} for amount in [*amounts, np.nan, np.inf]])
    assert set(verdicts(result)) == {"BAD_ENCODING amount"}


def test_no_deposits_are_not_all_valid():
    result = verify([])
    assert (len(result), result.all_valid) == (0, False)


@pytest.mark.parametrize("records", [GOOD, json.dumps([GOOD])], ids=["dict", "text"])
def test_what_is_no_list_of_records_is_an_error(records):
    with pytest.raises(TypeError, match="list of dicts"):
        verify(records)


ROOT, NOBODY = b"a block's root", bytes.fromhex(INFINITY)
SIGNED = VALIDATORS.sign((1, ROOT), (2, ROOT))
COMMITTEE = VALIDATORS.keys([1, 2, -1, 0])
SYNC_AGGREGATES = [
    ([0, 1], ROOT, SIGNED, "VALID"),
    ([], ROOT, NOBODY, "VALID"),
    ([0], ROOT, SIGNED, "MISMATCH"),
    ([0], ROOT, NOBODY, "MISMATCH"),
    ([3], ROOT, NOBODY, "INFINITY"),
    ([0, 2], ROOT, NOBODY, "INFINITY"),
    ([], ROOT, SIGNED, "EMPTY"),
    ([], ROOT, bytes(96), "EMPTY"),
    ([], ROOT, NOBODY + b"\0", "EMPTY"),
    ([], ROOT, NOBODY[:-1] + b"\1", "EMPTY"),
    ([], ROOT, None, "EMPTY"),
    ([], None, NOBODY, "BAD_ENCODING"),
    (None, ROOT, NOBODY, "BAD_ENCODING"),
]


@on_every_backend
def test_no_keys_are_valid_with_the_signature_at_infinity_alone(backend):
    indices, messages, signatures, expected = zip(*SYNC_AGGREGATES, strict=True)
    pubkeys = [row and [COMMITTEE[i] for i in row] for row in indices]
    keys = backend.verifier("ethereum").load_keys(COMMITTEE)
    for lists, options in (pubkeys, {}), (indices, {"keys": keys}):
        result = ethereum.fast_aggregate_verify(
            lists, iter(messages), iter(signatures), **options, **backend.options
        )
        assert [Status(status).name for status in result.status] == list(expected)
        assert result.device == backend.device


def test_nobodys_signature_is_seen_in_every_form_of_column():
    arrow, rows = needs("pyarrow"), [NOBODY, SIGNED]
    for signatures in (
        np.array(rows, "S96"),
        np.frombuffer(b"".join(rows), np.uint8).reshape(2, 96),
        arrow.array([SIGNED, *rows])[1:],
    ):
        lists = Ragged(COMMITTEE[:2], [0, 0, 2])
        assert ethereum.fast_aggregate_verify(lists, ROOT, signatures, device="cpu").all_valid


def command(*arguments, **options):
    return pairwarp_command("deposits", *arguments, "--device", "cpu", **options)


def test_the_command_names_each_file_and_line(tmp_path):
    first, second = tmp_path / "first.json", tmp_path / "second.json"
    first.write_text(json.dumps([GOOD, OTHER]))
    second.write_text(json.dumps([GOOD, taken("deposit_data_root")], indent=1), "utf-16")
    run = command(first, second, "--network", "mainnet", "--json")
    assert run.returncode == 1, run.stderr
    verdict = json.loads(run.stdout)
    assert (verdict["rows"], verdict["valid"]) == (4, 3)
    assert verdict["invalid"] == [
        {
            "row": 3,
            "line": 12,
            "status": "INCONSISTENT",
            "reason": "deposit_data_root: not the root of this deposit",
            "file": str(second),
            "file_row": 1,
        }
    ]


def test_the_command_holds_one_file_against_another(tmp_path):
    first = tmp_path / "first.json"
    first.write_text(json.dumps([GOOD]))
    run = command(first, "-", "--network", "mainnet", stdin=json.dumps([REDIRECTED]).encode())
    assert run.returncode == 1
    assert "INCONSISTENT, withdrawal_credentials: an earlier deposit" in run.stdout


@pytest.mark.parametrize(
    ("text", "network", "status", "output"),
    [
        (json.dumps([GOOD]), "mainnet", 0, "1 of 1 rows valid"),
        (json.dumps([GOOD]), "hoodi", 1, "it is for mainnet"),
        (json.dumps([GOOD]), "medalla", 2, "the network must be"),
        (json.dumps([GOOD, OTHER])[:-1], "mainnet", 2, "broken JSON"),
        ("[]", "mainnet", 2, "no rows"),
        (json.dumps({"finalized": False, "data": [GOOD, OTHER]}), "mainnet", 0, "2 of 2 rows"),
        (json.dumps({"validators": [{"deposits": [GOOD]}]}), "mainnet", 2, "no list of records"),
    ],
    ids=["valid", "other network", "unknown network", "truncated", "empty", "wrapped", "nested"],
)
def test_the_commands_exit_status(text, network, status, output):
    run = command("-", "--network", network, stdin=text.encode())
    assert run.returncode == status
    assert output in run.stdout + run.stderr
