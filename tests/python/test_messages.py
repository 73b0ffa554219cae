"""Validator registrations and BLS changes, their commands, and networks from a config.yaml."""

import json
from pathlib import Path

import pytest
from harness import needs, public
from harness.chains import FORK_VERSIONS, verdicts, without
from harness.messages import MAINNET_ROOT, bls_change, registration
from pairwarp import PairwarpError, Status, ethereum
from pairwarp._cli import main

KINDS = {
    "registrations": (registration, ethereum.verify_registrations),
    "bls-changes": (bls_change, ethereum.verify_bls_changes),
}
each_kind = pytest.mark.parametrize("kind", KINDS)
CONFIG = "PRESET_BASE: 'minimal'\nGENESIS_FORK_VERSION: 0x00000001  # Not the number 1.\n"


def verify(kind, records, network="mainnet", **options):
    return KINDS[kind][1](records, network=network, device="cpu", **options)


def edited(record, **fields):
    return record | {"message": record["message"] | fields}


@pytest.fixture
def config(tmp_path):
    needs("yaml")

    def write(text, encoding="utf-8"):
        (tmp_path / "config.yaml").write_text(text, encoding)
        return tmp_path / "config.yaml"

    return write


@public.needs_folder
@pytest.mark.parametrize(
    ("kind", "network"), [("registrations", "0x70000069"), ("bls-changes", "mainnet")]
)
def test_public_records_hold_on_their_own_network_only(kind, network):
    records = json.loads(Path(public.FOLDER, "beacon", f"{kind}.json").read_text())
    assert verify(kind, records, network).valid.tolist() == [True] * 100
    assert verdicts(verify(kind, records[:3], "sepolia")) == ["MISMATCH"] * 3


@each_kind
def test_every_field_is_signed(kind):
    good, other = KINDS[kind][0](1), KINDS[kind][0](2)
    records = [edited(good, **{name: value}) for name, value in other["message"].items()]
    result = verify(kind, [good, *records, good | {"signature": other["signature"]}, other])
    assert verdicts(result) == ["VALID", *["MISMATCH"] * (len(records) + 1), "VALID"]


@each_kind
def test_a_missing_field_is_named(kind):
    good = KINDS[kind][0](1)
    names = [*good["message"], *good]
    records = [without(good | {"message": without(good["message"], name)}, name) for name in names]
    assert verdicts(verify(kind, records)) == [f"BAD_ENCODING {name}" for name in names]


def test_a_malformed_record_is_one_row():
    good = registration(1)
    rows = [
        (
            edited(good, fee_recipient=good["message"]["fee_recipient"] + "00"),
            "BAD_LENGTH fee_recipient",
        ),
        (edited(good, gas_limit=2**64 + 30_000_001), "BAD_ENCODING gas_limit"),
        (edited(good, gasLimit="1"), "INCONSISTENT gas_limit"),
        (edited(good, gasLimit=30_000_001), "VALID"),
        (edited(good, pubkey="c0" + "00" * 47), "INFINITY pubkey"),
        (good | {"Message": registration(2)["message"]}, "INCONSISTENT message"),
        (good | {"message": "0x00"}, "BAD_ENCODING message"),
        (None, "BAD_ENCODING"),
    ]
    records, expected = zip(*rows, strict=True)
    assert verdicts(verify("registrations", records)) == list(expected)


@pytest.mark.parametrize("network", FORK_VERSIONS)
def test_a_registration_holds_on_each_network(network):
    assert verify("registrations", [registration(1, network)], network)


@each_kind
def test_a_mismatch_names_the_network_that_was_signed_for(kind):
    result = verify(kind, [KINDS[kind][0](1)], "hoodi")
    assert result.status[0] == Status.MISMATCH
    assert result.reason(0).endswith("it is signed for mainnet, not hoodi")


def test_a_change_to_the_zero_address_is_unusable():
    result = verify("bls-changes", [bls_change(1, address=bytes(20))])
    assert verdicts(result) == ["UNUSABLE to_execution_address"]


def test_changes_need_the_root_of_a_network_that_is_not_known(config):
    path, records = config(CONFIG), [bls_change(1, "00000001", "ab" * 32)]
    assert verify("bls-changes", records, path, genesis_validators_root="0x" + "ab" * 32)
    assert not verify("bls-changes", records, path, genesis_validators_root=MAINNET_ROOT)
    for network in path, "ephemery":
        with pytest.raises(ValueError, match=r"genesis validators root .* is not known"):
            verify("bls-changes", records, network)
    with pytest.raises(ValueError, match="not the genesis validators root of mainnet"):
        verify("bls-changes", records, genesis_validators_root="ab" * 32)


def test_a_config_is_a_known_network_only_by_both_name_and_version(config):
    text = "PRESET_BASE: mainnet\nGENESIS_FORK_VERSION: 0x00000000\nCONFIG_NAME: "
    assert verify("bls-changes", [bls_change(1)], config(text + "mainnet"))
    for name in "devnet", "hoodi":
        with pytest.raises(ValueError, match="is not known"):
            verify("bls-changes", [bls_change(1)], config(text + name))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_config_gives_the_genesis_fork_version(config, encoding):
    path = config(CONFIG + "BLOB_SCHEDULE:\n  - EPOCH: 1\n", encoding)
    result = verify("registrations", [registration(1, "00000001"), registration(1)], path)
    assert result.valid.tolist() == [True, False]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("PRESET_BASE: minimal", "GENESIS_FORK_VERSION: missing"),
        (CONFIG + "GENESIS_FORK_VERSION: 0x00000002", "is there twice"),
        (CONFIG + "ALTAIR_FORK_EPOCH: 3", "ALTAIR_FORK_VERSION: missing"),
        ("PRESET_BASE: minimal\nGENESIS_FORK_VERSION: 16871424", "rewritten it in decimal"),
        (CONFIG + r'A: "\UFFFFFFFF"', "broken YAML"),
        (CONFIG + r'A: "\U00110000"', "broken YAML"),
        (CONFIG + "ALTAIR_FORK_VERSION: 0x01000001", "ALTAIR_FORK_EPOCH: missing"),
        (CONFIG + "ALTAIR_FORK_EPOCH: soon", "ALTAIR_FORK_EPOCH: not a whole number"),
        (CONFIG + "CAPELLA_FORK_EPOCH: 3", "capella is scheduled, but bellatrix is not"),
        (
            CONFIG + "ALTAIR_FORK_EPOCH: 3\nALTAIR_FORK_VERSION: 0x01000001\n"
            "BELLATRIX_FORK_EPOCH: 2\nBELLATRIX_FORK_VERSION: 0x02000001",
            "out of order",
        ),
        ("A: [", "broken YAML"),
        ("[" * 2000, "broken YAML"),
        ("", "is not YAML with lines"),
        ("#" * 2**18, "too long"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_bad_config_is_refused_with_its_cause(config, text, cause):
    with pytest.raises((ValueError, PairwarpError), match=f"config.yaml: .*{cause}"):
        verify("registrations", [registration(1)], config(text))


def test_a_name_wins_over_a_file(tmp_path, monkeypatch):
    (tmp_path / "mainnet").write_text(CONFIG)
    monkeypatch.chdir(tmp_path)
    assert verify("registrations", [registration(1)])
    with pytest.raises(ValueError, match="the network must be mainnet"):
        verify("registrations", [registration(1)], "mainet")


@each_kind
def test_the_command_names_the_file_and_line(kind, tmp_path, capsys):
    good, other = KINDS[kind][0](1), KINDS[kind][0](2)
    pool, lines = tmp_path / "pool.json", tmp_path / "lines.jsonl"
    pool.write_text(json.dumps({"data": [good, other]}))
    forged = good | {"signature": other["signature"]}
    lines.write_text("\n".join(map(json.dumps, [good, forged])))
    assert main([kind, str(pool), "--network=mainnet", "--device=cpu"]) == 0
    assert main([kind, str(pool), str(lines), "--network=mainnet", "--device=cpu"]) == 1
    output = capsys.readouterr().out
    assert "lines.jsonl: line 2 (row 1): MISMATCH" in output
    assert "3 of 4 rows valid" in output
