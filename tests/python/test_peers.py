"""Agreement with arkworks and py_ecc, which this file needs."""

import random

import pairwarp
import pytest
from harness import as_list, needs
from harness.backends import on_every_cpu, on_every_device
from harness.curves import load
from harness.signatures import BATCHES, SIGNATURES, tag
from pairwarp import Status

arkworks = needs("py_arkworks_bls12381")
py_ecc_bls = needs("py_ecc.bls")
py_ecc_bn254 = needs("py_ecc.optimized_bn128")

G1, G2, GT = arkworks.G1Point, arkworks.G2Point, arkworks.GT


def arkworks_accepts(scheme, pubkey, *rest):
    """The draft's Verify, given a message and a signature, or PopVerify, given a proof."""
    call = "verify" if len(rest) == 2 else "pop_verify"
    message = pubkey if call == "pop_verify" else pubkey * scheme.endswith("aug") + rest[0]
    keys, signatures = (G1, G2) if scheme.startswith("min-pk") else (G2, G1)
    try:
        key, signature = (
            keys.from_compressed_bytes(pubkey),
            signatures.from_compressed_bytes(rest[-1]),
        )
    except ValueError:
        return False
    sides = [key, -keys()], [signatures.hash_to_curve(message, tag(call, scheme)), signature]
    return key != keys.identity() and GT.pairing_check(*(sides if keys is G1 else sides[::-1]))


@pytest.mark.parametrize("batch", BATCHES, ids=str)
def test_arkworks_confirms_our_vectors(batch):
    verdicts = [arkworks_accepts(batch.scheme, *row) for row in zip(*batch.columns, strict=True)]
    assert verdicts == [status == Status.VALID for status in batch.statuses]


@pytest.mark.parametrize("scheme", SIGNATURES)
def test_arkworks_accepts_our_samples(scheme):
    columns = map(as_list, pairwarp.testing.sample(3, scheme, device="cpu"))
    assert [arkworks_accepts(scheme, *row) for row in zip(*columns, strict=True)] == [True] * 3


@on_every_cpu
def test_default_gt_values_are_those_of_arkworks(backend):
    chance, engine = random.Random(1), backend.engine("bls12-381")
    g1, g2 = (
        [group() * arkworks.Scalar(chance.randrange(engine.order)) for _ in range(9)]
        for group in (G1, G2)
    )
    columns = [[point.to_compressed_bytes() for point in points] for points in (g1, g2)]
    values = [*engine.pairing(*columns), *engine.multi_pairing(*columns)]
    assert as_list(pairwarp.gt.convert(values, "bls12-381", "arkworks")) == [
        bytes.fromhex(str(value)) for value in (*map(GT.pairing, g1, g2), GT.multi_pairing(g1, g2))
    ]


@on_every_device
@pytest.mark.parametrize(("method", "group"), [("hash_to_g1", G1), ("hash_to_g2", G2)])
def test_hashes_are_those_of_arkworks(backend, method, group):
    # Every length across two blocks of SHA-256, and tags on both sides of RFC 9380's limit.
    messages = backend.share([random.Random(n).randbytes(n) for n in (*range(130), 5000)], 27)
    for dst in backend.share([b"t", b"t" * 255, b"t" * 256], 1):
        assert as_list(getattr(backend.engine("bls12-381"), method)(messages, dst)) == [
            group.hash_to_curve(message, dst).to_compressed_bytes() for message in messages
        ]
        messages = messages[::16]


@pytest.mark.parametrize(
    ("scheme", "suite"),
    [
        ("filecoin", "G2Basic"),
        ("chia", "G2MessageAugmentation"),
        ("ethereum", "G2ProofOfPossession"),
    ],
)
def test_py_ecc_signs_and_we_verify(scheme, suite):
    peer = getattr(py_ecc_bls, suite)
    secret = peer.KeyGen(bytes(32))
    result = pairwarp.Verifier(scheme, device="cpu").verify(
        peer.SkToPk(secret), [b"signed", b"unsigned"], [peer.Sign(secret, b"signed")] * 2
    )
    assert result.valid.tolist() == [True, False]


def test_exact_bn254_values_are_those_of_py_ecc():
    peer, curve = py_ecc_bn254, load("bn254")
    value = peer.pairing(peer.multiply(peer.G2, 11), peer.multiply(peer.G1, 7)).coeffs
    # py_ecc's basis is the powers of w over Fp, where w^6 = 9 + i.
    expected = [((value[k] + 9 * value[k + 6]) % curve.p, value[k + 6]) for k in range(6)]
    engine = pairwarp.Engine("bn254", device="cpu")
    values = engine.pairing(engine.g1_mul([7]), engine.g2_mul([11]), exact=True)
    assert as_list(values) == [curve.encode_gt(expected)]
