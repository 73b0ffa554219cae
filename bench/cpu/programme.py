"""The contests, with the project's targets. Neighbours share a side where they can."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import pairwarp
from pairwarp._cli.commands.bench.sums import Msm
from pairwarp._cli.commands.bench.workloads import Pairings, Place, Timed, Verification, signed_rows

from . import blobs, peers, shapes
from .contest import Contest, Side
from .groth16 import Proofs
from .kzg import Openings
from .peers import Method

SHORT_PAIRS = 10  # in each round, for calls of a few milliseconds
BLST_NAMES = {
    Method.BATCH: "blst's batch",
    Method.PIPPENGER: "blst's batch, with Pippenger sums",
    Method.SINGLE: "blst's single verify",
}


def contests(device: str, rows: int) -> list[Contest]:
    place = Place(device, threads=1)
    return [
        *_pairings(place, rows),
        *_small_batch(place, "64 rows", 64, Method.BATCH, 4),
        *_large_batches(place, rows),
        *_proofs(place, -(-rows // 8)),
        _openings(place, rows),
    ]


def path_contests(rows: int) -> list[Contest]:
    """Each path that this CPU can run, but the portable one, a row on its own, and on the
    best path what rests on multi-scalar sums."""
    targets = {"cpu:avx512": 3, "cpu:avx2": 2, "cpu:adx": 1.45}
    usable = [device.id for device in pairwarp.devices() if device.usable]
    paths = [path for path in usable if path.startswith("cpu:") and path != "cpu:portable"]
    anywhere = Place("cpu", threads=1)
    batch = _blst(anywhere, "min-pk", rows)
    pairs = Side("blst", rows, partial(peers.blst_pair, rows, finish=True))
    verifications, pairings = [], []
    for path in paths:
        place = Place(path, threads=1)
        ours = _ours(place, "min-pk", rows)
        verifications.append(Contest(f"verify min-pk, `{path}`", ours, batch, targets.get(path)))
        ours = _our_pairings(place, "pairing", "bls12-381", rows)
        pairings.append(Contest(f"pairing, bls12-381, `{path}`", ours, pairs))
    single = _small_batch(anywhere, "1 row", 1, Method.SINGLE, 0.8)
    return [*verifications, *pairings, *single, *_sums(paths[0] if paths else "cpu:portable", rows)]


def _sums(path: str, rows: int) -> Iterator[Contest]:
    """With the usual 8,192 rows: 2^16 points, 64 blobs, and the cells of 9."""
    place, points = Place(path, threads=1), 8 * rows
    count, extended = -(-rows // 128), -(-9 * rows // 8192)
    targets = (3, 4, 4) if path == "cpu:ifma" else (None, None, None)
    works = [
        (f"G1 MSM, {points:,} points", points, "blst's Pippenger"),
        (f"verify {count} blobs", count, "c-kzg's batch"),
        (f"verify the cells of {extended} blobs", 128 * extended, "c-kzg's batch"),
    ]
    sides: list[tuple[Callable[[], Timed], Callable[[], Timed]]] = [
        (lambda: Msm("bls12-381", place).prepare(points), partial(peers.blst_msm, points)),
        (partial(blobs.our_blobs, place, count), partial(blobs.ckzg_blobs, count)),
        (partial(blobs.our_cells, place, extended), partial(blobs.ckzg_cells, extended)),
    ]
    for (work, size, peer), (ours, theirs), target in zip(works, sides, targets, strict=True):
        both = Side("pairwarp", size, ours), Side(peer, size, theirs)
        yield Contest(f"{work}, `{path}`", *both, target, pairs_a_round=3)


def _ours(place: Place, variant: str, rows: int, bad: range = range(0)) -> Side:
    return Side("pairwarp", rows, lambda: Verification(f"{variant}-pop", place).prepare(rows, bad))


def _blst(place: Place, variant: str, rows: int, method: Method = Method.BATCH) -> Side:
    def prepare() -> Timed:
        return peers.blst_verify(variant, method, signed_rows(rows, f"{variant}-pop", place.device))

    return Side(BLST_NAMES[method], rows, prepare)


def _our_pairings(place: Place, part: str, curve: str, rows: int) -> Side:
    return Side("pairwarp", rows, lambda: Pairings(part, curve, place, rows).prepare(rows))


def _pairings(place: Place, rows: int) -> Iterator[Contest]:
    ours = partial(_our_pairings, place, rows=rows)
    for work, part, target in (("Miller loop", "miller-loop", 5), ("pairing", "pairing", 6.5)):
        blst = Side("blst", rows, partial(peers.blst_pair, rows, finish=part == "pairing"))
        yield Contest(f"{work}, bls12-381", ours(part, "bls12-381"), blst, target)
    for curve, target in (("bn254", 7), ("bn254n", 5)):
        mcl = Side("mcl", rows, partial(peers.mcl_pair, curve, rows))
        yield Contest(f"pairing, {curve}", ours("pairing", curve), mcl, target)


def _small_batch(
    place: Place, size: str, rows: int, method: Method, target: float
) -> Iterator[Contest]:
    def blspy() -> Timed:
        return peers.blspy_verify(signed_rows(rows, "min-pk-pop", place.device))

    ours = _ours(place, "min-pk", rows)
    contest = partial(Contest, f"verify min-pk, {size}", ours, pairs_a_round=SHORT_PAIRS)
    yield contest(_blst(place, "min-pk", rows, method), target)
    if peers.has_blspy():
        yield contest(Side("blspy, row by row", rows, blspy))


def _proofs(place: Place, rows: int) -> Iterator[Contest]:
    for inputs, work, target in ((1, "1 input", 0.5), (8, "8 inputs", 0.4)):
        proofs = Proofs(rows, inputs)
        ours = Side("pairwarp", rows, partial(proofs.verification, place))
        checks = Side("separate four-pair checks", rows, partial(proofs.pairing_checks, place))
        yield Contest(f"Groth16, bn254, {work}", ours, checks, target, cost=True)


def _openings(place: Place, rows: int) -> Contest:
    openings = Openings(rows)
    ours = Side("pairwarp", rows, partial(openings.verification, place))
    checks = Side("separate two-pair checks", rows, partial(openings.pairing_checks, place))
    return Contest("KZG", ours, checks, cost=True)


def _shared(
    place: Place, variant: str, clean: Side, targets: tuple[float | None, float | None]
) -> Iterator[Contest]:
    works = ("one key", shapes.one_key), ("one message", shapes.one_message)
    for (work, shape), target in zip(works, targets, strict=True):
        side = Side("pairwarp", clean.rows, partial(shape, place, variant, clean.rows))
        yield Contest(f"{work}, {variant}", side, clean, target, cost=True)


def _large_batches(place: Place, rows: int) -> Iterator[Contest]:
    ours = replace(_ours(place, "min-sig", rows), name="distinct valid min-sig rows")
    yield Contest("verify min-sig", ours, _blst(place, "min-sig", rows), 8)
    yield Contest("verify min-sig", ours, _blst(place, "min-sig", rows, Method.PIPPENGER))
    yield from _shared(place, "min-sig", ours, (None, None))

    clean = replace(_ours(place, "min-pk", rows), name="distinct valid rows, one thread")
    yield Contest("verify min-pk", clean, _blst(place, "min-pk", rows), 9)
    yield Contest("verify min-pk", clean, _blst(place, "min-pk", rows, Method.PIPPENGER))

    def cost(work: str, side: Side, target: float, scale: int = 1) -> Contest:
        return Contest(work, side, clean, target, cost=True, scale=scale)

    two_threads = _ours(place._replace(threads=2), "min-pk", rows)
    yield Contest("verify min-pk, two threads", two_threads, clean, 1.8)
    for work, bad, target in (
        ("one bad row", range(rows // 2, rows // 2 + 1), 1.2),
        ("1% of rows bad", range(0, rows, 100), 2),
        ("all rows bad", range(rows), 3.4),
    ):
        yield cost(work, _ours(place, "min-pk", rows, bad), target)
    yield cost("ten times the rows", _ours(place, "min-pk", 10 * rows), 10.5, scale=10)
    non_members = Side("pairwarp", rows, partial(shapes.non_members, place, rows))
    yield cost("a signature outside G2 in every chunk", non_members, 1.3)
    yield from _shared(place, "min-pk", clean, (0.5, 0.32))
    eighth = -(-rows // 8)
    aggregates = partial(shapes.aggregates, place, eighth, 512, rows)
    yield cost("512-key aggregate from a `KeySet`", Side("pairwarp", eighth, aggregates), 2)
