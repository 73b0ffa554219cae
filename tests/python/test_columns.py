"""Every form of column gives the same verdicts, and a wrong form says what to pass instead."""

import tracemalloc

import numpy as np
import pairwarp
import pytest
from harness import as_list
from harness.signatures import ETHEREUM
from pairwarp import Status

VERIFIER = pairwarp.Verifier("ethereum", device="cpu")


@pytest.fixture(scope="module")
def sample():
    """Five rows, of which row 3 is a mismatch."""
    pubkeys, messages, signatures = pairwarp.testing.sample(5, "ethereum", device="cpu")
    messages[3, 0] ^= 1
    return pubkeys, messages, signatures


FORMS = {
    "array": lambda array: array,
    "column-major array": np.asfortranarray,
    "every other row of an array": lambda array: np.repeat(array, 2, axis=0)[::2],
    "read-only array": lambda array: np.frombuffer(array.tobytes(), np.uint8).reshape(array.shape),
    "two-dimensional memoryview": memoryview,
    "list": as_list,
    "tuple": lambda array: tuple(as_list(array)),
    "generator": lambda array: (row.tobytes() for row in array),
    "bytearrays": lambda array: list(map(bytearray, as_list(array))),
    "memoryviews": lambda array: list(map(memoryview, as_list(array))),
    "rows of a column-major array": lambda array: list(np.asfortranarray(array)),
    "object array": lambda array: np.array(as_list(array), dtype=object),
}


@pytest.mark.parametrize("form", FORMS)
def test_forms(sample, form):
    assert VERIFIER.verify(*map(FORMS[form], sample)).invalid_indices.tolist() == [3]


def test_fixed_width_strings_are_read_whole():
    # NumPy would strip the zeros at the end of infinity.
    batch = ETHEREUM.named("valid, 32", "pubkey at infinity", "signature at infinity")
    pubkeys, messages, signatures = batch.columns
    reversed_view = np.array(signatures[::-1], "S96")[::-1]
    result = VERIFIER.verify(np.array(pubkeys, "S48"), messages, reversed_view)
    assert result.status.tolist() == batch.statuses


def test_a_contiguous_array_is_not_copied():
    engine = pairwarp.Engine("bls12-381", device="cpu")
    messages = np.zeros((2, 1 << 20), np.uint8)
    tracemalloc.start()
    engine.hash_to_g1(messages, b"tag")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < messages.nbytes // 4


@pytest.mark.parametrize("kind", [bytes, bytearray, memoryview])
def test_one_value_stands_for_every_row(kind):
    pubkeys, messages, signatures = ETHEREUM.named("valid, 0", "valid, a ").columns
    one_key = VERIFIER.verify(kind(pubkeys[0]), messages, signatures)
    assert one_key.valid.tolist() == [True, True, False]
    one_message = VERIFIER.verify(pubkeys, kind(messages[1]), signatures)
    assert one_message.valid.tolist() == [False, True, True]
    both = VERIFIER.verify(kind(pubkeys[0]), kind(b""), signatures)
    assert both.valid.tolist() == [True, False, False]


@pytest.mark.parametrize("null", [None, float("nan")])
@pytest.mark.parametrize(("position", "name"), [(0, "pubkey"), (1, "message"), (2, "signature")])
def test_a_null_is_a_bad_row(position, name, null):
    # Row 0 signs the empty message, which a null must not pass for.
    columns = ETHEREUM.named("valid, 0", "valid, 32").columns
    columns[position][0] = null
    result = VERIFIER.verify(*columns)
    assert result.status.tolist() == [Status.BAD_ENCODING, Status.VALID]
    assert result.reason(0).startswith(name)


def test_an_array_of_the_wrong_width_is_bad_rows(sample):
    pubkeys, messages, signatures = sample
    assert set(VERIFIER.verify(signatures, messages, pubkeys).status) == {Status.BAD_LENGTH}


@pytest.mark.parametrize(
    ("argument", "value", "message"),
    [
        ("pubkeys", "0xab", "bytes.fromhex"),
        ("pubkeys", [b"", "ab"], r"pubkeys\[1\].*bytes.fromhex"),
        ("messages", np.array(["ab"]), "bytes.fromhex"),
        ("messages", np.array([b"ab"]), "NumPy pads"),
        ("messages", [7], r"messages\[0\] must be bytes, not int"),
        ("messages", [np.arange(4)], "must be bytes, not ndarray"),
        ("messages", {b"no order"}, "not set"),
        ("messages", None, "not NoneType"),
        ("signatures", bytes(96), "in a list"),
        ("signatures", np.zeros(96, np.uint8), r"\(rows, width\) uint8"),
        ("signatures", np.zeros((5, 96), np.int64), r"\(rows, width\) uint8"),
    ],
)
def test_a_wrong_type_is_explained(sample, argument, value, message):
    arguments = dict(zip(["pubkeys", "messages", "signatures"], sample, strict=True))
    with pytest.raises(TypeError, match=message):
        VERIFIER.verify(**arguments | {argument: value})


def test_columns_of_different_lengths(sample):
    pubkeys, messages, signatures = sample
    with pytest.raises(ValueError, match="pubkeys has 5, messages has 1, signatures has 5"):
        VERIFIER.verify(pubkeys, messages[:1], signatures)
