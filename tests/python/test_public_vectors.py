"""Other people's vectors, from the folder that PAIRWARP_VECTORS names."""

import json
from itertools import accumulate
from pathlib import Path

import pytest
from harness import as_list
from harness.backends import on_every_backend, on_every_device
from harness.command import pairwarp_command
from harness.curves import load
from harness.public import FOLDER, assert_verdicts, columns, grouped, needs_folder, read
from pairwarp import Status

pytestmark = needs_folder


def point(coordinates):
    return tuple(tuple(int(c, 16) for c in [*coordinates[axis], "0"][:2]) for axis in "xy")


@on_every_backend
@pytest.mark.parametrize(
    "file", ["ietf-verify", "eth-verify", "eth-deposit-verify", "drand-verify"]
)
def test_verify(backend, file):
    for (variant, scheme, dst), cases in grouped(read(file), "variant", "scheme", "dst"):
        cases = backend.share(cases, 40)
        verifier = backend.verifier(f"{variant}-{scheme}", dst=dst.encode())
        assert_verdicts(cases, verifier.verify(*columns(cases, "pubkey", "msg", "sig")).valid)


@on_every_backend
@pytest.mark.parametrize("variant", ["min-pk", "min-sig"])
def test_pop_verify(backend, variant):
    cases = backend.share(dict(grouped(read("ietf-pop-verify"), "variant"))[variant,], 15)
    result = backend.verifier(f"{variant}-pop").pop_verify(*columns(cases, "pubkey", "proof"))
    assert_verdicts(cases, result.valid)


def lists(cases, field):
    return [list(map(bytes.fromhex, case[field])) for case in cases]


@on_every_backend
def test_aggregate_verify(backend):
    cases = read("eth-aggregate-verify")
    result = backend.verifier("ethereum").aggregate_verify(
        lists(cases, "pubkeys"), lists(cases, "msgs"), *columns(cases, "sig")
    )
    assert_verdicts(cases, result.valid)


@on_every_device
@pytest.mark.parametrize("file", ["eth-fast-aggregate-verify", "eth-sync-committee"])
def test_fast_aggregate_verify(backend, file):
    cases = backend.share(read(file), 1 if "sync" in file else 12)
    result = backend.verifier("ethereum").fast_aggregate_verify(
        lists(cases, "pubkeys"), *columns(cases, "msg", "sig")
    )
    assert_verdicts(cases, result.valid)


@on_every_device
def test_batch_verify(backend):
    cases, verifier = read("eth-batch-verify"), backend.verifier("ethereum")
    batches = ([map(bytes.fromhex, c[key]) for key in ("pubkeys", "msgs", "sigs")] for c in cases)
    assert_verdicts(cases, [verifier.verify(*batch).all_valid for batch in batches])


@on_every_device
@pytest.mark.parametrize("file", ["rfc9380-hash-to-curve", "eth-hash-to-g2"])
def test_hash_to_curve(backend, file):
    engine = backend.engine("bls12-381", encoding="affine")
    for (group, dst), cases in grouped(read(file), "group", "dst"):
        points = getattr(engine, f"hash_to_{group.lower()}")(*columns(cases, "msg"), dst.encode())
        assert as_list(points) == [
            load("bls12-381").encode(int(group[1]), point(case["p"])) for case in cases
        ]


@on_every_device
@pytest.mark.parametrize(("group", "scheme"), [("G1", "min-sig-basic"), ("G2", "min-pk-basic")])
def test_deserialize(backend, group, scheme):
    # As a signature, a point that decodes goes on to fail the equation.
    cases = dict(grouped(read("eth-deserialize"), "group"))[group,]
    curve, key_group = load("bls12-381"), 3 - int(group[1])
    pubkey = curve.encode(key_group, curve.generator[key_group], "zcash")
    result = backend.verifier(scheme).verify(pubkey, b"", *columns(cases, "bytes"))
    assert not result.valid.any()
    assert_verdicts(cases, result.status == Status.MISMATCH)


@on_every_backend
@pytest.mark.parametrize("name", ["bls12-381", "bn462"])
def test_pairing_values(backend, name):
    curve, by_curve = load(name), dict(grouped(read("pairing-gt"), "curve"))
    assert sorted(by_curve) == [("bls12-381",), ("bn462",)]
    for (power,), cases in grouped(by_curve[name,], "power"):
        assert power in (1, curve.default_power)
        values = backend.engine(name, encoding="affine").pairing(
            [curve.encode(1, point(case["p"])) for case in cases],
            [curve.encode(2, point(case["q"])) for case in cases],
            exact=power == 1,
        )
        assert [row.hex() for row in as_list(values)] == ["".join(case["gt"]) for case in cases]


@on_every_backend
@pytest.mark.parametrize("file", ["eip197-pairing", "eip2537-pairing"])
def test_precompile_inputs(backend, file):
    # Refusing call data of a wrong length is the precompile's business, not the engine's.
    cases = backend.share([case for case in read(file) if case.get("error") != "length"], 12)
    g1_width = 64 if cases[0]["curve"] == "bn254" else 128
    groups = [
        [data[start : start + 3 * g1_width] for start in range(0, len(data), 3 * g1_width)]
        for data in columns(cases, "input")[0]
    ]
    result = backend.engine(cases[0]["curve"], encoding="evm").pairing_check(
        [pair[:g1_width] for group in groups for pair in group],
        [pair[g1_width:] for group in groups for pair in group],
        list(accumulate(map(len, groups), initial=0)),
    )
    meanings = {Status.VALID: True, Status.MISMATCH: False}
    assert_verdicts(cases, map(meanings.get, result.status))


@on_every_backend
def test_the_command_reports_exactly_the_invalid_rows(backend):
    run = pairwarp_command(
        *("verify", Path(FOLDER, "ethereum-signatures.csv"), "--scheme", "ethereum", "--json"),
        *("--device", backend.device, "--layout", backend.layout),
    )
    assert run.returncode == 1, run.stderr
    verdict = json.loads(run.stdout)
    assert [row["row"] for row in verdict["invalid"]] == [*range(20, 30), *range(39, 48)]
    assert (verdict["rows"], verdict["valid"], verdict["device"]) == (49, 30, backend.device)
