"""The engine's points: their encodings, their multiples, and the refusal of bad ones."""

from functools import cache

import pairwarp
import pytest
from harness import as_list
from harness.backends import on_every_cpu, on_every_device
from harness.curves import NAMES, load
from pairwarp import Status

both_groups = pytest.mark.parametrize("group", [1, 2])
every_encoding = pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("bls12-381", "zcash"),
        ("bls12-381", "zcash-long"),
        ("bls12-381", "evm"),
        ("bn254", "evm"),
        *((name, "affine") for name in NAMES),
    ],
)


def multiply(engine, group, *arguments):
    return as_list((engine.g1_mul if group == 1 else engine.g2_mul)(*arguments))


def statuses(engine, curve, group, points, encoding):
    """Each point's status, when it is paired with infinity."""
    infinity = curve.encode(3 - group, None, encoding)
    columns = (points, infinity) if group == 1 else (infinity, points)
    return list(map(Status, engine.pairing_check(*columns, range(len(points) + 1)).status))


@on_every_cpu
@both_groups
@pytest.mark.parametrize("name", NAMES)
def test_multiples_of_the_generator(backend, name, group):
    curve, engine = load(name), backend.engine(name, encoding="affine")
    scalar, point = ("a", "P") if group == 1 else ("b", "Q")
    minus = curve.negate(curve.generator[group])
    cases = [(answer[scalar], answer[point]) for answer in curve.answers]
    cases += [(0, None), (curve.r, None), (-1, minus), (curve.r**2 - 1, minus)]
    assert multiply(engine, group, [scalar for scalar, _ in cases]) == [
        curve.encode(group, point) for _, point in cases
    ]


@on_every_device
@both_groups
@every_encoding
def test_points_are_read_and_written(backend, name, encoding, group):
    curve, written = load(name), encoding.removesuffix("-long")
    point = curve.answers[2]["P" if group == 1 else "Q"]
    points = [point, curve.negate(point), None, point]
    expected = [point, curve.negate(point), None, curve.multiple(point, 5)]
    engine = backend.engine(name, encoding=written)
    column = [curve.encode(group, point, encoding) for point in points]
    assert multiply(engine, group, [1, 1, 9, 5], column) == [
        curve.encode(group, point, written) for point in expected
    ]


@on_every_cpu
@both_groups
@every_encoding
def test_malformed_points(backend, name, encoding, group):
    curve = load(name)
    x, y = curve.generator[group]
    good = curve.encode(group, (x, y), encoding)
    cases = [
        (good, Status.VALID),
        (good[:-1], Status.BAD_LENGTH),
        (good + b"\0", Status.BAD_LENGTH),
        (None, Status.BAD_ENCODING),
        (curve.encode(group, ((curve.p, 0), y), encoding), Status.BAD_ENCODING),
        (bytes([good[0] ^ 0x80 if "zcash" in encoding else 0xFF]) + good[1:], Status.BAD_ENCODING),
    ]
    if encoding != "zcash":
        cases += [
            (curve.encode(group, (x, (y[0] + curve.p, y[1])), encoding), Status.BAD_ENCODING),
            (curve.encode(group, (x, (y[0] ^ 1, y[1])), encoding), Status.NOT_ON_CURVE),
        ]
    if encoding == "zcash-long":
        cases += [
            (bytes([good[0] | 0x20]) + good[1:], Status.BAD_ENCODING),
            (bytes([good[0] | 0x40]) + good[1:], Status.BAD_ENCODING),
            (bytes(len(good)), Status.NOT_ON_CURVE),
        ]
    engine = backend.engine(name, encoding=encoding.removesuffix("-long"))
    points, expected = map(list, zip(*cases, strict=True))
    assert statuses(engine, curve, group, points, encoding) == expected


@cache
def outside_subgroup(name, group):
    return [load(name).encode(group, point) for point in load(name).outside_subgroup(group)]


@on_every_device
@pytest.mark.parametrize(
    ("name", "group"), [("bls12-381", 1), ("bls12-377", 1), *((name, 2) for name in NAMES)]
)
def test_points_outside_the_subgroup(backend, name, group):
    curve, engine = load(name), backend.engine(name, encoding="affine")
    points = [curve.encode(group, curve.generator[group]), *outside_subgroup(name, group)]
    with pytest.raises(pairwarp.InvalidPointError, match="subgroup") as raised:
        multiply(engine, group, [1] * len(points), points)
    assert raised.value.indices.tolist() == list(range(1, len(points)))


@pytest.mark.parametrize("method", ["pairing", "multi_pairing", "miller_loop"])
def test_validate_false_skips_only_the_subgroup_checks(method):
    curve = load("bls12-381")
    call = getattr(pairwarp.Engine("bls12-381", encoding="affine", device="cpu"), method)
    g1, g2 = (column[:1] * 5 for column in curve.known_pairs())
    g1[1], g2[2] = outside_subgroup("bls12-381", 1)[0], outside_subgroup("bls12-381", 2)[0]
    g2[4] = g2[4][:-1] + b"\0"
    for options, bad in (({}, [1, 2, 4]), ({"validate": False}, [4])):
        with pytest.raises(pairwarp.InvalidPointError) as raised:
            call(g1, g2, **options)
        assert raised.value.indices.tolist() == bad


def test_compressed_and_uncompressed_points_share_a_column():
    curve = load("bls12-381")
    short, long = curve.known_pairs("zcash"), curve.known_pairs("zcash-long")
    g1, g2 = [short[0][0], *long[0][1:]], [*long[1][:2], short[1][2]]
    values = pairwarp.Engine("bls12-381", device="cpu").pairing(g1, g2)
    assert as_list(values) == list(map(curve.encode_gt, curve.default_values))
