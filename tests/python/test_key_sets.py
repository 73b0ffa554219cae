"""Keys that are loaded once, and named by index."""

import numpy as np
import pairwarp
import pytest
from harness import needs
from harness.arkworks import Signer
from harness.backends import on_every_device
from harness.signatures import PROOFS, SIGNATURES
from pairwarp import Ragged, Status

POP = Signer("min-pk-pop")


@pytest.fixture(scope="module")
def verifier():
    return pairwarp.Verifier("ethereum", device="cpu")


@pytest.fixture
def keys(verifier):
    """Index i has the secret key i, so the first is infinity."""
    return verifier.load_keys(POP.keys(range(10)))


def signed(*secrets):
    return [POP.sign((secret, b"m")) for secret in secrets]


@on_every_device
def test_rows_by_index_get_the_verdicts_of_rows_by_bytes(backend):
    for scheme in backend.share(["min-sig-aug", "min-pk-pop"], 1):
        batch, verifier = SIGNATURES[scheme], backend.verifier(scheme)
        pubkeys, messages, signatures = batch.columns
        keys = verifier.load_keys(pubkeys[::-1])
        indices = range(len(batch))[::-1]
        result = verifier.verify(indices, messages, signatures, keys=keys)
        assert result.status.tolist() == batch.statuses
        assert keys.result.status.tolist()[::-1] == [
            Status[row["status"] if row["culprit"] == "pubkey" else "VALID"] for row in batch.rows
        ]


@on_every_device
def test_a_set_grows_after_it_has_been_used(backend):
    verifier = backend.verifier("ethereum")
    keys = verifier.load_keys(POP.keys([5, 6]))
    rows = [[0, 1, 1], [1, 3], [2]], b"m", signed(17, 13, 0)
    assert verifier.fast_aggregate_verify(*rows, keys=keys).status.tolist() == [
        Status.VALID,
        Status.UNKNOWN_KEY,
        Status.UNKNOWN_KEY,
    ]
    assert keys.extend([b"short", POP.key(7)]).valid.tolist() == [False, True]
    assert (len(keys), keys.result.invalid_indices.tolist()) == (4, [2])
    # Another verifier finds the keys on the device, and needs no help from the first.
    del verifier
    result = backend.verifier("ethereum").fast_aggregate_verify(*rows, keys=keys)
    assert result.status.tolist() == [Status.VALID, Status.VALID, Status.BAD_LENGTH]


def test_a_key_with_a_bad_proof_verifies_nothing(verifier):
    batch = PROOFS["min-pk-pop"]
    assert verifier.load_keys(*batch.columns).result.status.tolist() == batch.statuses

    # The rogue key cancels the honest one, and its owner cannot prove possession of it.
    honest, rogue = 1000, 7 - 1000
    row = [[0, 1]], b"m", signed(7)
    unproved = verifier.load_keys(POP.keys([honest, rogue]))
    assert verifier.fast_aggregate_verify(*row, keys=unproved).all_valid
    proved = verifier.load_keys(POP.keys([honest, rogue]), [POP.prove(honest), POP.prove(7)])
    result = verifier.fast_aggregate_verify(*row, keys=proved)
    assert (result.status[0], result.reason(0).partition(":")[0]) == (Status.MISMATCH, "proof")
    with pytest.raises(ValueError, match="proofs"):
        proved.extend([POP.key(rogue)])
    assert len(proved) == 2


def test_an_index_that_names_no_key_is_a_status(verifier, keys):
    indices = [9, 10, -1, -10, 2**32 + 9, 2**63 + 9, 2**64 + 9, -(2**70), None, 0]
    result = verifier.verify(indices, b"m", signed(9) * len(indices), keys=keys)
    unknown = [Status.UNKNOWN_KEY] * 7
    assert result.status.tolist() == [Status.VALID, *unknown, Status.BAD_ENCODING, Status.INFINITY]
    assert result.reason(1) == "pubkey: unknown key"
    empty = verifier.load_keys([])
    assert verifier.verify([0], b"m", signed(1), keys=empty).status[0] == Status.UNKNOWN_KEY


def test_every_form_of_indices_reads_alike(verifier, keys):
    arrow = needs("pyarrow")
    for form in [
        [3, 4, 77],
        np.array([3, 4, 2**64 - 1], np.uint64),
        np.array([3, 0, 4, 0, -1], ">i2")[::2],
        [np.int8(3), np.uint64(4), 10],
        np.ma.array([3, 4, 5], mask=[0, 0, 1]),
        arrow.chunked_array([[3], [4, None]], arrow.uint16()),
    ]:
        assert verifier.verify(form, b"m", signed(3, 4, 5), keys=keys).valid.tolist() == [1, 1, 0]
    assert verifier.verify(4, b"m", signed(3, 4), keys=keys).valid.tolist() == [0, 1]
    for lists in [
        np.array([[1, 2], [4, 4]]),
        arrow.array([[1, 2], [8]]),
        Ragged([3, 8], [0, 1, 2]),
    ]:
        assert verifier.fast_aggregate_verify(lists, b"m", signed(3, 8), keys=keys).all_valid
    signature = POP.sign((2, b"a"), (3, b"b"))
    assert verifier.aggregate_verify([[2, 3]], [[b"a", b"b"]], [signature], keys=keys).all_valid


@pytest.mark.parametrize(
    "indices",
    [[POP.key(1)], POP.key(1), [1.0], ["1"], [True], True, np.ones(1, bool), [[1]]],
    ids=lambda value: type(value).__name__,
)
def test_what_is_no_index_is_an_error(verifier, keys, indices):
    with pytest.raises(TypeError, match="indices"):
        verifier.verify(indices, b"m", signed(1), keys=keys)


def test_a_set_serves_only_its_own_scheme(keys):
    with pytest.raises(ValueError, match="loaded for min-pk-pop"):
        pairwarp.Verifier("min-sig-pop").verify([1], b"m", signed(1), keys=keys)
    proved = pairwarp.Verifier("ethereum").load_keys([POP.key(1)], [POP.prove(1)])
    with pytest.raises(ValueError, match="another pop_dst"):
        pairwarp.Verifier("ethereum", pop_dst=b"x").verify([0], b"m", signed(1), keys=proved)
    with pytest.raises(ValueError, match="no proofs"):
        pairwarp.Verifier("chia").load_keys([POP.key(1)], [POP.prove(1)])
    with pytest.raises(TypeError, match="KeySet"):
        pairwarp.Verifier("chia").verify([1], b"m", signed(1), keys=[POP.key(1)])


def test_a_set_keeps_its_own_copy_of_the_keys(verifier):
    pubkeys, messages, signatures = pairwarp.testing.sample(3, "ethereum")
    keys = verifier.load_keys(pubkeys)
    pubkeys[:] = 0
    assert verifier.verify(range(3), messages, signatures, keys=keys).all_valid


def test_the_longest_lists_in_a_set_of_several_slices(verifier):
    keys = verifier.load_keys(POP.keys(range(1, 8)) * 4700)  # over 2^15
    indices = np.random.default_rng(1).integers(len(keys), size=131_072)
    total = int((indices % 7 + 1).sum())
    lists = [indices, indices[1:], [len(keys) - 1]]
    result = verifier.fast_aggregate_verify(lists, b"m", signed(total, total, 7), keys=keys)
    assert result.valid.tolist() == [True, False, True]
