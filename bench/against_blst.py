"""Times pairwarp in turn with blst, and prints the medians of the paired ratios.

blst comes from its own crate, so this needs cargo. Run it with nothing else running.
"""

import argparse
import ctypes
import os
import platform
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pairwarp
from numpy.typing import NDArray

ROOT = Path(__file__).resolve().parent.parent
Rows = NDArray[np.uint8]


@dataclass
class Contest:
    """Two ways to do the same work. Each checks its own result."""

    name: str
    baseline: Callable[[], None]
    candidate: Callable[[], None]


def require(condition: bool, what: str) -> None:
    if not condition:
        raise SystemExit(f"wrong result: {what}")


class Blst:
    def __init__(self) -> None:
        target = ROOT / "build" / "blst-peer"
        manifest = ROOT / "bench" / "blst-peer" / "Cargo.toml"
        build = ["cargo", "build", "--quiet", "--release", f"--manifest-path={manifest}"]
        try:
            subprocess.run([*build, f"--target-dir={target}"], check=True)
        except FileNotFoundError:
            raise SystemExit("this benchmark builds blst with cargo: install Rust") from None
        suffix = "dylib" if sys.platform == "darwin" else "so"
        self._library = ctypes.CDLL(str(target / "release" / f"libblst_peer.{suffix}"))

    def call(self, name: str, count: int, *arguments: Rows | bool) -> bool:
        function = getattr(self._library, name)
        function.restype = ctypes.c_bool
        converted = (ctypes.c_bool(a) if isinstance(a, bool) else a.ctypes for a in arguments)
        return bool(function(ctypes.c_size_t(count), *converted))


def verification(blst: Blst, variant: str, rows: int, device: str) -> Iterator[Contest]:
    scheme = f"{variant}-pop"
    keys, messages, signatures = pairwarp.testing.sample(rows, scheme, device=device)

    def peer() -> None:
        scalars = np.frombuffer(os.urandom(8 * rows), np.uint8)
        name = f"verify_{variant.replace('-', '_')}"
        require(blst.call(name, rows, keys, messages, signatures, scalars), "blst's verdict")

    def ours(threads: int, bad: range = range(0)) -> Callable[[], None]:
        verifier = pairwarp.Verifier(scheme, device=device, threads=threads)
        altered = messages.copy()
        altered[list(bad), 0] ^= 1

        def run() -> None:
            found = verifier.verify(keys, altered, signatures).invalid_indices
            require(found.tolist() == list(bad), "pairwarp's verdicts")

        return run

    yield Contest(f"verify {variant}: blst, pairwarp", peer, ours(1))
    if variant == "min-pk":
        yield Contest("verify: one thread, two threads", ours(1), ours(2))
        yield Contest("verify: one bad row, none", ours(1, range(1)), ours(1))
        yield Contest("verify: 1% bad, none", ours(1, range(0, rows, 100)), ours(1))
        yield Contest("verify: all bad, none", ours(1, range(rows)), ours(1))


def pairings(blst: Blst, rows: int, device: str) -> Iterator[Contest]:
    engine = pairwarp.Engine("bls12-381", encoding="affine", device=device, threads=1)
    g1, g2 = engine.g1_mul(range(1, rows + 1)), engine.g2_mul(range(rows, 0, -1))
    # blst reads the c1 of each coordinate before its c0.
    g2_for_blst = np.ascontiguousarray(g2.reshape(rows, 2, 2, 48)[:, :, ::-1])
    values = np.zeros((rows, 576), np.uint8)

    def peer(finish: bool) -> Callable[[], None]:
        return lambda: require(blst.call("pairings", rows, g1, g2_for_blst, finish, values), "blst")

    miller_values = engine.miller_loop(g1, g2, validate=False)
    expected = engine.final_exponentiation(miller_values)
    peer(True)()
    require(np.array_equal(pairwarp.gt.convert(expected, "bls12-381", "blst"), values), "pairings")

    def miller_loops() -> None:
        require(np.array_equal(engine.miller_loop(g1, g2, validate=False), miller_values), "loops")

    def full_pairings() -> None:
        require(np.array_equal(engine.pairing(g1, g2, validate=False), expected), "pairings")

    yield Contest("Miller loop: blst, pairwarp", peer(False), miller_loops)
    yield Contest("pairing: blst, pairwarp", peer(True), full_pairings)


def seconds(run: Callable[[], None]) -> float:
    start = time.perf_counter()
    run()
    return time.perf_counter() - start


def report(contest: Contest, rows: int, rounds: int) -> None:
    pairs = [(seconds(contest.baseline), seconds(contest.candidate)) for _ in range(rounds)]
    first, second = (statistics.median(side) / rows * 1e6 for side in zip(*pairs, strict=True))
    ratios = [baseline / candidate for baseline, candidate in pairs]
    spread = f"{statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"
    print(f"| {contest.name} | {first:.0f} | {second:.0f} | {spread} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=8192)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--only", default="", help="run the lines whose name holds this text")
    args = parser.parse_args()

    blst = Blst()
    probe = pairwarp.Verifier("ethereum", device=args.device)
    device = probe.verify(*pairwarp.testing.sample(1, "ethereum")).device
    print(f"{device} on {platform.machine()}, {args.rows} rows, {args.rounds} rounds\n")
    print("| work: first, second | first, µs a row | second, µs a row | ratio (range) |")
    print("|---|---|---|---|")
    for contests in (
        verification(blst, "min-pk", args.rows, args.device),
        verification(blst, "min-sig", args.rows, args.device),
        pairings(blst, args.rows, args.device),
    ):
        for contest in contests:
            if args.only in contest.name:
                report(contest, args.rows, args.rounds)


if __name__ == "__main__":
    main()
