"""`pairwarp blocks`, and the files that it reads."""

import gzip
import json
from pathlib import Path

import pytest
from harness import beacon, public
from harness.beacon import block, entry, era, first_slot, snappy, state
from harness.beacon_types import FULU, as_json
from harness.command import pairwarp_command
from pairwarp import KeySet
from pairwarp._cli import main

START = first_slot(FULU)
BLOCK, ROWS = block(START + 20), len(beacon.kinds(FULU))
SSZ, STATE = BLOCK.encode_bytes(), state(START + 20).encode_bytes()
JSON = json.dumps({"version": "fulu", "finalized": True, "data": as_json(BLOCK)}, indent=1)
ERA = era([BLOCK], state(START + 64, ancestors=[BLOCK]))
BINARY_FORMS = [bytes, snappy.compress_raw, snappy.compress, gzip.compress]


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    """(exit status, verdict, standard error), for files named 0, 1, ... with these contents."""
    monkeypatch.chdir(tmp_path)
    Path("config.yaml").write_text(beacon.CONFIG)

    def call(*contents, given_state=STATE):
        for i, data in enumerate(contents):
            Path(str(i)).write_bytes(bytes(data))
        arguments = [*map(str, range(len(contents))), "--network=config.yaml", "--device=cpu"]
        if given_state is not None:
            Path("state").write_bytes(bytes(given_state))
            arguments.append("--state=state")
        status, output = main(["blocks", "--json", *arguments]), capsys.readouterr()
        return status, json.loads(output.out or "null"), output.err

    return call


def counts(outcome):
    status, verdict, errors = outcome
    assert verdict, errors
    return status, verdict["valid"], verdict["rows"]


@public.needs_folder
def test_sepolias_files(capsys):
    folder = Path(public.FOLDER, "beacon", "sepolia-fulu")
    [given] = folder.glob("*state*")
    files = [str(path) for path in folder.glob("*.ssz_snappy") if path != given]
    assert main(["blocks", *files, f"--state={given}", "--network=sepolia", "--device=cpu"]) == 0
    assert "16 of 16 rows valid" in capsys.readouterr().out


@pytest.mark.parametrize("form", BINARY_FORMS)
def test_ssz_is_read_in_each_form(run, form):
    assert counts(run(form(SSZ), given_state=form(STATE))) == (0, ROWS, ROWS)


def test_json_is_read_in_each_form(run):
    line = json.dumps(as_json(BLOCK))
    files = [
        JSON.encode("utf-16"),
        f"[{JSON}, {line}]".encode(),
        f"{line}\r\n{line}".encode("utf-8-sig"),
    ]
    assert counts(run(*files)) == (0, 5 * ROWS, 5 * ROWS)


def test_a_bad_row_has_its_file_line_slot_and_kind(run):
    forged = as_json(BLOCK) | {"signature": as_json(BLOCK)["message"]["body"]["randao_reveal"]}
    status, verdict, _ = run(SSZ, "\n".join(map(json.dumps, [as_json(BLOCK), forged])).encode())
    [row] = verdict["invalid"]
    assert (status, row.pop("reason").startswith(f"slot {START + 20}, block: ")) == (1, True)
    assert row == {
        "row": 2 * ROWS,
        "line": 2,
        "status": "MISMATCH",
        "slot": START + 20,
        "kind": "proposer",
        "file": "1",
        "file_row": ROWS,
    }


@pytest.mark.parametrize("like_nimbus", [False, True])
def test_an_era_has_its_own_state(run, like_nimbus):
    data = era([BLOCK], state(START + 64, ancestors=[BLOCK]), like_nimbus=like_nimbus)
    assert counts(run(data, given_state=None)) == (0, ROWS, ROWS)


def test_an_era_comes_through_a_pipe(run):
    arguments = "blocks", "-", "--network=config.yaml", "--device=cpu"
    assert f"{ROWS} of {ROWS} rows valid" in pairwarp_command(*arguments, stdin=ERA).stdout


def test_an_earlier_state_gives_an_era_its_sync_committee(run):
    before, own = era([], state(START)), era([BLOCK], state(START + 64))
    assert counts(run(own, given_state=None)) == (1, ROWS - 1, ROWS)
    assert counts(run(before, own, given_state=None)) == (0, ROWS, ROWS)
    assert counts(run(before + own, given_state=None)) == (0, ROWS, ROWS)
    assert counts(run(own, SSZ, given_state=before)) == (1, 2 * ROWS - 1, 2 * ROWS)
    assert counts(run(own, SSZ)) == (0, 2 * ROWS, 2 * ROWS)


def test_each_key_is_loaded_once_and_a_state_knows_only_its_own(run, monkeypatch):
    loaded, extend = [], KeySet.extend
    monkeypatch.setattr(
        KeySet,
        "extend",
        lambda keys, new, **how: (loaded.append(len(new)), extend(keys, new, **how)),
    )
    late = block(95)  # Its proposer is validator 95.
    _, verdict, _ = run(ERA, ERA, late.encode_bytes(), given_state=state(0, size=90).encode_bytes())
    assert loaded == [90, 10]
    assert [(row["kind"], row["status"]) for row in verdict["invalid"]] == [
        (kind, "UNKNOWN_KEY") for kind in ("proposer", "randao", "attestation")
    ]


def test_states_of_two_chains_are_an_error(run):
    other_root, other_key, other_committee = state(0), state(0), state(START + 64)
    other_committee.current_sync_committee.pubkeys = [beacon.pubkey(7)] * 32
    other_root.genesis_validators_root = bytes(32)
    other_key.validators[3].pubkey = beacon.pubkey(4)
    for other, cause in [
        (other_root, "the state is not of"),
        (other_key, "another key"),
        (other_committee, "another sync committee"),
    ]:
        status, _, errors = run(ERA, era([], other), given_state=None)
        assert (status, "1: the state at byte 8: " in errors, cause in errors) == (2, True, True)


BOMB = bytes(snappy.compress(bytes(2**24 + 1)))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "the file is empty"),
        (b"[]", "no blocks"),
        (b"slot,root\n", "not a block in SSZ or JSON"),
        (SSZ[:-5], "cut short"),
        (SSZ + bytes(2**24), "longer than the limit"),
        (gzip.compress(SSZ + bytes(2**24), 1), "longer than the limit"),
        (bytes(snappy.compress_raw(SSZ))[:-5], "snappy data is truncated"),
        (bytes(snappy.compress(SSZ))[:-1] + b"?", "bad checksum"),
        (b"\xff\xff\xff\xff\x0f\0\0", "expands past the limit of 16,777,216 bytes"),
        (BOMB, "expands past the limit of 16,777,216 bytes"),
        (JSON[:-9].encode(), "broken JSON"),
        (
            JSON.replace('"slot"', '"slot": 1, "slot"', 1).encode(),
            "line 1: the key 'slot' is there",
        ),
        (b'{"code": 404, "message": "NOT_FOUND"}', "line 1: this is not a SignedBeaconBlock"),
        (ERA[:100], "cut short, in the entry at byte 8"),
        (ERA[:-32], "does not match its indices"),
        (ERA + b"e2", "cut short"),
        (ERA[:8] + b"\1\1" + ERA[10:], "does not match its indices"),
        (ERA[:14] + b"\1" + ERA[15:], "no entry starts at byte 8"),
        (ERA[:-1] + b"\1", "no index starts at"),
        (ERA[:60] + b"??" + ERA[62:], "the block at byte 8: the snappy data"),
        (entry(b"e2") + entry(b"\3\0", b"an era1 file"), "an era needs one state"),
        (entry(b"e2") + entry(b"??") * 20_000, "more than 16,384 entries"),
        (ERA + bytes(4096), f"only zeros at byte {len(ERA):,}"),
        (era([], state(START + 64, ancestors=[BLOCK])), f"lacks the block of slot {START + 20}"),
        (json.dumps(json.loads(JSON) | {"more": [{}]}).encode(), "'more' lies beside the block"),
        (
            JSON.replace(f'"{START + 20}"', f"{START + 20}.00000000000000001", 1).encode(),
            ".slot: not",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(run, data, cause):
    status, verdict, errors = run(SSZ, data)
    assert (status, verdict) == (2, None)
    assert errors.startswith("pairwarp: error: 1: ")
    assert cause in errors


@pytest.mark.parametrize(
    ("given_state", "cause"),
    [
        (None, "0: this is not an era file, so its blocks need --state"),
        (STATE[:-1], "state: this is no whole state of fulu in the minimal preset: cut short"),
        (b'{"data": {}}', "state: a state must be in SSZ"),
        (SSZ, "state: this is not a state"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_state_is_refused(run, given_state, cause):
    status, _, errors = run(SSZ, given_state=given_state)
    assert (status, cause in errors) == (2, True), errors


def test_an_era_with_no_blocks_is_not_valid(run):
    status, _, errors = run(era([], state(0)), given_state=None)
    assert (status, errors) == (2, "pairwarp: error: no blocks\n")
