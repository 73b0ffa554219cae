"""Counts the instructions that each Arm path executes for a min-pk row, and models their cycles.

qemu traces a whole call. llvm-mca gives each basic block the cycles that its busiest unit needs, so
the model knows no latency, cache or branch: it ranks the paths, and is no measurement.
"""

import argparse
import re
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

import pairwarp

PROGRAM = Path(__file__).parents[2] / "build/aarch64/bench/arm/pairwarp_traced_rows"
PATHS = ("arm64", "neon", "portable")
CORES = ("neoverse-n1", "neoverse-n2", "neoverse-v1", "neoverse-v2")

#: The share of the instructions whose blocks are modelled. The others are taken to be like them.
MODELLED_SHARE = 0.995

Block = tuple[str, ...]


def trace(path: str, rows: bytes) -> Counter[Block]:
    """How often each basic block ran."""
    command = ["qemu-aarch64", "-cpu", "neoverse-n1", "-L", "/usr/aarch64-linux-gnu"]
    command += ["-d", "in_asm,exec,nochain", "-D", "/dev/stdout", str(PROGRAM), f"cpu:{path}"]
    runs: Counter[bytes] = Counter()
    blocks: dict[int, Block] = {}
    listing: list[list[str]] = []  # the address, code and text of each of a block's instructions
    with tempfile.TemporaryFile() as file:
        file.write(rows)
        file.seek(0)
        with subprocess.Popen(command, stdin=file, stdout=subprocess.PIPE) as qemu:
            for line in qemu.stdout or ():
                if line.startswith(b"Trace"):
                    runs[line] += 1
                elif line.startswith(b"0x"):
                    listing.append(line.decode().strip().split(maxsplit=2))
                elif listing:
                    blocks[int(listing[0][0].rstrip(":"), 16)] = tuple(row[2] for row in listing)
                    listing = []
    if qemu.returncode != 0:
        raise subprocess.CalledProcessError(qemu.returncode, command)
    counts: Counter[Block] = Counter()
    for line, count in runs.items():
        counts[blocks[int(line.split(b"/")[1], 16)]] += count
    return counts


def instructions(runs: dict[Block, int]) -> int:
    return sum(len(block) * count for block, count in runs.items())


def cycles(runs: Counter[Block], mca: str, core: str) -> float:
    total, covered = instructions(runs), 0
    hot: list[Block] = []
    for block in sorted(runs, key=lambda block: -len(block) * runs[block]):
        if covered < MODELLED_SHARE * total:
            hot.append(block)
            covered += len(block) * runs[block]
    source = "".join(
        "# LLVM-MCA-BEGIN\n" + "\n".join(block) + "\n# LLVM-MCA-END\n" for block in hot
    )
    # qemu prints absolute targets, which an assembler would take for offsets out of reach.
    source = re.sub(r"^((?:bl?|b\.\w+|[ct]bn?z|adrp?) .*)#0x\w+$", r"\1#0", source, flags=re.M)
    command = [mca, "-mtriple=aarch64", f"-mcpu={core}", "-iterations=1", "-all-views=false"]
    report = subprocess.run(
        [*command, "-summary-view"], input=source, text=True, capture_output=True, check=True
    )
    each = map(float, re.findall(r"Block RThroughput: (\S+)", report.stdout))
    return sum(runs[block] * cost for block, cost in zip(hot, each, strict=True)) * total / covered


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.arm", description=__doc__)
    parser.add_argument("--rows", type=int, default=256, help="default: %(default)s")
    parser.add_argument("--mca", default="llvm-mca-19", help="17 or later (default: %(default)s)")
    options = parser.parse_args()
    rows = b"".join(c.tobytes() for c in pairwarp.testing.sample(options.rows, "ethereum"))
    traces = {path: trace(path, rows) for path in PATHS}

    print(f"| Thousands, a row | instructions | of portable's | {' | '.join(CORES)} |")
    print("|---" + "|--:" * (2 + len(CORES)) + "|")
    for path, runs in traces.items():
        figures = [instructions(runs), *(cycles(runs, options.mca, core) for core in CORES)]
        cells = [f"{figure / options.rows / 1000:,.0f}" for figure in figures]
        cells.insert(1, f"{instructions(runs) / instructions(traces['portable']):.2f}")
        print(f"| `cpu:{path}` | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
