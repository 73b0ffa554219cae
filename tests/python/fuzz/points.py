"""Encoded points near the valid ones, and a schoolbook decoder that says what each of them is."""

from functools import cache
from itertools import islice

from harness.curves import ZERO, load
from pairwarp import Status

from . import damaged, st

COMPRESSED, INFINITY, LARGER_Y = 0x80, 0x40, 0x20


def coefficient_width(curve, encoding):
    return len(curve.encode(1, None, "affine" if encoding.startswith("zcash") else encoding)) // 2


@cache
def _seeds(name, group):
    curve = load(name)
    good = curve.generator[group]
    strays = islice(curve.curve_points(group), 2)
    return [good, curve.negate(good), curve.point_sum(good, good), None, *strays]


def encoded_point(draw, name, group, encoding):
    curve = load(name)
    form = draw(st.sampled_from([encoding, "zcash-long"])) if encoding == "zcash" else encoding
    data = bytearray(curve.encode(group, draw(st.sampled_from(_seeds(name, group))), form))
    width = coefficient_width(curve, encoding)
    for change in draw(st.lists(st.sampled_from(["flags", "coefficient", "any"]), max_size=2)):
        start = width * draw(st.integers(0, max(len(data) // width - 1, 0)))
        if change == "flags" and data:
            data[start] ^= draw(st.integers(1, 7)) << 5
        elif change == "coefficient":
            old = int.from_bytes(data[start : start + width], "big")
            near = draw(st.sampled_from([0, curve.p, old, old + curve.p, curve.p - old]))
            new = (near + draw(st.sampled_from([0, 0, 1, -1]))) % 256**width
            data[start : start + width] = new.to_bytes(width, "big")
        else:
            data = bytearray(damaged(draw, data))
    return bytes(data)


@cache
def decode(name, group, encoding, data):
    """A status, and with VALID the point."""
    curve = load(name)
    width, flagged = coefficient_width(curve, encoding), encoding == "zcash"
    compressed = flagged and len(data) == group * width
    if not compressed and len(data) != 2 * group * width:
        return Status.BAD_LENGTH, None

    flags = data[0] & (COMPRESSED | INFINITY | LARGER_Y) if flagged else 0
    body = bytes([data[0] ^ flags]) + data[1:]
    form = COMPRESSED if compressed else 0
    if not any(body) and flags == (form | INFINITY if flagged else 0):
        return Status.VALID, None
    numbers = [int.from_bytes(body[i : i + width], "big") for i in range(0, len(body), width)]
    if max(numbers) >= curve.p or flags not in (form, form | LARGER_Y * compressed):
        return Status.BAD_ENCODING, None

    step = -1 if flagged or (name, encoding) == ("bn254", "evm") else 1
    x, y = ((*part[::step], *ZERO)[:2] for part in (numbers[:group], numbers[group:]))
    square = curve.add(curve.power(x, 3), curve.b[group])
    if compressed and curve.is_square(square):
        root = curve.sqrt(square)
        roots = sorted([root, curve.add(ZERO, root, -1)], key=lambda root: root[::-1])
        y = roots[bool(flags & LARGER_Y)]
    if curve.mul(y, y) != square or (group == 1 and y[1] != 0):
        return Status.NOT_ON_CURVE, None
    if curve.multiple((x, y), curve.r) is not None:
        return Status.NOT_IN_SUBGROUP, None
    return Status.VALID, (x, y)
