"""KZG, on commitments and proofs that are made from a known tau."""

import random
from functools import cache

import pytest
from harness import assert_rows, needs
from harness.backends import on_every_backend, on_every_device
from harness.curves import load
from harness.proofs import power
from pairwarp import InvalidPointError, Status, kzg

CURVE = load("bls12-381")
TAU = 0xC0FFEE


def point(logarithm, group=1):
    return CURVE.encode(group, power("bls12-381", group, logarithm), "zcash")


def scalar(value):
    return value.to_bytes(32, "big")


def opening(coefficients, z, error=0):
    """A row for this polynomial at z, whose y is off by `error`."""
    at_tau, y = (sum(c * x**k for k, c in enumerate(coefficients)) % CURVE.r for x in (TAU, z))
    return {
        "commitment": point(at_tau),
        "z": scalar(z),
        "y": scalar((y + error) % CURVE.r),
        "proof": point((at_tau - y) * pow(TAU - z, -1, CURVE.r)),
    }


def verify(rows, **options):
    columns = ([row[name] for row in rows] for name in ("commitment", "z", "y", "proof"))
    return kzg.verify(*columns, **{"tau_g2": point(TAU, 2), "device": "cpu"} | options)


@cache
def mixed_rows():
    """Rows, each with its status and the argument at fault."""
    *polynomial, z, other_z = map(random.Random(0).randrange, [CURVE.r] * 6)
    good, other = opening(polynomial, z), opening(polynomial, other_z)
    holds = [good, other, opening([], z), opening([7], z), opening([-z, 1], z)]
    holds += [opening(polynomial, 0), opening(polynomial, CURVE.r - 1)]
    fails = [opening(polynomial, z, 1), opening(polynomial, z, -1), opening([], z, 1)]
    fails += [good | {"proof": other["proof"]}, other | {"proof": good["proof"]}]
    fails += [good | {"proof": point(0)}, good | {"z": other["z"]}]
    rows = [(row, Status.VALID, "") for row in holds] + [
        (row, Status.MISMATCH, "") for row in fails
    ]

    bad_points = [
        (None, Status.BAD_ENCODING),
        (point(1)[:47], Status.BAD_LENGTH),
        (bytes(48), Status.BAD_ENCODING),
        (b"\x80" + bytes(46) + b"\1", Status.NOT_ON_CURVE),
        *(
            (CURVE.encode(1, p, "zcash"), Status.NOT_IN_SUBGROUP)
            for p in CURVE.outside_subgroup(1)[:3]
        ),
    ]
    for name in ("commitment", "proof"):
        rows += [(good | {name: bad}, status, f"{name}: ") for bad, status in bad_points]
    for name in ("z", "y"):
        bad_scalars = [
            (None, Status.BAD_ENCODING),
            (good[name] + b"\0", Status.BAD_LENGTH),
            (scalar(CURVE.r), Status.BAD_ENCODING),
            (scalar(int.from_bytes(good[name], "big") + CURVE.r), Status.BAD_ENCODING),
        ]
        rows += [(good | {name: bad}, status, f"{name}: ") for bad, status in bad_scalars]
    return [*rows, (good | {"y": b"", "proof": None}, Status.BAD_LENGTH, "y: ")]


def check_rows(cases, **options):
    rows, statuses, starts = zip(*cases, strict=True)
    result = verify(rows, **options)
    assert_rows(result, statuses, starts)
    return result


@on_every_backend
def test_each_row_gets_its_own_verdict(backend):
    assert check_rows(mixed_rows(), **backend.options).device == backend.device


def test_arkworks_agrees():
    ark = needs("py_arkworks_bls12381")
    tau = ark.G2Point.from_compressed_bytes(point(TAU, 2))
    for row, status, _ in mixed_rows()[:14]:
        c, proof = (ark.G1Point.from_compressed_bytes(row[n]) for n in ("commitment", "proof"))
        z, y = (ark.Scalar(int.from_bytes(row[n], "big")) for n in "zy")
        left = ark.GT.pairing(c - ark.G1Point() * y, ark.G2Point())
        assert (left == ark.GT.pairing(proof, tau - ark.G2Point() * z)) == (status == Status.VALID)


@pytest.mark.parametrize("options", [{"security_bits": 128}, {"max_memory": 200_000}], ids=str)
def test_options_change_no_verdict(options):
    check_rows(mixed_rows(), **options)


@pytest.mark.parametrize("first", [7, 10], ids=["cancelling", "swapped"])
def test_two_bad_rows_cannot_hide_each_other(first):
    rows = mixed_rows()
    check_rows(rows[:7] * 6 + rows[first : first + 2] + rows[:7] * 6, threads=1)


def test_one_commitment_for_every_row():
    # The polynomial 3 + 5x has the same proof at every point.
    zs = [*map(random.Random(1).randrange, [CURVE.r] * 300)]
    ys = [scalar((3 + 5 * z + (row == 77)) % CURVE.r) for row, z in enumerate(zs)]
    result = kzg.verify(
        point(3 + 5 * TAU), map(scalar, zs), ys, [point(5)] * 300, tau_g2=point(TAU, 2), threads=1
    )
    assert result.invalid_indices.tolist() == [77]


def test_another_setup_refuses_the_proof():
    assert verify([mixed_rows()[0][0]], tau_g2=point(TAU + 1, 2)).status == [Status.MISMATCH]


def test_a_bad_setup_raises():
    stray = CURVE.encode(2, next(CURVE.curve_points(2)), "zcash")
    faults = {"length": point(TAU), "infinity": point(0, 2), "subgroup": stray, "enc": bytes(96)}
    for reason, tau in faults.items():
        with pytest.raises(InvalidPointError, match=f"tau_g2: .*{reason}"):
            verify([], tau_g2=tau)


def test_misuse():
    assert (len(verify([])), bool(verify([]))) == (0, False)
    with pytest.raises(TypeError, match="fromhex"):
        verify([], tau_g2=point(TAU, 2).hex())
    with pytest.raises(ValueError, match="different numbers of rows"):
        kzg.verify([b""], [b""], [b""], [], tau_g2=point(TAU, 2))


@on_every_device
@pytest.mark.parametrize("bad_rows", [0, 2, None], ids=["valid", "cancelling", "every fault"])
def test_a_long_batch_goes_by_buckets(backend, bad_rows):
    rows = mixed_rows()
    check_rows(rows[:7] * 40 + rows[7:][:bad_rows], threads=1, **backend.options)
