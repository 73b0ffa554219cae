"""Runs clang-tidy on C and C++ sources in parallel, with the commands of a configured build.

A source that is compiled many times, such as once for each curve, is checked under the first of
its commands only. For one that is not in the build, clang-tidy borrows a neighbour's. Headers
are checked with the sources that include them.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

CLANG_TIDY = Path(sys.executable).with_name("clang-tidy")
# The commands are g++'s, and clang does not know all of its warnings and tuning flags.
LENIENCE = ["-Wno-unknown-warning-option", "-Wno-ignored-optimization-argument", "-Wno-error"]


def first_commands(build: Path) -> dict[str, object]:
    commands: dict[str, object] = {}
    for command in json.loads((build / "compile_commands.json").read_text()):
        commands.setdefault(command["file"], command)
    return commands


def passes(source: str, database: str) -> bool:
    extra = [f"--extra-arg={flag}" for flag in LENIENCE]
    run = subprocess.run(
        [str(CLANG_TIDY), "--quiet", "-p", database, *extra, source], capture_output=True, text=True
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

    commands = first_commands(args.build.resolve())
    files = (file for path in args.under for file in (path, *sorted(path.rglob("*"))))
    sources = [str(file.resolve()) for file in files if file.suffix in (".c", ".cpp")]
    with tempfile.TemporaryDirectory() as database, ThreadPoolExecutor(args.jobs) as pool:
        Path(database, "compile_commands.json").write_text(json.dumps(list(commands.values())))
        clean = sum(pool.map(lambda source: passes(source, database), sources))
    print(f"clang-tidy: {clean} of {len(sources)} sources are clean")
    return 0 if 0 < clean == len(sources) else 1


if __name__ == "__main__":
    sys.exit(main())
