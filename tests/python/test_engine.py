"""Pairings on every curve and backend, against known answers and schoolbook arithmetic."""

import random
from functools import cache
from itertools import accumulate, pairwise

import pairwarp
import pytest
from harness import as_list
from harness.backends import on_both_curves, on_every_backend, on_every_device
from harness.curves import GT_ONE, NAMES, load
from pairwarp import Status


@on_every_backend
@pytest.mark.parametrize("name", NAMES)
def test_known_answers(backend, name):
    curve, engine = load(name), backend.engine(name, encoding="affine")
    g1, g2 = curve.known_pairs()
    assert as_list(engine.pairing(g1, g2, exact=True)) == [
        curve.encode_gt(answer["e"]) for answer in curve.answers
    ]


@on_every_backend
@pytest.mark.parametrize("name", NAMES)
def test_the_two_halves_make_a_pairing(backend, name):
    curve, engine = load(name), backend.engine(name, encoding="affine")
    halves = engine.miller_loop(*curve.known_pairs(), validate=False)
    assert as_list(engine.final_exponentiation(halves)) == list(
        map(curve.encode_gt, curve.default_values)
    )


@cache
def random_pairings(name):
    """Scalars a and b, and the default value of e(aP, bQ)."""
    curve, chance = load(name), random.Random(name)
    a, b = ([chance.randrange(curve.r) for _ in range(5)] for _ in "ab")
    values = (curve.gt_power(curve.default_values[0], x * y) for x, y in zip(a, b, strict=True))
    return a, b, list(map(curve.encode_gt, values))


@on_every_backend
@pytest.mark.parametrize("name", NAMES)
def test_bilinearity(backend, name):
    a, b, expected = random_pairings(name)
    points = pairwarp.Engine(name, device="cpu")
    values = backend.engine(name).pairing(points.g1_mul(a), points.g2_mul(b), validate=False)
    assert as_list(values) == expected


def mixed_pairs(curve, rows):
    """Columns drawn from the known answers and infinity on either side, and their pairings."""
    p, q = curve.generator[1], curve.generator[2]
    known = zip(curve.answers, curve.default_values, strict=True)
    choices = [(answer["P"], answer["Q"], value) for answer, value in known] * 2
    choices += [(None, q, GT_ONE), (p, None, GT_ONE), (None, None, GT_ONE)]
    drawn = random.Random(rows).choices(choices, k=rows)
    return (
        [curve.encode(1, row[0]) for row in drawn],
        [curve.encode(2, row[1]) for row in drawn],
        [row[2] for row in drawn],
    )


@on_every_backend
@pytest.mark.parametrize("rows", [0, 1, 5, 6, 31, 33])
def test_sizes_that_fill_no_warp_or_tile(backend, rows):
    curve = load("bn254")
    g1, g2, expected = mixed_pairs(curve, rows)
    values = backend.engine("bn254", encoding="affine").pairing(g1, g2, validate=False)
    assert values.shape == (rows, 12 * 32)
    assert as_list(values) == list(map(curve.encode_gt, expected))


@on_every_backend
@on_both_curves
def test_groups_of_very_unequal_size(backend, name):
    curve = load(name)
    offsets = list(accumulate([0, 1, 37 if backend.slow else 270, 0, 0, 2, 7, 0], initial=0))
    g1, g2, values = mixed_pairs(curve, offsets[-1])
    engine = backend.engine(name, encoding="affine")
    assert as_list(engine.multi_pairing(g1, g2, offsets, validate=False)) == [
        curve.encode_gt(curve.gt_product(values[start:end])) for start, end in pairwise(offsets)
    ]


@on_every_backend
@pytest.mark.parametrize("name", NAMES)
def test_pairing_check(backend, name):
    curve = load(name)
    p, q = curve.generator[1], curve.generator[2]
    known = curve.answers[1]
    cancelling = curve.negate(curve.multiple(p, known["a"] * known["b"]))
    off_curve = (p[0], curve.add(p[1], (1, 0)))
    groups = [
        ([(known["P"], known["Q"]), (cancelling, q)], Status.VALID),
        ([(known["P"], known["Q"]), (curve.negate(p), q)], Status.MISMATCH),
        ([], Status.VALID),
        ([(None, q), (p, None)], Status.VALID),
        ([(p, q)], Status.MISMATCH),
        ([(None, q), (off_curve, None)], Status.NOT_ON_CURVE),
        ([(None, next(curve.curve_points(2)))], Status.NOT_IN_SUBGROUP),
    ]
    pairs = [pair for group, _ in groups for pair in group]
    result = backend.engine(name, encoding="affine").pairing_check(
        [curve.encode(1, pair[0]) for pair in pairs],
        [curve.encode(2, pair[1]) for pair in pairs],
        list(accumulate((len(group) for group, _ in groups), initial=0)),
    )
    assert result.status.tolist() == [status for _, status in groups]
    assert [result.reason(row)[:3] for row in (5, 6)] == ["g1:", "g2:"]
    assert result.device == backend.device


@on_every_device
def test_final_exponentiation_refuses_zero_and_unreduced_values(backend):
    curve = load("bn254")
    one = curve.encode_gt(GT_ONE)
    values = [one, bytes(len(one)), one[:-32] + curve.p.to_bytes(32, "big"), one[1:], None, one]
    with pytest.raises(pairwarp.InvalidPointError) as raised:
        backend.engine("bn254").final_exponentiation(values)
    assert raised.value.indices.tolist() == [1, 2, 3, 4]


@pytest.mark.parametrize("name", ["bls12-377", "bn254n"])
def test_exact_applies_to_products_and_to_the_second_half(name):
    curve, engine = load(name), pairwarp.Engine(name, device="cpu")
    exact = [answer["e"] for answer in curve.answers]
    halves = engine.miller_loop(*curve.known_pairs())
    assert as_list(engine.final_exponentiation(halves, exact=True)) == list(
        map(curve.encode_gt, exact)
    )
    product = engine.multi_pairing(*curve.known_pairs(), exact=True)
    assert as_list(product) == [curve.encode_gt(curve.gt_product(exact))]


def test_no_offsets_are_one_group_even_with_no_rows():
    engine = pairwarp.Engine("bn254", device="cpu")
    assert as_list(engine.multi_pairing([], [])) == [load("bn254").encode_gt(GT_ONE)]
    assert engine.pairing_check([], []).valid.tolist() == [True]
    assert len(engine.pairing_check([], [], [0])) == 0


@pytest.mark.parametrize("method", ["multi_pairing", "pairing_check"])
@pytest.mark.parametrize("offsets", [[0, 2, 1, 3], [0, 4], [0, 2], [1, 3], [0, -1, 3], []])
def test_offsets_that_fall_overrun_or_leave_rows_out(method, offsets):
    engine = pairwarp.Engine("bn254", device="cpu")
    with pytest.raises(ValueError, match="offsets"):
        getattr(engine, method)(*load("bn254").known_pairs("evm"), offsets)


@pytest.mark.parametrize(
    ("misuse", "error", "message"),
    [
        (lambda e: e.multi_pairing([], [], [0.0]), TypeError, "integers"),
        (lambda e: e.pairing([], [], validate=None), TypeError, "True or False"),
        (lambda e: e.pairing(bytes(64), bytes(128)), TypeError, "in a list"),
        (lambda e: e.pairing([bytes(64)], []), ValueError, "g1 has 1, g2 has 0"),
        (lambda e: e.g1_mul(7), TypeError, "sequence of ints"),
        (lambda e: e.g1_mul([1.5]), TypeError, "float"),
        (lambda _: pairwarp.Engine("bn254n").hash_to_g1([b""], b"tag"), ValueError, "bls12-381"),
        (lambda e: e.hash_to_g2([b""], "tag"), TypeError, "encode"),
        (lambda _: pairwarp.Engine("secp256k1"), ValueError, "bn254"),
        (lambda _: pairwarp.Engine("bn254", encoding="zcash"), ValueError, "zcash"),
        (lambda _: pairwarp.Engine("bn462", encoding="evm"), ValueError, "evm"),
    ],
)
def test_misuse_is_explained(misuse, error, message):
    with pytest.raises(error, match=message):
        misuse(pairwarp.Engine("bn254", device="cpu"))


@pytest.mark.parametrize("name", NAMES)
def test_an_engine_describes_its_curve(name):
    engine, curve = pairwarp.Engine(name, device="cpu"), load(name)
    assert (engine.curve, engine.order, engine.field_bytes) == (name, curve.r, curve.width)
    assert engine.encoding == {"bls12-381": "zcash", "bn254": "evm"}.get(name, "affine")
