"""Removes each defence against forgeries in turn, and requires a test to notice.

It works in a scratch copy, built for BLS12-381 and the portable CPU path alone.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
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
    "-DPAIRWARP_CUDA=OFF",
    "-DPAIRWARP_CURVES=bls12-381",
    "-DPAIRWARP_X86_PATHS=",
    f"-DPython_EXECUTABLE={sys.executable}",
]
TESTS = ["tests/python/test_verifier.py", "tests/python/test_aggregates.py"]


class Mutant(NamedTuple):
    defence: str
    file: str
    original: str
    replacement: str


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
        "kernels/thread/randomizer_kernels.h",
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


def run(*command: str | Path, allowed: tuple[int, ...] = (0,), **environment: str) -> str:
    done = subprocess.run(
        command, cwd=ROOT, env=os.environ | environment, capture_output=True, text=True
    )
    if done.returncode not in allowed:
        sys.exit(f"{done.stdout}{done.stderr}\nFailed: {' '.join(map(str, command))}")
    return done.stdout


def failures(tree: Path) -> dict[str, str]:
    """Builds and tests the tree. Returns each failing test with its cause."""
    run("cmake", "--build", tree / "build", "--target", "_core")
    output = run(
        *(sys.executable, "-m", "pytest", *TESTS, "-k", "cpu:portable", "--tb=no"),
        allowed=(pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED),
        PYTHONPATH=str(tree / "build/python/package"),
        COLUMNS="1000",  # so that the summary has room for the causes
    )
    return dict(re.findall(r"^(?:FAILED|ERROR) (.+?)(?: - (.*))?$", output, re.MULTILINE))


def main() -> int:
    for mutant in MUTANTS:
        mutated(mutant, ROOT)  # A stale one is reported before the long build.
    with tempfile.TemporaryDirectory(prefix="pairwarp-mutants-") as folder:
        tree = Path(folder, "tree")
        shutil.copytree(ROOT, tree, ignore=shutil.ignore_patterns(*NOT_COPIED))
        print("Building and testing an unchanged copy.", flush=True)
        run("cmake", "-S", tree, "-B", tree / "build", "-G", "Ninja", *OPTIONS)
        if failed := failures(tree):
            sys.exit(f"With nothing removed, these fail: {failed}")

        unnoticed = 0
        for mutant in MUTANTS:
            with applied(mutant, tree):
                failed = failures(tree)
            # Only a wrong verdict counts. A crash would not show that a test checks the defence.
            tests = [test for test, cause in failed.items() if cause.lower().startswith("assert")]
            outcome = f"{len(tests)} noticed, first {tests[0]}" if tests else "NO TEST NOTICED"
            print(f"Without {mutant.defence}: {outcome}", flush=True)
            unnoticed += not tests
    return 1 if unnoticed else 0


if __name__ == "__main__":
    sys.exit(main())
