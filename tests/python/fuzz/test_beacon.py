"""The parsers of blocks, states, era files, a network's config, registrations and BLS changes."""

import contextlib
import io
import tempfile
from pathlib import Path

from harness import beacon
from harness.beacon_types import FORKS, FULU, as_json, signed_block_type
from harness.messages import bls_change, registration
from pairwarp import PairwarpError, ethereum
from pairwarp._cli import main
from pairwarp.ethereum._blocks.block import read_block
from pairwarp.ethereum._blocks.chain import Chain
from pairwarp.ethereum._blocks.containers import block_types
from pairwarp.ethereum._blocks.state import read_state
from pairwarp.ethereum._config import load_network

from . import damaged, fuzzer, st
from .test_records import altered, means

OFFSETS = (b"\0", b"\1", b"\4", b"\xff", b"\0\0\0\0", b"\xff\xff\xff\xff")
BLOCKS = [beacon.block(beacon.first_slot(fork) + 11) for fork in range(len(FORKS))]
ENCODED, LAST = [block.encode_bytes() for block in BLOCKS], as_json(BLOCKS[FULU])
STATE = beacon.state(beacon.first_slot(FULU) + 64, ancestors=BLOCKS[FULU:])
STATE_SSZ, ERA = STATE.encode_bytes(), beacon.era(BLOCKS[FULU:], STATE)


@contextlib.contextmanager
def saved(data):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "file").write_bytes(data)
        yield str(Path(folder, "file"))


with saved(beacon.CONFIG.encode()) as config:
    CHAIN = Chain.of(load_network(config))


def overwritten(draw, data):
    """Damage that may also leave every offset right, and so reach the inner parsers."""
    if draw(st.booleans()):
        return damaged(draw, data, OFFSETS)
    start, token = draw(st.integers(0, len(data) - 4)), draw(st.sampled_from(OFFSETS))
    return data[:start] + token + data[start + len(token) :]


def root_of(given):
    """Our fork and root for a block, or None if we refuse it."""
    try:
        fork, message, _ = read_block(CHAIN, given)
        return fork, block_types(fork, CHAIN.preset).block.root(message)
    except ValueError:
        return None


def says(value, original):
    if isinstance(original, dict):
        return all(says(value[name], field) for name, field in original.items())
    if isinstance(original, list):
        return len(value) == len(original) and all(map(says, value, original))
    if original.startswith("0x"):
        return "".join(str(value).lower().split()).removeprefix("0x") == original[2:]
    return means(value, original)


@fuzzer
def test_we_read_a_block_only_if_it_is_canonical_ssz_and_then_agree_on_its_root(draw):
    data = overwritten(draw, draw(st.sampled_from(ENCODED)))
    fork = beacon.fork_of(int.from_bytes(data[100:108], "little"))
    expected = None
    with contextlib.suppress(Exception):  # remerkleable raises no narrower kind.
        theirs = signed_block_type(fork).decode_bytes(data)
        if theirs.encode_bytes() == data:
            expected = fork, theirs.message.hash_tree_root()
    assert root_of(data) == expected


@fuzzer
def test_json_keeps_its_root_only_if_it_says_the_same(draw):
    changed = LAST | {"message": altered(draw, LAST["message"])}
    if root_of(changed) == (FULU, BLOCKS[FULU].message.hash_tree_root()):
        assert says(changed, LAST)


@fuzzer
def test_a_state_is_refused_or_has_the_validators_that_its_offsets_mark(draw):
    data = overwritten(draw, STATE_SSZ)
    try:
        ours = read_state(CHAIN, memoryview(data))
    except ValueError:
        return
    place = 176 + 2 * 64 * 32 + 4 + 72 + 4 + 8
    start, stop = (int.from_bytes(data[at : at + 4], "little") for at in (place, place + 4))
    assert ours.pubkeys.tobytes() == b"".join(data[at : at + 48] for at in range(start, stop, 121))


@fuzzer
def test_a_damaged_era_file_is_refused_or_loses_no_row(draw):
    output, errors = io.StringIO(), io.StringIO()
    # Most bytes are under a checksum, so the entries' headers and the indices get half the damage.
    start = draw(st.sampled_from([0, len(ERA) - 600]))
    with (
        saved(beacon.CONFIG.encode()) as config,
        saved(ERA[:start] + overwritten(draw, ERA[start:])) as path,
        contextlib.redirect_stdout(output),
        contextlib.redirect_stderr(errors),
    ):
        status = main(["blocks", path, "--network", config, "--device=cpu"])
    if status == 2:
        assert errors.getvalue().startswith(f"pairwarp: error: {path}: ")
    else:
        valid, _, rows, *_ = output.getvalue().split()
        assert (status, valid, int(rows) >= len(beacon.kinds(FULU))) == (0, rows, True)


@fuzzer
def test_a_config_is_refused_or_holds_each_version_that_it_gives(draw):
    text = damaged(draw, beacon.CONFIG.encode(), (b"\n", b": ", b"[", b"&a ", b"*a", b"#", b"\xff"))
    with saved(text) as path:
        try:
            activations = load_network(path).schedule.activations
        except (ValueError, PairwarpError):
            return
    digits = "".join(text.decode(errors="replace").lower().split())
    assert all(version.hex() in digits for version, _ in activations)
    assert list(activations) == sorted(activations, key=lambda activation: activation.epoch)


MESSAGES = [
    (ethereum.verify_registrations, registration(1)),
    (ethereum.verify_bls_changes, bls_change(1)),
]


@fuzzer
def test_a_signed_message_is_valid_only_if_it_says_the_same(draw):
    verify, good = draw(st.sampled_from(MESSAGES))
    changed = altered(draw, good)
    result = verify([good, changed, good], network="mainnet", device="cpu")
    assert (len(result), result.valid[0], result.valid[2]) == (3, True, True)
    assert not result.valid[1] or says(changed, good)
