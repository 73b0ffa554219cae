"""The steps of the check. Each fills in its part of the report, and raises StepError to fail."""

import argparse
import os
import shutil
import sys
import tempfile
import time
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from .. import nvcc
from . import process
from .process import Outcome, StepError

Section = dict[str, Any]

# These need only NumPy, pyarrow and pytest.
VECTOR_TESTS = ["test_engine.py", "test_points.py", "test_verifier.py", "test_public_vectors.py"]
SANITIZER_TOOLS = ["memcheck", "synccheck"]
SANITIZER_ITEMS = 33  # fills no warp, tile or block, and is enough for a batch check's tree
SPEED_MARGIN_SECONDS = 10  # for a size that takes longer than was foreseen


class Steps:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.build_dir: Path = options.build_dir.resolve()
        self.fixed_layouts = [layout for layout in options.layouts if layout != "auto"]
        self.tuned = next(
            k for k in ("shared", "thread", *self.fixed_layouts) if k in self.fixed_layouts
        )
        self.timed_sizes: list[int] = []  # in that layout, once for each workload
        self.gpu: Section = {}
        self.deadline = 0.0  # of the step at hand

    def device(self, section: Section) -> None:
        (self.gpu,) = self._run(*self._program("driver")).require_success().records()
        section |= self.gpu

    def build(self, section: Section) -> None:
        """The shipped PTX, and machine code for this card alone if the compiler knows it."""
        if self.options.no_build:
            if not (self.build_dir / "python" / "package").is_dir():
                raise StepError(f"{self.build_dir} holds no build of the Python package")
            section["reused"] = True
            return
        # Configuring finds nvcc, which is then asked for its cards.
        configure = ["cmake", "-S", ".", "-B", str(self.build_dir), "-G", "Ninja"]
        python = ["-DPAIRWARP_PYTHON=ON", f"-DPython_EXECUTABLE={sys.executable}"]
        self._run(*configure, *python).require_success()
        compiler = nvcc(self.build_dir)
        section["nvcc"] = self._run(compiler, "--version").require_success().stdout.strip()
        cards = self._run(compiler, "--list-gpu-code").require_success().stdout.split()
        card = self.gpu["architecture"]
        section["machine_code"] = f"sm_{card}" in cards

        curves = ";".join(self.options.curves)
        self._run(
            *configure,
            f"-DPAIRWARP_CURVES={curves}",
            f"-DPAIRWARP_CUDA_SASS={card if section['machine_code'] else ''}",
            f"-DPAIRWARP_CUDA_SASS_CURVES={curves}",
            "-DPAIRWARP_CUDA_SASS_MORE=",
            f"-DPAIRWARP_X86_PATHS={'adx' if self.options.quick else 'adx;avx2;avx512;ifma'}",
        ).require_success()
        targets = ["--target", "_core", "pairwarp_field_products"]
        self._run("cmake", "--build", self.build_dir, *targets).require_success()

    def first_pairing(self, section: Section) -> None:
        """One pairing in each layout, so that a card which cannot do that says so at once."""
        outcome = self._run(*self._speed_program(self.fixed_layouts, [1]), "--workloads=pairing")
        section["right"] = [record["layout"] for record in outcome.records() if "seconds" in record]
        outcome.require_success()

    def vectors(self, section: Section) -> None:
        """The project's tests on the GPU. A layout in which none passed is a failure."""
        with tempfile.TemporaryDirectory() as folder:
            results = Path(folder, "results.xml")
            outcome = self._run(
                *(sys.executable, "-m", "pytest", "-q", "--tb=short", f"--junitxml={results}"),
                *("-k", f"cuda and ({self.options.tests})"),
                *(f"tests/python/{file}" for file in VECTOR_TESTS),
            )
            cases = list(ElementTree.parse(results).iter("testcase")) if results.exists() else []

        def named(*tags: str) -> list[str]:
            return [case.attrib["name"] for case in cases if any(c.tag in tags for c in case)]

        section["failed"] = named("failure", "error")
        section["skipped"] = len(named("skipped"))
        passed = {case.attrib["name"] for case in cases} - {*named("failure", "error", "skipped")}
        section["passed"] = {
            layout: sum(f"cuda:0-{layout}" in name for name in passed)
            for layout in self.fixed_layouts
        }
        outcome.require_success()
        if untested := [layout for layout, count in section["passed"].items() if count == 0]:
            raise StepError(f"no test passed in these layouts: {', '.join(untested)}")

    def sanitizer(self, section: Section) -> None:
        """compute-sanitizer, over both workloads in every layout."""
        folders = [str(nvcc(self.build_dir).resolve().parent), *os.get_exec_path()]
        program = self.options.sanitizer
        if program is None and not self.gpu["emulated"]:
            program = shutil.which("compute-sanitizer", path=os.pathsep.join(folders))
        if program is None:
            absence = "cannot see an emulator" if self.gpu["emulated"] else "is not installed"
            section |= {"status": "skipped", "reason": f"compute-sanitizer {absence}"}
            return
        section |= {"items": SANITIZER_ITEMS, "clean": []}
        for tool in SANITIZER_TOOLS:
            outcome = self._run(
                *(program, "--tool", tool, "--error-exitcode", "1"),
                *self._speed_program(self.fixed_layouts, [SANITIZER_ITEMS]),
            )
            if "Device not supported" in outcome.stdout + outcome.stderr:
                section |= {"status": "skipped", "reason": "compute-sanitizer refuses this GPU"}
                return
            outcome.require_success()
            section["clean"].append(tool)

    def ceiling(self, section: Section) -> None:
        outcome = self._run(*self._program("ceiling"), self.build_dir, *self.options.curves)
        section["results"] = outcome.records()
        outcome.require_success()

    def speed(self, section: Section) -> None:
        seconds = self.deadline - time.monotonic() - SPEED_MARGIN_SECONDS
        outcome = self._run(
            *self._speed_program(self.options.layouts, self.options.sizes),
            f"--runs={self.options.runs}",
            f"--seconds={seconds}",
        )
        records = outcome.records()
        section["results"] = [record for record in records if "seconds" in record]
        section["dropped"] = [record for record in records if "dropped" in record]
        section["errors"] = [record for record in records if "error" in record]
        self.timed_sizes = [r["items"] for r in section["results"] if r["layout"] == self.tuned]
        outcome.require_success()

    def profile(self, section: Section) -> None:
        self._tuning("profile", section)

    def sweep(self, section: Section) -> None:
        self._tuning("sweep", section)

    def _tuning(self, task: str, section: Section) -> None:
        """At the largest size that both workloads were timed at."""
        sizes = [size for size in self.timed_sizes if self.timed_sizes.count(size) > 1]
        if not sizes:
            section |= {"status": "skipped", "reason": f"speed timed nothing in {self.tuned}"}
            return
        outcome = self._run(
            *self._program("tuning"),
            *(
                task,
                f"--layout={self.tuned}",
                f"--items={max(sizes)}",
                f"--runs={self.options.runs}",
            ),
        )
        section["results"] = outcome.records()
        outcome.require_success()

    def _program(self, name: str) -> list[str]:
        return [sys.executable, "-m", f"bench.gpu.check.{name}"]

    def _speed_program(self, layouts: list[str], sizes: list[int]) -> list[str]:
        return [*self._program("speed"), "--layouts", *layouts, "--sizes", *map(str, sizes)]

    def _run(self, *command: str | Path) -> Outcome:
        paths = [str(self.build_dir / "python" / "package"), os.environ.get("PYTHONPATH")]
        variables = {
            "PYTHONPATH": os.pathsep.join(filter(None, paths)),
            "CI": "true",  # a test that cannot reach the GPU fails, and is not skipped
            "XDG_CACHE_HOME": str(self.build_dir / "cache"),  # for what layout="auto" learns
            "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
        }
        return process.run(command, self.deadline, variables)
