"""Removes each defence against forgeries in turn, and requires a test to notice.

It works in a scratch copy, built for BLS12-381 and the portable CPU path alone.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Container, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import pytest

ROOT = Path(__file__).resolve().parents[1]
NOT_COPIED = [".*", "build", "target", "__pycache__", "*.so"]
OPTIONS = [
    "-DCMAKE_BUILD_TYPE=None",
    "-DCMAKE_CXX_FLAGS=-O1",
    "-DPAIRWARP_PYTHON=ON",
    "-DPAIRWARP_TESTS=ON",
    "-DPAIRWARP_CUDA=OFF",
    "-DPAIRWARP_CURVES=bls12-381",
    "-DPAIRWARP_X86_PATHS=",
    f"-DPython_EXECUTABLE={sys.executable}",
]


class Pytest(NamedTuple):
    files: tuple[str, ...]
    keywords: str

    def failures(self, build: Path) -> list[str]:
        """Only a wrong verdict counts. A crash would not show that a test checks the defence."""
        run("cmake", "--build", build, "--target", "_core")
        files = (f"tests/python/test_{name}.py" for name in self.files)
        output = run(
            *(sys.executable, "-m", "pytest", *files, "-k", self.keywords, "--tb=no"),
            allowed=(pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED),
            PYTHONPATH=str(build / "python/package"),
            COLUMNS="1000",  # so that the summary has room for the causes
        )
        return re.findall(r"^FAILED (.+?) - assert", output, re.MULTILINE | re.IGNORECASE)


class Catch2(NamedTuple):
    program: str  # under tests/
    pattern: str

    def failures(self, build: Path) -> list[str]:
        run("cmake", "--build", build, "--target", Path(self.program).name)
        output = run(
            *(build / "tests" / self.program, self.pattern, "--reporter", "compact"),
            allowed=range(256),  # anything but a signal
            PAIRWARP_TEST_DEVICE="cpu:portable",
        )
        return re.findall(r"(\w+\.cpp:\d+): failed", output)


FAKE_GPU = "host/fake_gpu_tests"
SIGNATURES = Pytest(("verifier", "aggregates"), "cpu:portable")
SMALL_ORDERS = Pytest(("long_batches",), "small_order")


class Mutant(NamedTuple):
    defence: str
    file: str
    original: str
    replacement: str
    tests: Pytest | Catch2 = SIGNATURES


MUTANTS = [
    Mutant(
        "the subgroup check in G1",
        "kernels/group/subgroup.h",
        "return g1_equal(&multiple, &image);",
        "return mask_of(true);",
    ),
    Mutant(
        "the subgroup check in G2",
        "kernels/group/subgroup.h",
        "return g2_equal(&multiple, &image);",
        "return mask_of(true);",
    ),
    Mutant(
        "the random scalars",  # Every row gets the same one.
        "kernels/group/randomizer.h",
        "block[8] = row;",
        "block[8] = word_of(0);",
    ),
    Mutant(
        "the refusal of a key at infinity",
        "host/protocols/bls/signatures.cpp",
        "decoded_->status(key)",
        "allow_infinity(decoded_->status(key))",
    ),
    Mutant(
        "the refusal of keys that sum to infinity",
        "host/protocols/bls/signatures.cpp",
        "sums.status(row)",
        "allow_infinity(sums.status(row))",
    ),
    Mutant(
        "the test of a column's sums",
        "host/batch/point_table.cpp",
        "if (passes()) {",
        "if (passes() || true) {",
        SMALL_ORDERS,
    ),
    Mutant(
        "all but four of the sums by bit",  # One non-member in 16 gets through.
        "host/stages/subgroups.cpp",
        "std::ranges::all_of(statuses,",
        "std::ranges::all_of(std::span(statuses).first(4),",
        SMALL_ORDERS,
    ),
    Mutant(
        "the non-member that goes through a GPU's buckets",
        "host/stages/subgroups.cpp",
        "take_canaries(work, statuses, has_non_member);",
        "statuses.resize(statuses.size() - has_non_member.size());",
        Catch2(FAKE_GPU, "a GPU whose sums miss a non-member*"),
    ),
    Mutant(
        "the comparison of a GPU's scalars with the CPU's",
        "host/stages/msm/randomizers.cpp",
        "!std::equal(known.begin(), known.end(), fetched.begin())",
        "false",
        Catch2(FAKE_GPU, "so does a test of sums*"),
    ),
    Mutant(
        "the comparison of a list with the column whose sum it takes",
        "host/batch/summed_terms.cpp",
        "is_equal && i < column.count",
        "false",
        Catch2(FAKE_GPU, "a column's sum serves only*"),
    ),
    Mutant(
        "the rule that only hashes go through the twisted pairing",
        "host/batch/summed_terms.cpp",
        "needs_ate_loops && i < terms.size()",
        "false",
        Catch2(FAKE_GPU, "a deferred hash stands for*"),
    ),
    Mutant(
        "the refusal of two hashes that both have a cofactor",
        "host/batch/equations.cpp",
        "if (g1_.has_cofactors() &&",
        "if (false &&",
        Catch2(FAKE_GPU, "a protocol cannot leave*"),
    ),
    Mutant(
        "the refusal of a sum of scalars that was never written",
        "host/stages/msm/scalar_sums.cpp",
        'work.report_fault("it left a scalar unwritten");',
        "",
        Catch2(FAKE_GPU, "a sum of scalars that lost*"),
    ),
    Mutant(
        "the zero that a spoiled affine loop leaves",
        "kernels/pairing/affine_loop.inc.h",
        "fp12_set_zero_if(&products[k], loops->spoiled);",
        "",
        Catch2("kernels/kernel_tests", "in those loops an unwritten point*"),
    ),
    Mutant(
        "the test that a cell's numbers are below r",
        "host/protocols/kzg/cells.cpp",
        "scalars_status(curve, cells[row], CELL_VALUES)",
        "width_status(cells[row], 32 * CELL_VALUES)",
        Pytest(("blobs",), "each_fault"),
    ),
]


def mutated(mutant: Mutant, tree: Path) -> str:
    file = tree / mutant.file
    text = file.read_text() if file.exists() else ""
    if text.count(mutant.original) != 1:
        sys.exit(
            f"Cannot remove {mutant.defence}: {mutant.file} must have `{mutant.original}` exactly "
            "once. Bring MUTANTS up to date."
        )
    return text.replace(mutant.original, mutant.replacement)


@contextmanager
def applied(mutant: Mutant, tree: Path) -> Iterator[None]:
    file = tree / mutant.file
    original = file.read_text()
    file.write_text(mutated(mutant, tree))
    yield
    file.write_text(original)


def run(*command: str | Path, allowed: Container[int] = (0,), **environment: str) -> str:
    done = subprocess.run(
        command, cwd=ROOT, env=os.environ | environment, capture_output=True, text=True
    )
    if done.returncode not in allowed:
        sys.exit(f"{done.stdout}{done.stderr}\nFailed: {' '.join(map(str, command))}")
    return done.stdout


def main() -> int:
    for mutant in MUTANTS:
        mutated(mutant, ROOT)  # A stale one is reported before the long build.
    with tempfile.TemporaryDirectory(prefix="pairwarp-mutants-") as folder:
        tree = Path(folder, "tree")
        shutil.copytree(ROOT, tree, ignore=shutil.ignore_patterns(*NOT_COPIED))
        print("Building and testing an unchanged copy.", flush=True)
        build = tree / "build"
        run("cmake", "-S", tree, "-B", build, "-G", "Ninja", *OPTIONS)
        for tests in {mutant.tests for mutant in MUTANTS}:
            if failed := tests.failures(build):
                sys.exit(f"With nothing removed, these fail: {failed}")

        unnoticed = 0
        for mutant in MUTANTS:
            with applied(mutant, tree):
                failed = mutant.tests.failures(build)
            outcome = f"{len(failed)} noticed, first {failed[0]}" if failed else "NO TEST NOTICED"
            print(f"Without {mutant.defence}: {outcome}", flush=True)
            unnoticed += not failed
    return 1 if unnoticed else 0


if __name__ == "__main__":
    sys.exit(main())
