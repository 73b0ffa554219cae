"""Sums, multi-scalar sums and the operations in GT, against schoolbook arithmetic."""

import random
from itertools import accumulate, pairwise

import numpy as np
import pytest
from harness import as_list
from harness.backends import CPUS, CUDA, on, on_both_curves, on_every_cpu, on_every_device
from harness.command import with_emulator
from harness.curves import GT_ONE, NAMES, load
from harness.proofs import power
from harness.public import columns, grouped, needs_folder, read
from pairwarp import Engine, InvalidPointError

every_curve = pytest.mark.parametrize("name", NAMES)
both_groups = pytest.mark.parametrize("group", [1, 2])


def points(name, group, logarithms):
    return [load(name).encode(group, power(name, group, k)) for k in logarithms]


def offsets_of(groups):
    return [0, *accumulate(map(len, groups))]


def method(engine, group, suffix):
    return getattr(engine, f"g{group}_{suffix}")


def large_input(engine, group, count, kind="random"):
    """Scalars, points, and the logarithms of their products. g1_mul has tests of its own."""
    generator = random.Random(count)
    scalars = [generator.randrange(engine.order) for _ in range(count)]
    logarithms = [generator.randrange(1, 2**20) for _ in range(min(count, 61))]
    if kind == "equal scalars":
        scalars = scalars[:1] * count
    elif kind == "opposite points":
        logarithms = [5, -5, 0, 5]
    elif kind == "short scalars":
        scalars = [scalar % 3 for scalar in scalars]
    bases = method(engine, group, "mul")(logarithms)
    products = [scalar * logarithms[i % len(logarithms)] for i, scalar in enumerate(scalars)]
    return scalars, np.resize(bases, (count, bases.shape[1])), products


@on_every_device
@every_curve
@both_groups
def test_sums_and_multiples_of_special_points(backend, name, group):
    r = load(name).r
    groups = [[(1, 3), (r - 1, 3)], [], [(2**256 - 1, 0), (0, 2)], [(5, 1), (5, -1), (r + 7, 2)]]
    groups += [[(-3, 2)] * 9, [(r // 3, 1)]]
    scalars, logarithms = zip(*(addend for addends in groups for addend in addends), strict=True)
    engine, bases = backend.engine(name, encoding="affine"), points(name, group, logarithms)

    sums = method(engine, group, "sum")(bases, offsets_of(groups))
    assert as_list(sums) == points(name, group, [sum(k for _, k in each) for each in groups])
    if backend in CPUS or (name, group) in [("bls12-381", 1), ("bn254n", 2)]:  # GPUs take seconds
        sums = method(engine, group, "msm")(scalars, bases, offsets_of(groups))
        totals = [sum(scalar * k for scalar, k in each) for each in groups]
        assert as_list(sums) == points(name, group, totals)


@on_every_cpu
@on_both_curves
@pytest.mark.parametrize("kind", ["random", "equal scalars", "opposite points", "short scalars"])
def test_groups_of_every_length_in_one_call(backend, name, kind):
    engine = backend.engine(name, encoding="affine")
    offsets = [0, *accumulate([1, 400, 2, 0, 40, 9, 3, 150])]
    group = 2 if kind == "random" and name == "bn254" else 1
    scalars, bases, products = large_input(engine, group, offsets[-1], kind)
    totals = [sum(products[begin:end]) for begin, end in pairwise(offsets)]
    sums = method(engine, group, "msm")(scalars, bases, offsets)
    assert as_list(sums) == points(name, group, totals)


@every_curve
@pytest.mark.parametrize("options", [{"threads": 3}, {"max_memory": 2_000_000}], ids=str)
def test_a_long_group_is_summed_in_pieces(name, options):
    engine, seen = Engine(name, encoding="affine", device="cpu", **options), []
    scalars, bases, products = large_input(engine, 1, 1500)
    total = engine.g1_msm(scalars, bases, validate=False, progress=lambda *at: seen.append(at))
    assert as_list(total) == points(name, 1, [sum(products)])
    assert seen == sorted(seen)
    assert seen[-1] == (1500, 1500)


def peak_of_a_long_sum():
    import ctypes

    engine = CUDA.engine("bn254", max_memory=3_000_000)
    scalars, bases, products = large_input(Engine("bn254", device="cpu"), 1, 900)
    assert (engine.g1_msm(scalars, bases) == engine.g1_mul([sum(products)])).all()
    count = ctypes.CDLL("libcuda.so.1").pairwarp_emulator_count
    count.restype = ctypes.c_int64
    print(count(b"peak_bytes", b"*"))


def test_a_gpu_keeps_to_max_memory():
    assert 0 < int(with_emulator(peak_of_a_long_sum)) <= 3_000_000


def test_scalars_may_be_an_array_of_any_width():
    engine = Engine("bn254", encoding="affine", device="cpu")
    for width in (1, 20, 32, 40):
        numbers = [0, 1, 256**width - 1]
        array = np.array([list(n.to_bytes(width, "big")) for n in numbers], np.uint8)
        expected = points("bn254", 1, numbers)
        assert as_list(engine.g1_mul(array)) == expected
        assert as_list(engine.g1_msm(array, expected[1], range(4))) == expected


@pytest.mark.parametrize(
    ("scalars", "offsets", "error", "message"),
    [
        (b"\1\2", None, TypeError, "sequence of ints"),
        ([1.0, 2.0], None, TypeError, "float"),
        ({1, 2}, None, TypeError, "set"),
        (np.ma.array([1, 2], mask=[0, 1]), None, ValueError, "masked"),
        ([1], None, ValueError, "scalars has 1, points has 2"),
        ([1, 2], [0, 1], ValueError, "offsets"),
    ],
)
def test_misuse_is_refused(scalars, offsets, error, message):
    engine = Engine("bn254", device="cpu")
    with pytest.raises(error, match=message):
        engine.g1_msm(scalars, engine.g1_mul([1, 2]), offsets)


@on([CUDA])
def test_no_rows_sum_to_infinity(backend):
    for engine in (backend.engine("bls12-381"), Engine("bls12-381", device="cpu")):
        assert as_list(engine.g1_sum([])) == as_list(engine.g1_msm([], [])) == [b"\xc0" + bytes(47)]
        assert engine.g2_sum([], [0]).shape == (0, 96)


@pytest.mark.parametrize("name", ["bls12-381", "bls12-377"])
@pytest.mark.parametrize("count", [5, 300])  # tested each, and on sums where the curve can
def test_bad_points_are_named(name, count):
    curve, engine = load(name), Engine(name, encoding="affine", device="cpu", threads=1)
    for non_member in curve.outside_subgroup(1)[:3]:
        bases = points(name, 1, [1]) * count
        bases[1], bases[3] = curve.encode(1, non_member), b"short"
        with pytest.raises(InvalidPointError, match="row 1: g1: not in the subgroup") as raised:
            engine.g1_msm([0] * count, bases)
        assert list(raised.value.indices) == [1, 3]


def test_without_validation_non_members_are_summed_or_named():
    curve, engine = load("bls12-381"), Engine("bls12-381", encoding="affine", device="cpu")
    first, second, *_ = curve.outside_subgroup(1)
    total = engine.g1_sum([curve.encode(1, first), curve.encode(1, second)], validate=False)
    assert as_list(total) == [curve.encode(1, curve.point_sum(first, second))]

    # These differ by a point of order two, which the complete formulas cannot add.
    curve, engine = load("bls12-377"), Engine("bls12-377", device="cpu")
    shifted = curve.point_sum(curve.generator[1], curve.point_of_order(1, 2))
    with pytest.raises(InvalidPointError, match="row 1: g1: not in the subgroup"):
        engine.g1_sum([curve.encode(1, p) for p in (curve.generator[1], shifted)], validate=False)


@on_every_device
@every_curve
def test_products_and_powers_in_fp12(backend, name):
    curve, engine = load(name), backend.engine(name)
    paired = curve.answers[0]["e"]
    other = tuple((k + 2, 3 * k) for k in range(6))  # It is not in GT.
    values = [curve.encode_gt(value) for value in (paired, other, paired)]
    products = [GT_ONE, curve.gt_product([paired, other, paired])]
    assert as_list(engine.gt_product(values, [0, 0, 3])) == list(map(curve.encode_gt, products))
    if backend not in CPUS and name != "bn254":
        return
    for base, scalars in ((paired, [0, 1, -1, 2**256 - 1]), (other, [0, 27])):
        powers = engine.gt_pow([curve.encode_gt(base)] * len(scalars), scalars)
        assert as_list(powers) == [curve.encode_gt(curve.gt_power(base, k)) for k in scalars]


def test_bad_values_are_named():
    engine, one = Engine("bn254", device="cpu"), load("bn254").encode_gt(GT_ONE)
    values = [one, bytes(384), b"\xff" * 384, one[1:]]
    for call in (lambda: engine.gt_product(values), lambda: engine.gt_pow(values, [0] * 4)):
        with pytest.raises(InvalidPointError) as raised:
            call()
        assert list(raised.value.indices) == [1, 2, 3]


@needs_folder
@on_every_device
def test_the_vectors_of_eip_2537(backend):
    engine = backend.engine("bls12-381", encoding="evm")
    for (group,), cases in grouped(read("eip2537-msm"), "group"):
        cases = backend.share(cases, 4)
        scalars, bases = (
            [bytes.fromhex(value) for case in cases for value in case[key]]
            for key in ("scalars", "points")
        )
        array = np.frombuffer(b"".join(scalars), np.uint8).reshape(-1, 32)
        sums = method(engine, group[1], "msm")(array, bases, offsets_of(c["points"] for c in cases))
        assert [as_list(sums)] == columns(cases, "sum")
