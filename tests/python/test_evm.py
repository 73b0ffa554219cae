"""The precompiles, on pairs ([a] g1, [b] g2), whose product is one if the sum of a b is zero."""

from functools import cache

import numpy as np
import pytest
from harness import assert_rows
from harness.backends import on_both_curves, on_every_backend
from harness.curves import load
from harness.proofs import power
from pairwarp import Status, evm


def point(name, group, logarithm):
    return load(name).encode(group, power(name, group, logarithm), "evm")


def call(name, *pairs):
    """Call data, with its status and the start of its reason."""
    data = b"".join(point(name, 1, a) + point(name, 2, b) for a, b in pairs)
    return data, Status.MISMATCH if sum(a * b for a, b in pairs) else Status.VALID, ""


@cache
def bad_points(name, group):
    curve = load(name)
    (x, x1), (y, y1) = curve.generator[group]
    points = [
        (((x + curve.p, x1), (y, y1)), Status.BAD_ENCODING),
        (((x, x1), (y + curve.p, y1)), Status.BAD_ENCODING),
        (((curve.p, 0), (0, 0)), Status.BAD_ENCODING),
        (((x, x1), (y + 1, y1)), Status.NOT_ON_CURVE),
        (((0, 0), (1, 0)), Status.NOT_ON_CURVE),
        *((stray, Status.NOT_IN_SUBGROUP) for stray in curve.outside_subgroup(group)[:3]),
    ]
    padded = b"\x80" + point(name, group, 1)[1:], Status.BAD_ENCODING
    return [*((curve.encode(group, bad, "evm"), status) for bad, status in points), padded]


@cache
def mixed_rows(name):
    good = call(name, (2, 3), (-6, 1))[0]
    rows = [
        call(name, (2, 3), (-6, 1)),
        call(name, (2, 3), (-5, 1)),
        call(name, (2, 3), (-7, 1)),
        call(name, (1, 1)),
        call(name, (0, 1)),
        call(name, (1, 0), (0, 0)),
        call(name, (1, 2), (1, 2), (-2, 2)),
        call(name, (1, 2), (1, 3), (1, -5), (0, 4)),
        (b"", Status.VALID if name == "bn254" else Status.BAD_LENGTH, ""),
        (None, Status.BAD_ENCODING, "calldata: "),
        (good[:-1], Status.BAD_LENGTH, "calldata: "),
        (good + b"\0", Status.BAD_LENGTH, "calldata: "),
        (good + point(name, 1, 0), Status.BAD_LENGTH, "calldata: "),
    ]
    # Beside infinity a point changes no product, but it must still be checked.
    rows += [(good + bad + point(name, 2, 0), s, "g1: ") for bad, s in bad_points(name, 1)]
    rows += [(point(name, 1, 0) + bad + good, s, "g2: ") for bad, s in bad_points(name, 2)]
    two_faults = point(name, 1, 1) + bad_points(name, 2)[3][0] + b"\xff" * (len(good) // 2)
    return [*rows, (two_faults, Status.NOT_ON_CURVE, "g2: ")]


def check_rows(name, rows, **options):
    calls, statuses, starts = zip(*rows, strict=True)
    result = evm.pairing_check(calls, curve=name, **{"device": "cpu"} | options)
    assert_rows(result, statuses, starts)
    return result


@on_every_backend
@on_both_curves
def test_each_row_gets_its_own_verdict(backend, name):
    assert check_rows(name, mixed_rows(name), **backend.options).device == backend.device


@on_both_curves
@pytest.mark.parametrize("options", [{"security_bits": 128}, {"max_memory": 100_000}], ids=str)
def test_options_change_no_verdict(name, options):
    check_rows(name, mixed_rows(name), **options)


@on_both_curves
def test_two_bad_rows_cannot_hide_each_other(name):
    good, above, below, *_ = mixed_rows(name)
    check_rows(name, [good] * 40 + [above, below] + [good] * 40, threads=1)


@on_both_curves
def test_each_row_alone(name):
    for row in mixed_rows(name):
        check_rows(name, [row])


@on_both_curves
def test_calls_that_are_longer_than_a_chunk(name):
    holds, fails = (call(name, *[(1, 1)] * 99, (last, 1)) for last in (-99, -98))
    faulty = [(holds[0] + data, *verdict) for data, *verdict in mixed_rows(name)[-3:]]
    short, progress = mixed_rows(name)[:2], []
    rows = [holds, *short, fails, *faulty, *short]
    check_rows(name, rows, max_memory=300_000, progress=lambda *counts: progress.append(counts))
    pairs = sum(len(data) for data, *_ in rows) // len(call(name, (0, 0))[0])
    assert progress == sorted(progress)
    assert {total for _, total in progress} == {progress[-1][0]} == {pairs}


def test_misuse():
    assert not evm.pairing_check([], curve="bn254")
    with pytest.raises(ValueError, match="bn254 or bls12-381"):
        evm.pairing_check([b""], curve="bn254n")
    with pytest.raises(TypeError, match="put a single value in a list"):
        evm.pairing_check(bytes(192), curve="bn254")
    with pytest.raises(TypeError, match="fromhex"):
        evm.pairing_check(["0x"], curve="bn254")
    with pytest.raises(TypeError, match="NumPy pads"):
        evm.pairing_check(np.array([b"\1", b"\1" * 192]), curve="bn254")
