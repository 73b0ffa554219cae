"""ethereum.verify_blocks."""

import copy
import json
import pickle
from pathlib import Path

import numpy as np
import pytest
from harness import beacon, public
from harness.beacon import block, first_slot, proposed, state
from harness.beacon_types import (
    ALTAIR,
    DENEB,
    ELECTRA,
    FORKS,
    FULU,
    PHASE0,
    as_json,
    signed_block_type,
)
from pairwarp import Status, ethereum
from pairwarp.ethereum._blocks import run
from pairwarp.ethereum._blocks.block import read_block
from pairwarp.ethereum._blocks.chain import Chain
from pairwarp.ethereum._blocks.committees import Committees
from pairwarp.ethereum._blocks.shuffle import shuffled
from pairwarp.ethereum._blocks.signatures import signatures_in
from pairwarp.ethereum._blocks.state import read_state
from pairwarp.ethereum._config import load_network

each_fork = pytest.mark.parametrize("fork", range(len(FORKS)), ids=FORKS)
SLOT = first_slot(FULU) + 20


@pytest.fixture
def verify(tmp_path):
    def call(blocks, given_state, config=beacon.CONFIG, **options):
        (tmp_path / "config.yaml").write_text(config)
        *blocks, data = (
            value if isinstance(value, dict | bytes) else value.encode_bytes()
            for value in (*blocks, given_state)
        )
        options = {"network": tmp_path / "config.yaml", "device": "cpu"} | options
        return ethereum.verify_blocks(blocks, data, **options)

    return call


def faults(result):
    return [f"{result.kind[i]} {Status(result.status[i]).name}" for i in result.invalid_indices]


def leaves(value, path=()):
    if isinstance(value, str):
        yield path
    else:
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from leaves(value[key], (*path, key))


def edited(value, path, edit):
    if not path:
        return edit(value)
    changed = copy.copy(value)
    changed[path[0]] = edited(value[path[0]], path[1:], edit)
    return changed


def flipped(text):
    if text.startswith("0x"):
        return f"0x{int(text[2:4], 16) ^ 1:02x}{text[4:]}"
    return str(int(text) ^ 1)


@public.needs_folder
def test_sepolias_blocks_give_the_rows_that_were_derived_for_them():
    folder = Path(public.FOLDER, "beacon", "sepolia-fulu")
    files = {
        path.name: bytes(beacon.snappy.decompress_raw(path.read_bytes()))
        for path in folder.glob("*.ssz_snappy")
    }
    data = files.pop("parent_state_9552075.ssz_snappy")
    result = ethereum.verify_blocks(files.values(), data, network="sepolia", device="cpu")
    assert (len(result), result.all_valid) == (16, True)

    chain = Chain.of(load_network("sepolia"))
    committees = Committees(chain, read_state(chain, memoryview(data)))
    found = [
        (kind, sorted(claim.signers.tolist()), claim.signing_root.hex(), claim.signature.hex())
        for ssz in files.values()
        for kind, _, claim in signatures_in(chain, committees, read_block(chain, ssz))
    ]
    assert sorted(found) == sorted(
        (row["kind"], sorted(row["indices"]), row["signing_root"], row["signature"])
        for row in json.loads((folder / "expected-rows.json").read_text())
    )
    with pytest.raises(ValueError, match="not of mainnet, but of sepolia"):
        ethereum.verify_blocks(files.values(), data, network="mainnet", device="cpu")


@pytest.mark.parametrize("size", [0, 1, 2, 3, 255, 256, 257, 512, 1100])
def test_the_shuffle_is_the_specifications(size):
    seed, values = bytes([size % 256]) * 32, 3 * np.arange(size, dtype=np.int32)
    expected = [3 * beacon.shuffled_index(i, size, seed, 90) for i in range(size)]
    assert shuffled(values, seed, 90).tolist() == expected


@each_fork
def test_every_kind_of_signature_holds_in_ssz_and_json(verify, fork):
    # In a fork's first slot, the attestation and the sync aggregate are of the fork before.
    slots = [max(first_slot(fork), 1), first_slot(fork) + 11]
    first, second = map(block, slots)
    blocks = [first, second, as_json(first), {"version": FORKS[fork], "data": as_json(second)}]
    result = verify(blocks, state(slots[1]))
    assert faults(result) == []
    assert result.kind.tolist() == beacon.kinds(fork) * 4
    assert result.slot.tolist() == np.repeat(slots * 2, len(beacon.kinds(fork))).tolist()


@each_fork
def test_an_edit_to_any_field_fails_the_proposers_signature(verify, fork):
    slot = first_slot(fork) + 11
    good = as_json(block(slot))
    blocks = [edited(good, path, flipped) for path in leaves(good["message"], ("message",))]
    result = verify([good, *blocks], state(slot))
    assert len(blocks) > 80
    assert result.status[result.kind == "proposer"].tolist() == [Status.VALID] + [
        Status.MISMATCH
    ] * len(blocks)


def test_each_bad_signature_is_found_in_its_own_row_across_batches(verify, monkeypatch):
    monkeypatch.setattr(run, "_BATCH_SIGNERS", 200)
    good, other = as_json(block(SLOT)), "0x" + beacon.sign([0], b"", 0, 0).hex()
    paths = [
        ("randao_reveal",),
        ("attestations", 0, "signature"),
        ("sync_aggregate", "sync_committee_signature"),
        ("voluntary_exits", 0, "signature"),
        ("bls_to_execution_changes", 0, "signature"),
        *(("proposer_slashings", 0, f"signed_header_{half}", "signature") for half in (1, 2)),
        *(("attester_slashings", 0, f"attestation_{half}", "signature") for half in (1, 2)),
    ]
    blocks = [edited(good, ("message", "body", *path), lambda _: other) for path in paths]
    result = verify(blocks, state(SLOT))
    wrong = (result.status == Status.MISMATCH).reshape(len(paths), -1)
    assert [np.flatnonzero(row).tolist() for row in wrong] == [
        [0, i + 1] for i in range(len(paths))
    ]
    assert result.reason(12).startswith(f"slot {SLOT}, attestations[0]: the pairing")


@pytest.mark.parametrize(
    ("epochs_later", "unknown"),
    [
        (-2, ["attestation"]),
        (-1, []),
        (5, []),
        (6, ["sync"]),
        (61, ["sync"]),
        (62, ["attestation", "sync"]),
        (-11, ["attestation", "sync"]),
    ],
)
def test_a_state_speaks_only_for_the_committees_that_it_has(verify, epochs_later, unknown):
    result = verify([block(SLOT)], state(SLOT + 8 * epochs_later))
    assert faults(result) == [f"{kind} UNKNOWN_KEY" for kind in unknown]


def test_a_state_from_before_altair_has_no_sync_committee(verify):
    slot = first_slot(ALTAIR)
    assert faults(verify([block(slot)], state(slot - 1))) == ["sync UNKNOWN_KEY"]


@pytest.mark.parametrize("period", [2, 3, 4, 11, 12])  # Around Altair's start, and Electra's.
def test_a_past_sync_committee_is_drawn_again_only_for_an_ancestor(verify, period):
    signed, later = block(64 * period + 60), 64 * period + 64
    assert faults(verify([signed], state(later, ancestors=[signed]))) == []
    assert faults(verify([signed], state(later))) == ["sync UNKNOWN_KEY"]


def test_a_committee_that_was_drawn_wrongly_gives_no_mismatch(verify):
    signed = block(SLOT)
    later = state(first_slot(FULU) + 64, ancestors=[signed])
    later.validators[beacon.sync_committee(SLOT // 64)[0]].effective_balance = 0
    assert faults(verify([signed], later)) == ["sync UNKNOWN_KEY"]


def test_an_empty_sync_aggregate_holds_only_with_the_signature_at_infinity(verify):
    nobody, unsigned, somebody = (block(SLOT) for _ in range(3))
    for signed in nobody, unsigned:
        signed.message.body.sync_aggregate.sync_committee_bits = [False] * 32
    for signed in nobody, somebody:
        signed.message.body.sync_aggregate.sync_committee_signature = b"\xc0" + bytes(95)
    result = verify(map(proposed, [nobody, unsigned, somebody]), state(SLOT))
    assert faults(result) == ["sync EMPTY", "sync MISMATCH"]


VOTE, SLASHING = ("attestations", 0), ("attester_slashings", 0, "attestation_1")


@pytest.mark.parametrize(
    ("fork", "path", "value", "fault"),
    [
        (DENEB, (*VOTE, "aggregation_bits"), "0xffff01", "attestation BAD_LENGTH"),
        (FULU, (*VOTE, "aggregation_bits"), "0x03", "attestation BAD_LENGTH"),
        (DENEB, (*VOTE, "data", "index"), "3", "attestation UNKNOWN_KEY"),
        (DENEB, (*VOTE, "data", "slot"), str(2**64 - 1), "attestation UNKNOWN_KEY"),
        (DENEB, (*VOTE, "data", "slot"), str(first_slot(DENEB) - 1), "attestation INCONSISTENT"),
        (FULU, (*VOTE, "committee_bits"), "0x08", "attestation UNKNOWN_KEY"),
        (FULU, (*VOTE, "committee_bits"), "0x00", "attestation EMPTY"),
        (FULU, (*VOTE, "signature"), "0x" + "00" * 96, "attestation BAD_ENCODING"),
        (FULU, (*SLASHING, "attesting_indices"), [], "attester_slashing EMPTY"),
        (
            FULU,
            (*SLASHING, "attesting_indices"),
            [3, 2, 5, 8, 13],
            "attester_slashing BAD_ENCODING",
        ),
        (FULU, (*SLASHING, "attesting_indices"), [2, 2], "attester_slashing BAD_ENCODING"),
        (FULU, (*SLASHING, "attesting_indices"), [2, 100], "attester_slashing UNKNOWN_KEY"),
        (FULU, ("voluntary_exits", 0, "message", "validator_index"), 2**32 + 5, "exit UNKNOWN_KEY"),
    ],
)
def test_wrong_bits_and_indices_are_their_rows_status(verify, fork, path, value, fault):
    slot = first_slot(fork) + 11
    changed = edited(as_json(block(slot)), ("message", "body", *path), lambda _: value)
    assert faults(verify([changed], state(slot))) == ["proposer MISMATCH", fault]


@pytest.mark.parametrize(
    ("path", "edit", "kind"),
    [
        ((*VOTE, "aggregation_bits"), lambda bits: bits + "00", "attestation"),
        ((*VOTE, "aggregation_bits"), lambda _: "0x", "attestation"),
        ((*VOTE, "aggregation_bits"), lambda _: "ff" * 1025, "attestation"),
        ((*VOTE, "committee_bits"), lambda bits: "0x1" + bits[3:], "attestation"),
        ((*VOTE, "data", "beacon_block_root"), lambda root: root + "00", "attestation"),
        (("sync_aggregate", "sync_committee_bits"), lambda bits: bits + "00", "sync"),
        (("randao_reveal",), lambda signature: signature[:-2], "randao"),
        (("execution_payload", "fee_recipient"), lambda address: address + "00", None),
        (("execution_payload", "extra_data"), lambda _: "00" * 33, None),
        (("deposits", 0, "proof"), lambda proof: proof[1:], None),
    ],
)
def test_a_length_that_ssz_cannot_hold_leaves_the_block_without_a_root(verify, path, edit, kind):
    result = verify([edited(as_json(block(SLOT)), ("message", "body", *path), edit)], state(SLOT))
    assert faults(result) == [f"{row} BAD_LENGTH" for row in ("proposer", kind) if row]
    assert f".{path[-1]}: " in result.reason(0)


def test_a_bad_key_in_the_registry_fails_the_rows_that_name_it(verify):
    given = state(11)
    given.validators[6].pubkey = b"\xc0" + bytes(47)
    assert faults(verify([block(11)], given)) == ["proposer_slashing INFINITY"] * 2


def test_only_the_states_own_genesis_block_needs_no_signature(verify):
    genesis, other = (signed_block_type(PHASE0)() for _ in range(2))
    other.message.body.graffiti = b"x" * 32
    result = verify([genesis, block(1), other], state(8, ancestors=[genesis]))
    assert result.slot.tolist() == [1] * 8 + [0] * 2
    assert faults(result) == ["proposer BAD_ENCODING", "randao BAD_ENCODING"]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda ssz, _: ssz[:50], "cut short"),
        (lambda ssz, _: ssz[:1000], r"block\.message\.body: cut short: an offset of .* overruns"),
        (lambda ssz, _: ssz[:-1], "consolidations: cut short"),
        (lambda ssz, _: ssz[100:], "not a SignedBeaconBlock"),
        (lambda _, value: value["message"], "not a SignedBeaconBlock"),
        (lambda _, value: {"version": "electra", "data": value}, "its version is 'electra'"),
        (lambda _, value: edited(value, ("message",), lambda m: m | {"note": 1}), "'note' is none"),
        (lambda _, value: edited(value, ("message", "slot"), lambda _: 1), "a block of phase0"),
        (lambda _, value: edited(value, ("signature",), lambda _: "0xg"), "signature: not hex"),
        (
            lambda _, value: edited(value, ("message", "body", "attestations"), lambda a: a * 9),
            "attestations: 9 items, past the limit of 8",
        ),
    ],
)
def test_a_block_that_cannot_be_read_is_an_error(verify, make, cause):
    good = block(SLOT)
    with pytest.raises(ValueError, match=rf"blocks\[1\]: .*{cause}"):
        verify([good, make(good.encode_bytes(), as_json(good))], state(SLOT))


@each_fork
def test_a_state_that_is_cut_short_is_an_error(verify, fork):
    data = state(first_slot(fork)).encode_bytes()
    for size in 10, 1000, len(data) // 2, len(data) - 8, len(data) - 1:
        with pytest.raises(ValueError, match=r"state is cut short|no whole state"):
            verify([], data[:size])


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("0x06000007", "0x06000008", "the state is not of"),
        ("FULU_FORK_EPOCH: 96", "FULU_FORK_EPOCH: 97", "the state is not of"),
        ("minimal", "gnosis", "preset mainnet or minimal, not 'gnosis'"),
        ("FULU_FORK_EPOCH: 96", "FULU_FORK_EPOCH: 96\nGLOAS_FORK_EPOCH: 97", "a fork after fulu"),
    ],
)
def test_a_state_of_another_network_is_an_error(verify, old, new, cause):
    with pytest.raises(ValueError, match=cause):
        verify([block(SLOT)], state(SLOT), beacon.CONFIG.replace(old, new))


def test_a_compressed_state_is_named_as_the_cause():
    packed = bytes(beacon.snappy.compress(state(SLOT).encode_bytes()))
    with pytest.raises(ValueError, match="not in plain SSZ"):
        ethereum.verify_blocks([], packed, network="mainnet")


def test_a_named_network_needs_its_own_state_and_a_schedule(verify):
    with pytest.raises(ValueError, match="the state is not of hoodi, but of a network whose"):
        verify([], state(SLOT), network="hoodi")
    with pytest.raises(ValueError, match="the forks of ephemery are not built in"):
        verify([], state(SLOT), network="ephemery")


def test_the_result_can_be_pickled_and_no_blocks_are_not_valid(verify):
    result = pickle.loads(pickle.dumps(verify([block(SLOT)], state(first_slot(ELECTRA)))))
    assert faults(result) == ["attestation UNKNOWN_KEY", "sync UNKNOWN_KEY"]
    assert "lacks the committees of epoch 98" in result.reason(2)
    empty = verify([], state(SLOT))
    assert (bool(empty), len(empty), len(empty.slot), len(empty.kind)) == (False, 0, 0, 0)


def test_progress_counts_blocks_and_may_cancel(verify):
    reports = []
    verify([block(SLOT)] * 3, state(SLOT), progress=lambda *report: reports.append(report))
    assert (reports == sorted(reports), reports[-1]) == (True, (3, 3))
    with pytest.raises(ZeroDivisionError):
        verify([block(SLOT)], state(SLOT), progress=lambda done, total: 1 / 0)
