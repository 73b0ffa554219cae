"""Runs clang-tidy on C, C++ and CUDA sources in parallel, as a Ninja build would compile them.

A source is checked under each of its commands, so the kernels are checked for every target, but
on one curve only. Headers are checked with the sources that include them.
"""

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

CLANG_TIDY = Path(sys.executable).with_name("clang-tidy")
OTHER_CURVE = re.compile(r"/generated/(?!bls12-381/)[^/ ]+/\d+\b")
# The commands are g++'s, and clang does not know all of its warnings and tuning flags.
LENIENCE = ["-Wno-unknown-warning-option", "-Wno-ignored-optimization-argument", "-Wno-error"]
REFUSED_FLAG = "-mstringop-strategy=vector_loop"


class Job(NamedTuple):
    source: Path
    arguments: tuple[str, ...]


def host_jobs(build: Path) -> Iterator[Job]:
    for entry in json.loads((build / "compile_commands.json").read_text()):
        if not OTHER_CURVE.search(entry["command"]):
            yield Job(Path(entry["file"]), tuple(shlex.split(entry["command"])))


def cuda_jobs(build: Path) -> Iterator[Job]:
    """nvcc runs as a custom command, which only Ninja lists. Clang takes its -I and -D flags."""
    listing = subprocess.check_output(["ninja", "-C", build, "-t", "compdb", "CUSTOM_COMMAND"])
    for command in (entry["command"] for entry in json.loads(listing)):
        steps = (shlex.split(step.replace(" -I ", " -I")) for step in command.split(" && "))
        nvcc = next((step for step in steps if Path(step[0]).name == "nvcc"), None)
        if nvcc is None or OTHER_CURVE.search(command):
            continue
        source = next(word for word in nvcc if word.endswith(".cu"))
        flags = [re.sub("[<>]", '"', word) for word in nvcc if word.startswith(("-I", "-D"))]
        toolkit = Path(nvcc[0]).resolve().parents[1]
        clang = "clang++ -x cuda -std=c++17 --cuda-device-only --cuda-gpu-arch=sm_80 -nocudalib"
        yield Job(Path(source), (*clang.split(), f"--cuda-path={toolkit}", *flags, source))


def passes(job: Job, build: Path) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        # Clang's CUDA prelude includes this header of cuRAND, which nvcc's packages lack.
        Path(folder, "curand_mtgp32_kernel.h").touch()
        arguments = [word for word in job.arguments if word != REFUSED_FLAG]
        arguments += [*LENIENCE, f"-I{folder}"]
        entry = {"directory": str(build), "file": str(job.source), "arguments": arguments}
        Path(folder, "compile_commands.json").write_text(json.dumps([entry]))
        run = subprocess.run(
            [CLANG_TIDY, "--quiet", "-p", folder, job.source], capture_output=True, text=True
        )
    if run.returncode != 0:
        print(run.stdout + run.stderr, flush=True)
    return run.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("under", type=Path, nargs="+", help="files or folders")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    args = parser.parse_intermixed_args()

    build = args.build.resolve()
    files = (file for path in args.under for file in (path, *path.rglob("*")))
    sources = {file.resolve() for file in files if file.suffix in (".c", ".cpp", ".cu")}
    commands = dict.fromkeys([*host_jobs(build), *cuda_jobs(build)])
    jobs = [job for job in commands if job.source in sources]

    # A source that this build leaves out borrows the flags of its nearest neighbour.
    for source in sorted(sources - {job.source for job in jobs}):
        alike = (job for job in commands if job.source.suffix == source.suffix)
        nearest = max(alike, key=lambda job: len(os.path.commonpath([job.source, source])))
        flags = [word for word in nearest.arguments if word != str(nearest.source)]
        jobs.append(Job(source, (*flags, str(source))))

    with ThreadPoolExecutor(args.jobs) as pool:
        clean = sum(pool.map(lambda job: passes(job, build), jobs))
    print(f"clang-tidy: {clean} of {len(jobs)} compilations of {len(sources)} sources are clean")
    return 0 if 0 < clean == len(jobs) else 1


if __name__ == "__main__":
    sys.exit(main())
