"""The parsers of bytes: points in every encoding, and the EVM's call data."""

from functools import cache

import pairwarp
from harness import as_list
from harness.backends import CPUS
from harness.curves import NAMES, load
from pairwarp import Status, _core

from . import damaged, fuzzer, st
from .points import decode, encoded_point

FORMATS = [("bls12-381", "zcash")] * 4 + [("bls12-381", "evm"), ("bn254", "evm")]
FORMATS += [(name, "affine") for name in NAMES if name in _core.curves()]


@cache
def devices():
    return st.sampled_from([cpu.device for cpu in CPUS if cpu.why_unusable() is None])


@fuzzer
def test_points(draw):
    (name, encoding), group = draw(st.sampled_from(FORMATS)), draw(st.sampled_from([1, 2]))
    curve, engine = load(name), pairwarp.Engine(name, encoding=encoding, device=draw(devices()))
    rows = [encoded_point(draw, name, group, encoding) for _ in range(draw(st.integers(1, 9)))]
    decoded = [decode(name, group, encoding, row) for row in rows]

    # Paired with infinity, a point is valid if it decodes.
    sides = {group: rows, 3 - group: curve.encode(3 - group, None, encoding)}
    result = engine.pairing_check(sides[1], sides[2], range(len(rows) + 1))
    assert list(map(Status, result.status)) == [status for status, _ in decoded]

    good = result.valid.nonzero()[0]
    multiply = engine.g1_mul if group == 1 else engine.g2_mul
    assert as_list(multiply([1] * len(good), [rows[i] for i in good])) == [
        curve.encode(group, decoded[i][1], encoding) for i in good
    ]


def call_data(draw, name):
    curve = load(name)
    g1, g2 = curve.generator[1], curve.encode(2, curve.generator[2], "evm")
    cancelling = b"".join(curve.encode(1, point, "evm") + g2 for point in (g1, curve.negate(g1)))
    data = b""
    for known in draw(st.lists(st.booleans(), max_size=4)):
        pair = (encoded_point(draw, name, group, "evm") for group in (1, 2))
        data += cancelling if known else b"".join(pair)
    return damaged(draw, data) if draw(st.integers(0, 3)) == 3 else data


def precompile(name, data):
    """The answer of EIP-197 or EIP-2537. The Engine gives the product of the decoded pairs."""
    curve = load(name)
    width = len(curve.encode(1, None, "evm"))
    if len(data) % (3 * width) or (not data and name == "bls12-381"):
        return Status.BAD_LENGTH
    points = {1: [], 2: []}
    for start in range(0, len(data), 3 * width):
        for group, offset in (1, start), (2, start + width):
            status, point = decode(name, group, "evm", data[offset : offset + group * width])
            if status != Status.VALID:
                return status
            points[group].append(curve.encode(group, point))
    engine = pairwarp.Engine(name, encoding="affine", device="cpu")
    return Status(engine.pairing_check(points[1], points[2]).status[0])


@fuzzer
def test_call_data(draw):
    name = draw(st.sampled_from(["bn254", "bls12-381"]))
    calls = [call_data(draw, name) for _ in range(draw(st.integers(1, 5)))]
    result = pairwarp.evm.pairing_check(calls, curve=name, device=draw(devices()))
    assert list(map(Status, result.status)) == [precompile(name, data) for data in calls]
