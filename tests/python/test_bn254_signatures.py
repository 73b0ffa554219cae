"""Signatures on BN254, against hashes written out from their specifications."""

import hashlib
import json
from functools import cache
from itertools import count

import numpy as np
import pytest
from harness import as_list, assert_rows, needs
from harness.backends import on_every_backend, on_every_cpu, on_every_device
from harness.curves import load
from harness.proofs import power
from harness.public import assert_verdicts, columns, needs_folder, read
from pairwarp import InvalidPointError, Status, Verifier, drand
from pairwarp._cli import main

CURVE = load("bn254")
P = CURVE.p
TAG = b"BLS_SIG_BN254G1_XMD:KECCAK-256_SVDW_RO_NUL_"
both_schemes = pytest.mark.parametrize("scheme", ["bn254-keccak", "bn254-increment"])


def keccak(data):
    return needs("Crypto.Hash.keccak").new(data=data, digest_bits=256).digest()


def point_at(x):
    y = pow(x**3 + 3, (P + 1) // 4, P)
    return ((x % P, 0), (y, 0)) if (y * y - x**3 - 3) % P == 0 else None


def svdw(u):
    root = pow(-12, (P + 1) // 4, P)
    plus, minus = 1 + 4 * u * u, 1 - 4 * u * u
    step = u * (P - root if root % 2 else root) * pow(plus, -1, P)
    xs = (P // 2 - step, P // 2 + step, 1 - 16 * plus**2 * pow(3 * minus**2, -1, P))
    point = next(filter(None, map(point_at, xs)))
    return point if point[1][0] % 2 == u % 2 else CURVE.negate(point)


@cache
def hashed(scheme, message, tag=TAG):
    if scheme == "bn254-increment":
        return next(filter(None, map(point_at, count(int.from_bytes(message, "big")))))
    tag = keccak(b"H2C-OVERSIZE-DST-" + tag) if len(tag) > 255 else tag
    tag += bytes([len(tag)])
    first, block, uniform = keccak(bytes(136) + message + bytes([0, 96, 0]) + tag), bytes(32), b""
    for i in (1, 2, 3):
        block = keccak(bytes(a ^ b for a, b in zip(first, block, strict=True)) + bytes([i]) + tag)
        uniform += block
    return CURVE.point_sum(*(svdw(int.from_bytes(uniform[i:][:48], "big") % P) for i in (0, 48)))


def key(secret):
    return CURVE.encode(2, power("bn254", 2, secret), "evm")


def sign(scheme, *statements, tag=TAG):
    total = None
    for secret, message in statements:
        total = CURVE.point_sum(total, CURVE.multiple(hashed(scheme, message, tag), secret))
    return CURVE.encode(1, total, "evm")


def text(number):
    return hashlib.sha256(bytes([number])).digest()


@on_every_backend
@both_schemes
def test_each_row_gets_its_verdict(backend, scheme):
    rows = [[key(1 + i % 3), text(i), sign(scheme, (1 + i % 3, text(i)))] for i in range(12)]
    rows[1][2], rows[4][2] = rows[4][2], rows[1][2]  # under one key, so that their errors cancel
    rows[5][0] = bytes(128)
    rows[6][0] = CURVE.encode(2, CURVE.outside_subgroup(2)[0], "evm")
    rows[7][2] = bytes(64)
    rows[8][2] = rows[8][2][:-1] + bytes([rows[8][2][-1] ^ 1])
    rows[9][2] = rows[9][2][:32]
    faults = {
        1: (Status.MISMATCH, "the pairing"),
        4: (Status.MISMATCH, "the pairing"),
        5: (Status.INFINITY, "pubkey"),
        6: (Status.NOT_IN_SUBGROUP, "pubkey"),
        7: (Status.MISMATCH, "the pairing"),
        8: (Status.NOT_ON_CURVE, "signature"),
        9: (Status.BAD_LENGTH, "signature"),
    }
    expected = (faults.get(i, (Status.VALID, "valid")) for i in range(len(rows)))
    result = backend.verifier(scheme, threads=1).verify(*zip(*rows, strict=True))
    assert_rows(result, *zip(*expected, strict=True))


@on_every_device
def test_keccak_pads_messages_of_every_length(backend):
    """With the tag, 88 bytes leave one for the padding, and 89 none."""
    messages = [bytes(range(n % 256)) + bytes(n // 256 * 256) for n in (0, 1, 88, 89, 90, 225, 700)]
    signatures = [sign("bn254-keccak", (2, message)) for message in messages]
    assert backend.verifier("evmnet").verify(key(2), messages, signatures)


@pytest.mark.parametrize("length", [1, 101, 102, 255, 256])
def test_a_tag_of_the_users_own(length):
    tag = b"t" * length
    signatures = [sign("bn254-keccak", (2, b"m"), tag=each) for each in (tag, TAG)]
    result = Verifier("evmnet", dst=tag).verify(key(2), b"m", signatures)
    assert result.valid.tolist() == [True, False]


def test_an_increment_takes_exactly_32_bytes():
    zero = bytes(32)
    messages = [zero, b"", zero + b"\0", zero[1:], None]
    result = Verifier("eigenlayer").verify(
        key(2), messages, [sign("bn254-increment", (2, zero))] * 5
    )
    statuses = [Status.VALID, *[Status.BAD_LENGTH] * 3, Status.BAD_ENCODING]
    assert_rows(result, statuses, ["valid", *["message"] * 4])


def test_what_a_scheme_lacks_is_refused():
    with pytest.raises(ValueError, match="dst has no use"):
        Verifier("eigenlayer", dst=b"tag")
    with pytest.raises(ValueError, match="no fast aggregation"):
        Verifier("evmnet").fast_aggregate_verify([[key(1)]], [b""], [bytes(64)])
    for scheme in ("evmnet", "eigenlayer"):
        with pytest.raises(ValueError, match="no proofs of possession"):
            Verifier(scheme).pop_verify([key(1)], [bytes(64)])


@on_every_cpu
def test_aggregates_and_key_sets(backend):
    scheme, (a, b) = "bn254-increment", map(text, range(2))
    verifier = backend.verifier(scheme)
    keys = verifier.load_keys([key(1), key(2), key(-1)])
    both = verifier.aggregate_signatures([[sign(scheme, (1, a)), sign(scheme, (2, a))]])
    assert as_list(both) == [sign(scheme, (3, a))]
    assert as_list(verifier.aggregate_pubkeys([[0, 1]], keys=keys)) == [key(3)]
    result = verifier.fast_aggregate_verify([[0, 1], [0], [0, 2]], a, [both[0]] * 3, keys=keys)
    assert result.status.tolist() == [Status.VALID, Status.MISMATCH, Status.INFINITY]

    scheme = "bn254-keccak"
    verifier = backend.verifier(scheme)
    signatures = [sign(scheme, (1, a), (2, b)), sign(scheme, (3, a))]
    result = verifier.aggregate_verify([[key(1), key(2)]] * 2, [[a, b], [a, a]], signatures)
    assert result.status.tolist() == [Status.VALID, Status.DUPLICATE_MESSAGE]
    shares = [sign(scheme, (7 + 2 * x, a)) for x in (1, 2)]
    assert as_list(verifier.recover([shares], [[1, 2 + CURVE.r]])) == [sign(scheme, (7, a))]


def test_padding_makes_no_signature_at_infinity():
    padded = np.array([sign("bn254-keccak", (1, b"")), b""])
    with pytest.raises(InvalidPointError, match="wrong length"):
        Verifier("evmnet").aggregate_signatures([padded])


@both_schemes
def test_a_long_sample_in_a_file(scheme, tmp_path, capsys):
    path = str(tmp_path / "sample.csv")
    assert main(["sample", "700", "--scheme", scheme, "--bad", "3", "-o", path]) == 0
    capsys.readouterr()
    assert main(["verify", path, "--scheme", scheme, "--device=cpu", "--json"]) == 1
    assert json.loads(capsys.readouterr().out)["valid"] == 697
    assert main(["verify", path, "--scheme=ethereum", "--device=cpu"]) == 1
    assert f"with --scheme {scheme}" in capsys.readouterr().err


def test_beacons_sign_the_keccak_of_their_round():
    info = {"schemeID": "bls-bn254-unchained-on-g1", "public_key": key(5).hex()}
    beacons = [
        {"round": n, "signature": sign("bn254-keccak", (5, keccak(n.to_bytes(8, "big")))).hex()}
        for n in (1, 2**64 - 1, 2)
    ]
    beacons[2]["round"] = 3
    result = drand.verify_beacons(info, [*beacons, {"signature": beacons[0]["signature"]}])
    statuses = [Status.VALID, Status.VALID, Status.MISMATCH, Status.BAD_ENCODING]
    assert_rows(result, statuses, ["valid", "valid", "the pairing", "round"])


@needs_folder
@on_every_device
def test_the_public_vectors(backend):
    for scheme, file in (("eigenlayer", "eigenlayer-verify"), ("evmnet", "drand-bn254-verify")):
        cases = read(file)
        result = backend.verifier(scheme).verify(*columns(cases, "pubkey", "msg", "sig"))
        assert_verdicts(cases, result.valid)

    engine = backend.engine("bn254", encoding="affine")
    for group in ("G1", "G2"):
        cases = [case for case in read("bn254-hash-to-curve") if case["group"] == group]
        hash_to = getattr(engine, f"hash_to_{group.lower()}")
        points = hash_to(*columns(cases, "msg"), cases[0]["dst"].encode())
        assert [row.hex() for row in as_list(points)] == [
            "".join(case["p"]["x"] + case["p"]["y"]) for case in cases
        ]
