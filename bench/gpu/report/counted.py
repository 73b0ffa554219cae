"""Figures from the emulator's counters: what one more row costs in a large batch."""

import ctypes
import math
from collections.abc import Callable
from pathlib import Path

import pairwarp
from pairwarp._cli.commands.bench.sums import Kzg, Msm
from pairwarp._cli.commands.bench.workloads import Place, random_pairs, signed_rows

from .. import module_name

COUNTERS = [
    "instructions",
    "wide_multiplies",
    "local_load_bytes",
    "local_store_bytes",
    "global_bytes",
]

# After the first row, whole warps in every layout: 5 of 32 pairings, 32 of 5, or 160 of 1.
PAIRING_ROWS = 1 + 160
# A full chunk for each queue of a GPU with one multiprocessor: rows share all that they can.
SIGNATURE_ROWS = 2 * 2048
MSM_POINTS = 2**14
CELLS = 9 * 128
H100_MULTIPROCESSORS = 132


class Emulator:
    def __init__(self, build: Path) -> None:
        # Once it is loaded, it is the libcuda.so.1 that the library finds.
        self._library = ctypes.CDLL(str(build.resolve() / "emulator" / "libcuda.so.1"))
        self._library.pairwarp_emulator_count.restype = ctypes.c_int64
        if self._library.pairwarp_emulator_set(b"multiprocessors", b"1") != 0:
            raise LookupError("the emulator refuses to have one multiprocessor")

    def count(self, counter: str, kernels: str = "*") -> int:
        value: int = self._library.pairwarp_emulator_count(counter.encode(), kernels.encode())
        if value < 0:
            raise LookupError(f"the emulator has no counter {counter}")
        return value

    def marginal_cost(self, run: Callable[[int], None], rows: int, kernel: str) -> dict[str, int]:
        """run(rows) less run(1), a row. `kernel` is one that must run."""
        run(1)  # whatever happens only on first use
        totals = []
        for size in (1, rows):
            self._library.pairwarp_emulator_reset_counters()
            run(size)
            totals.append({counter: self.count(counter) for counter in COUNTERS})
        if self.count("launches", kernel) == 0:
            raise LookupError(f"{kernel} did not run")
        cost = {name: round((totals[1][name] - totals[0][name]) / (rows - 1)) for name in COUNTERS}
        cost["local_bytes"] = cost.pop("local_load_bytes") + cost.pop("local_store_bytes")
        cost["scratch_bytes"] = cost.pop("global_bytes")  # with the few of inputs and results
        return cost | {"memory_bytes": cost["local_bytes"] + cost["scratch_bytes"]}


def pairing(build: Path, curve: str, layout: str) -> dict[str, int]:
    """From affine bytes to a GT value's, with no subgroup checks."""
    emulator = Emulator(build)
    g1, g2 = random_pairs(curve, PAIRING_ROWS)
    expected = pairwarp.Engine(curve, encoding="affine", device="cpu").pairing(g1, g2)
    engine = pairwarp.Engine(curve, encoding="affine", device="cuda", layout=layout)

    def run(rows: int) -> None:
        if (engine.pairing(g1[:rows], g2[:rows], validate=False) != expected[:rows]).any():
            raise ArithmeticError(f"{layout} and the CPU disagree on pairings on {curve}")

    return emulator.marginal_cost(run, PAIRING_ROWS, f"{module_name(curve, layout)}_miller_loop")


def signature(build: Path, scheme: str, layout: str) -> dict[str, int]:
    """From bytes to a verdict, among valid rows with distinct keys and messages."""
    emulator = Emulator(build)
    verifier = pairwarp.Verifier(scheme, device="cuda", layout=layout)
    columns = signed_rows(SIGNATURE_ROWS, scheme, "cpu")

    def run(rows: int) -> None:
        if not verifier.verify(*(column[:rows] for column in columns)):
            raise ArithmeticError(f"{layout} refuses valid {scheme} signatures")

    kernel = f"{module_name('bls12-381', layout)}_miller_loop"
    cost = emulator.marginal_cost(run, SIGNATURE_ROWS, kernel)
    return cost | {"modelled_small_launch_permille": small_launch_permille(emulator)}


def msm(build: Path, curve: str) -> dict[str, int]:
    """A point of one sum in G1, from affine bytes, with no subgroup checks."""
    emulator, work = Emulator(build), Msm(curve, Place("cuda", "thread"))
    return emulator.marginal_cost(work.warm_up, MSM_POINTS, "*_g1_weigh_windows")


def cell(build: Path, layout: str) -> dict[str, int]:
    """From bytes to a verdict, among all the cells of nine blobs."""
    emulator, work = Emulator(build), Kzg(Place("cuda", layout), of_cells=True)

    def run(rows: int) -> None:
        work.prepare(rows)()

    return emulator.marginal_cost(run, CELLS, "*_interpolate_cells")


def small_launch_permille(emulator: Emulator) -> int:
    """The share of wide multiplies in launches too small to fill an H100, from a scale model.

    The last run filled one multiprocessor as 132 times its rows fill an H100. So a launch that
    grows with the rows is small in both, or in neither. One that does not grow weighs 132 times too
    much if it is small here. Otherwise it may yet be small there, so 1/132 of all work is added.
    """
    share = emulator.count("small_launch_multiplies") / emulator.count("wide_multiplies")
    return math.ceil(1000 * (share + 1 / H100_MULTIPROCESSORS))
