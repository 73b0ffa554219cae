"""Real deposits, beacons and sync committees, from the folder that PAIRWARP_VECTORS names."""

import json
from pathlib import Path

import pytest
from harness.backends import on_every_backend
from harness.command import pairwarp_command
from harness.public import FOLDER, assert_verdicts, columns, grouped, needs_folder, read
from pairwarp import Status, drand, ethereum

pytestmark = needs_folder


def deposit_files():
    files = sorted(Path(FOLDER, "deposit-data").glob("*.json"))
    assert len(files) == 3
    return files


def beacon(case):
    return {
        "round": case["round"],
        "signature": case["sig"],
        "previous_signature": case["previous_sig"],
    }


@on_every_backend
def test_deposits(backend):
    # Some keys are there with both kinds of credentials, which one run would hold against them.
    kinds = [c | {"prefix": c["withdrawal_credentials"][:2]} for c in read("eth-deposit-verify")]
    for (version, _), cases in grouped(kinds, "fork_version", "prefix"):
        cases = backend.share(cases, 3)
        records = [case | {"signature": case["sig"]} for case in cases]
        result = ethereum.verify_deposits(records, network=version, **backend.options)
        assert_verdicts(cases, result.valid)


def test_deposit_files_hold_on_their_own_network_alone():
    records = [record for file in deposit_files() for record in json.loads(file.read_text())]
    for network in "mainnet", "holesky", "sepolia", "hoodi":
        assert ethereum.verify_deposits(records, network=network, device="cpu").status.tolist() == [
            Status.VALID if record["network_name"] == network else Status.MISMATCH
            for record in records
        ]


def test_the_command_on_deposit_files():
    options = ("--network", "mainnet", "--device", "cpu", "--json")
    run = pairwarp_command("deposits", *deposit_files(), *options)
    assert run.returncode == 1, run.stderr
    verdict = json.loads(run.stdout)
    assert (verdict["rows"], [row["row"] for row in verdict["invalid"]]) == (7, [5, 6])


@pytest.mark.parametrize("file", ["eth-sync-committee", "eth-fast-aggregate-verify"])
def test_sync_aggregates(file):
    cases = read(file)
    lists = [list(map(bytes.fromhex, case["pubkeys"])) for case in cases]
    result = ethereum.fast_aggregate_verify(lists, *columns(cases, "msg", "sig"), device="cpu")
    # The vectors follow the IETF's draft, from which Altair departs in one case.
    nobody = {"pubkeys": [], "sig": "c0" + "00" * 95}
    altair = [case | {"valid": case["valid"] or case == case | nobody} for case in cases]
    assert_verdicts(altair, result.valid)


@on_every_backend
def test_beacons(backend):
    chains = grouped(read("drand-verify"), "chain", "drand_scheme", "pubkey")
    assert {"mainnet", "quicknet"} < {name for (name, *_), _ in chains}
    for (name, scheme, key), cases in chains:
        cases = backend.share(cases, 3)
        chain = name if name in ("mainnet", "quicknet") else {"scheme": scheme, "public_key": key}
        result = drand.verify_beacons(chain, map(beacon, cases), **backend.options)
        assert_verdicts(cases, result.valid)


def test_evmnet():
    [case] = read("drand-bn254-verify")
    info = {"schemeID": case["drand_scheme"], "public_key": case["pubkey"]}
    assert drand.verify_beacons(info, [beacon(case)])
    beacons = [beacon(case), beacon(case) | {"round": case["round"] + 1}]
    assert drand.verify_beacons("evmnet", beacons).valid.tolist() == [True, False]
