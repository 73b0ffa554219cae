"""Every form of column gives the same verdicts, and a wrong form says what to pass instead."""

import tracemalloc

import numpy as np
import pairwarp
import pytest
from harness import as_list
from harness.signatures import ETHEREUM
from pairwarp import Ragged, Status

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


@pytest.mark.parametrize("name", ["bn254", "bls12-381"])
def test_padding_is_never_a_point(name):
    engine = pairwarp.Engine(name, device="cpu")
    [p], [q] = as_list(engine.g1_mul([5])), as_list(engine.g2_mul([7]))
    expected = [Status.BAD_LENGTH, Status.BAD_LENGTH, Status.MISMATCH]
    for g1, g2 in (np.array([b"", b"\xc0", p]), q), (p, np.array([b"", b"\xc0", q])):
        assert engine.pairing_check(g1, g2, range(4)).status.tolist() == expected
        with pytest.raises(pairwarp.InvalidPointError) as caught:
            engine.pairing(g1, g2)
        assert caught.value.indices.tolist() == [0, 1]


def test_a_point_in_a_padded_array_keeps_its_own_last_zero():
    engine = pairwarp.Engine("bn254", device="cpu")
    point = next(p for p in as_list(engine.g1_mul(range(1, 1000))) if p[-1] == 0)
    assert as_list(engine.g1_mul([1], np.array([point], "S64"))) == [point]


def test_padding_is_never_part_of_a_kzg_opening():
    # The zero polynomial: both of its points are infinity, and its value is zero.
    tau = pairwarp.Engine("bls12-381", device="cpu").g2_mul([9]).tobytes()
    infinity, zero = b"\xc0" + bytes(47), bytes(32)
    row = {"commitments": [infinity], "zs": [zero], "ys": [zero], "proofs": [infinity]}

    def verify(**changes):
        return pairwarp.kzg.verify(**row | changes, tau_g2=tau, device="cpu").status.tolist()

    assert verify() == [Status.VALID]
    for name in "commitments", "proofs":
        assert verify(**{name: np.array([b"\xc0"], "S48")}) == [Status.BAD_LENGTH]
    for name in "zs", "ys":
        with pytest.raises(TypeError, match="NumPy pads"):
            verify(**{name: np.array([b""], "S32")})


def one_byte_masked(array):
    masked = np.ma.array(array)
    masked[1, 7] = np.ma.masked
    return masked


MASKED_FORMS = {
    "array": one_byte_masked,
    "rows of an array": lambda array: list(one_byte_masked(array)),
    "object array": lambda array: np.ma.array(as_list(array), object, mask=[0, 1, 0, 0, 0]),
    "S array": lambda array: np.ma.array(as_list(array), mask=[0, 1, 0, 0, 0]),
}


@pytest.mark.parametrize("form", MASKED_FORMS)
def test_a_masked_row_is_a_null(sample, form):
    pubkeys, messages, signatures = sample
    result = VERIFIER.verify(pubkeys, messages, MASKED_FORMS[form](signatures))
    assert (result.invalid_indices.tolist(), result.status[1]) == ([1, 3], Status.BAD_ENCODING)


def test_a_mask_counts_in_lists_too(sample):
    pubkeys, messages, signatures = sample
    masked = one_byte_masked(pubkeys)
    for lists in masked[:, None], list(masked[:, None]), Ragged(masked, range(6)):
        result = VERIFIER.fast_aggregate_verify(lists, messages, signatures)
        assert (result.invalid_indices.tolist(), result.status[1]) == ([1, 3], Status.BAD_ENCODING)
    offsets = np.ma.masked_equal(range(6), 2)
    with pytest.raises(ValueError, match="offsets must not be masked"):
        VERIFIER.fast_aggregate_verify(Ragged(pubkeys, offsets), messages, signatures)


class Tensor:
    """Another library's array, which has DLPack and nothing else."""

    def __init__(self, values):
        array = np.array(values)
        self.__dlpack__, self.__dlpack_device__ = array.__dlpack__, array.__dlpack_device__


def test_tensors_are_taken_through_dlpack(sample):
    pubkeys, messages, signatures = sample
    keys, rest = VERIFIER.load_keys(Tensor(pubkeys)), (Tensor(messages), Tensor(signatures))
    for result in (
        VERIFIER.verify(Tensor(pubkeys), *rest),
        VERIFIER.verify(list(map(Tensor, pubkeys)), *rest),
        VERIFIER.verify(Tensor(range(5)), *rest, keys=keys),
        VERIFIER.fast_aggregate_verify(Tensor(pubkeys[:, None]), *rest),
        VERIFIER.fast_aggregate_verify(Ragged(Tensor(pubkeys), Tensor(range(6))), *rest),
    ):
        assert result.invalid_indices.tolist() == [3]


def test_a_tensor_that_cannot_be_shared_is_explained(sample):
    class Elsewhere:
        def __dlpack__(self, **_):
            raise BufferError("it is on a GPU")

    with pytest.raises(TypeError, match=r"pubkeys must be a tensor .* CPU: it is on a GPU"):
        VERIFIER.verify(Elsewhere(), *sample[1:])
