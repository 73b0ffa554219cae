"""Batches that are long enough for every shortcut: tests on sums, deferred hashes, affine loops."""

import random
import subprocess
import sys
from functools import cache

import pairwarp
import pytest
from harness import assert_rows
from harness.arkworks import Signer
from harness.backends import CPUS, CUDA, OPENCL, on, on_every_cpu
from harness.curves import load
from pairwarp import Status

CURVE = load("bls12-381")
SCHEMES = ("min-pk-pop", "min-sig-pop")
SUMMED = 128  # the shortest column that a CPU tests on its sums
SMALL_ORDERS = {1: (3, 11), 2: (13, 23)}
VALID, MISMATCH = (Status.VALID, "valid"), (Status.MISMATCH, "the pairing")


@cache
def signed(scheme, count, messages):
    signer = Signer(scheme)
    texts = [b"%d" % (i % messages) for i in range(count)]
    return [(signer.key(i + 1), text, signer.sign((i + 1, text))) for i, text in enumerate(texts)]


@cache
def shifted(point, order, sign):
    """A compressed point, plus or minus one of a small order."""
    group = len(point) // 48
    number = int.from_bytes(point, "big") % 2 ** (384 * group - 3)
    x = divmod(number, 2**384)[::-1]
    root = x, CURVE.sqrt(CURVE.add(CURVE.power(x, 3), CURVE.b[group]))
    (good,) = (p for p in (root, CURVE.negate(root)) if CURVE.encode(group, p, "zcash") == point)
    small = CURVE.point_of_order(group, order)
    return CURVE.encode(
        group, CURVE.point_sum(good, small if sign > 0 else CURVE.negate(small)), "zcash"
    )


class Batch:
    """Valid rows, which are then spoiled one by one, with the verdict that each must get."""

    def __init__(self, scheme, count, messages):
        self.scheme = scheme
        self.rows = [[*row, *VALID] for row in signed(scheme, count, messages)]

    def alter_message(self, row):
        self.rows[row][1] += b"!"
        if self.rows[row][3] == Status.VALID:
            self.rows[row][3:] = MISMATCH

    def shift(self, row, name, which_order, sign=1):
        column = 0 if name == "pubkey" else 2
        point = self.rows[row][column]
        self.rows[row][column] = shifted(point, SMALL_ORDERS[len(point) // 48][which_order], sign)
        if not self.rows[row][4].startswith("pubkey"):
            self.rows[row][3:] = Status.NOT_IN_SUBGROUP, name

    def check(self, verifier):
        *columns, statuses, reasons = zip(*self.rows, strict=True)
        assert_rows(verifier.verify(*columns), statuses, reasons)


def run_trials(trials, which_order, signs, **options):
    """Each column has its own sums, so a trial gives each one non-member, or two that cancel."""
    choose = random.Random(0)
    verifiers = {scheme: pairwarp.Verifier(scheme, threads=1, **options) for scheme in SCHEMES}
    for trial in range(trials):
        batch = Batch(SCHEMES[trial % 2], SUMMED, 1)
        for name in ("pubkey", "signature"):
            for row, sign in zip(choose.sample(range(4), len(signs)), signs, strict=True):
                batch.shift(row, name, which_order, sign)
        if trial % 8 >= 6:
            batch.alter_message(choose.randrange(6))
        choose.shuffle(batch.rows)
        batch.check(verifiers[batch.scheme])


each_case = pytest.mark.parametrize(
    ("which_order", "signs"),
    [(0, [1]), (0, [1, -1]), (1, [1]), (1, [1, -1])],
    ids=["3 and 13", "3 and 13 cancelling", "11 and 23", "11 and 23 cancelling"],
)


@each_case
def test_no_part_of_small_order_leaks_through_the_sums(which_order, signs):
    # A leak of 1 in 23 would get through these once in 7,000 runs, and one of 1 in 13 far less.
    run_trials(200 if which_order else 120, which_order, signs, device="cpu")


@on_every_cpu
@pytest.mark.parametrize("security_bits", [64, 128])
def test_every_cpu_path_finds_them(backend, security_bits):
    verifier = backend.verifier("min-pk-pop", security_bits=security_bits, threads=1)
    batch = Batch("min-pk-pop", 2 * security_bits, 1)
    batch.shift(0, "pubkey", 0)
    batch.shift(1, "pubkey", 0, -1)
    batch.shift(2, "signature", 0)
    batch.check(verifier)


@pytest.mark.parametrize("scheme", SCHEMES)
@on([*CPUS, CUDA, OPENCL])
def test_distinct_rows_get_their_own_verdicts(backend, scheme):
    # A GPU takes two chunks, and each must be three times as wide as the emulator's.
    count = 300 if backend in CPUS else 1600
    verifier = backend.verifier(scheme, threads=1)
    batch = Batch(scheme, count, count)
    if not backend.slow:
        batch.check(verifier)
    batch.rows[10][2], batch.rows[11][2] = batch.rows[11][2], batch.rows[10][2]
    batch.rows[10][3:] = batch.rows[11][3:] = MISMATCH
    batch.alter_message(count - 1)
    batch.alter_message(3)
    batch.shift(3, "signature", 1)
    batch.shift(2, "pubkey", 0)
    batch.shift(2, "signature", 0)
    batch.check(verifier)


@on_every_cpu
def test_hashes_that_share_a_key_are_summed_with_their_cofactors(backend):
    signer = Signer("min-pk-pop")
    messages = [b"%d" % i for i in range(140)]
    signatures = [signer.sign((5, message)) for message in messages]
    verifier = backend.verifier("min-pk-pop", threads=1)
    assert verifier.verify([signer.key(5)] * 140, messages, signatures).all_valid
    signatures[70], signatures[71] = signatures[71], signatures[70]
    result = verifier.verify([signer.key(5)] * 140, messages, signatures)
    assert result.invalid_indices.tolist() == [70, 71]


def test_a_non_member_among_the_keys_of_an_aggregate_is_found():
    signer = Signer("min-pk-pop")
    keys = signer.keys(range(1, 201))
    signature = signer.sign((sum(range(1, 201)), b"m"))
    cancelling = [shifted(keys[0], 3, 1), shifted(keys[1], 3, -1), *keys[2:]]
    result = pairwarp.Verifier("min-pk-pop", device="cpu", threads=1).fast_aggregate_verify(
        [keys, cancelling], [b"m"] * 2, [signature] * 2
    )
    assert_rows(result, [Status.VALID, Status.NOT_IN_SUBGROUP], ["valid", "pubkey"])


def test_a_low_limit_on_the_stack_does_not_reach_the_workers():
    program = (
        "import pairwarp as p; rows = p.testing.sample(512, 'ethereum', device='cpu');"
        "assert p.Verifier('ethereum', device='cpu', threads=1).verify(*rows)"
    )
    script = 'ulimit -s 256 && exec "$0" -c "$1"'
    subprocess.run(["sh", "-c", script, sys.executable, program], check=True)
