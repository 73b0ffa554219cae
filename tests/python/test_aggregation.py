"""Making aggregate signatures and keys, and threshold signatures, against arkworks."""

import numpy as np
import pytest
from harness import as_list
from harness.arkworks import Signer
from harness.backends import on_every_device
from harness.curves import load
from harness.public import needs_folder, read
from pairwarp import InvalidPointError, Ragged, Verifier

CURVE = load("bls12-381")
POP = Signer("min-pk-pop")
both_variants = pytest.mark.parametrize("scheme", ["min-pk-pop", "min-sig-pop"])


def shares(signer, coefficients, ids):
    secrets = (sum(c * x**k for k, c in enumerate(coefficients)) % CURVE.r for x in ids)
    return [signer.sign((secret, b"m")) for secret in secrets]


@on_every_device
@both_variants
def test_sums_of_signatures_and_of_keys(backend, scheme):
    signer, verifier = Signer(scheme), backend.verifier(scheme)
    lists = [[1, 2, 3], [4], [5, -5], [2] * 9]
    signatures = [[signer.sign((secret, b"m")) for secret in secrets] for secrets in lists]
    expected = [signer.sign((sum(secrets), b"m")) for secrets in lists]
    assert as_list(verifier.aggregate_signatures(signatures)) == expected

    expected = signer.keys(map(sum, lists))
    assert as_list(verifier.aggregate_pubkeys(list(map(signer.keys, lists)))) == expected
    keys = verifier.load_keys(signer.keys([-5, 1, 2, 3, 4, 5]))
    indices = [[max(secret, 0) for secret in secrets] for secrets in lists]
    assert as_list(verifier.aggregate_pubkeys(indices, keys=keys)) == expected


@on_every_device
def test_recovery_gives_the_signature_of_the_secret(backend):
    signer = Signer("min-sig-basic")
    id_lists = [[3, 1, 2], [7, -1, 2**255 + 1, 9, 4], [1, 2]]  # The last are too few.
    share_lists = [shares(signer, [11, 5, 2**200], ids) for ids in id_lists]
    found = as_list(backend.verifier(signer.scheme).recover(share_lists, id_lists))
    assert found == [signer.sign((secret, b"m")) for secret in (11, 11, 11 - 2**201)]


def test_recovery_from_arrays_and_from_a_single_share():
    ids = np.zeros((4, 32), np.uint8)
    ids[:, 0], ids[:, -1] = 255, [1, 2, 3, 4]  # They are over r.
    numbers = [int.from_bytes(row.tobytes(), "big") for row in ids]
    points = shares(POP, [6, 1, 1], numbers[:3]) + shares(POP, [8], numbers[3:])
    found = Verifier("ethereum").recover(Ragged(points, [0, 3, 4]), Ragged(ids, [0, 3, 4]))
    assert as_list(found) == [POP.sign((secret, b"m")) for secret in (6, 8)]


@pytest.mark.parametrize(
    ("ids", "message"),
    [
        ([1, 1], "row 1: an id is zero or repeated"),
        ([1, 1 + CURVE.r], "row 1: an id is zero or repeated"),
        ([1, 0], "row 1: an id is zero or repeated"),
        ([CURVE.r, 2], "row 1: an id is zero or repeated"),
        ([1], "one id for each share"),
        (range(1, 4098), "row 1: there are over 4096 shares"),
    ],
)
def test_bad_ids_are_refused(ids, message):
    share = POP.sign((1, b"m"))
    with pytest.raises(ValueError, match=message):
        Verifier("ethereum").recover([[share], [share] * max(len(ids), 2)], [[1], ids])


@pytest.mark.parametrize("empty", [[], None])
def test_an_empty_list_is_refused(empty):
    verifier, key, signature = Verifier("ethereum"), POP.key(1), POP.sign((1, b"m"))
    for call in (
        lambda: verifier.aggregate_signatures([[signature], empty]),
        lambda: verifier.aggregate_pubkeys([[key], empty]),
        lambda: verifier.recover([[signature], empty], [[1], empty]),
    ):
        with pytest.raises(ValueError, match="row 1: the list is empty"):
            call()
    assert verifier.aggregate_signatures([]).shape == (0, 96)


@pytest.mark.parametrize("length", [2, 200])  # tested each, and on sums
def test_the_lists_with_a_bad_point_are_named(length):
    verifier = Verifier("ethereum", device="cpu", threads=1)
    non_member = CURVE.outside_subgroup(2)[1]
    cancelling = [
        CURVE.encode(2, point, "zcash") for point in (non_member, CURVE.negate(non_member))
    ]
    good = [POP.sign((1, b"m"))] * length
    with pytest.raises(InvalidPointError, match="row 1: signature: not in the subgroup") as raised:
        verifier.aggregate_signatures([good, good + cancelling, good, [None]])
    assert list(raised.value.indices) == [1, 3]


def test_keys_must_be_usable():
    verifier, keys = Verifier("ethereum"), POP.keys([1, 0])
    with pytest.raises(InvalidPointError, match="row 1: pubkey: the point at infinity"):
        verifier.aggregate_pubkeys([keys[:1], keys])
    with pytest.raises(InvalidPointError, match="row 0: pubkey: unknown key") as raised:
        verifier.aggregate_pubkeys([[0, 2], [0], [1]], keys=verifier.load_keys(keys))
    assert list(raised.value.indices) == [0, 2]
    with pytest.raises(ValueError, match="rogue key"):
        Verifier("chia").aggregate_pubkeys([keys[:1]])


@needs_folder
@on_every_device
def test_the_vectors_of_ethereum(backend):
    verifier = backend.verifier("ethereum")
    for case in read("eth-aggregate"):
        lists = [list(map(bytes.fromhex, case["sigs"]))]
        if case["sig"] is None:
            with pytest.raises(ValueError, match="empty"):
                verifier.aggregate_signatures(lists)
        else:
            assert verifier.aggregate_signatures(lists).tobytes().hex() == case["sig"]
