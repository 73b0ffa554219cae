"""Times pairwarp in turn with blst, mcl, c-kzg and blspy, and prints the median paired ratios.

It needs cargo. Run it with nothing else running. A missed target is reported, and is no error.
"""

import argparse
import importlib.metadata
import re
import sys
import textwrap
import time
from collections.abc import Sequence

import pairwarp
from pairwarp._cli.commands.bench import plot, positive, report

from . import peers, programme, publish
from .contest import Contest, run_round

FEWEST_ROUNDS, MOST_ROUNDS = 3, 9


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m bench.cpu", description=__doc__)
    add = parser.add_argument
    add("--rows", type=positive, default=8192, help="of a large batch (default: %(default)s)")
    add("--seconds", type=positive, default=420, help="the time budget (default: %(default)s)")
    add("--rounds", type=positive, help=f"default: what fits, {FEWEST_ROUNDS} to {MOST_ROUNDS}")
    add("--device", default="cpu", help="cpu, or one path, such as cpu:adx")
    add("--paths", action="store_true", help="time each CPU path, a single row, sums and blobs")
    add("--only", default="", metavar="PATTERN", help="the lines whose work matches this regex")
    add("--publish", action="store_true", help="write the tables and the plot into docs/")
    options = parser.parse_args()
    if options.publish and options.only:
        parser.error("--publish replaces every figure, so it cannot go with --only")
    if not options.device.startswith("cpu") or (options.paths and options.device != "cpu"):
        parser.error("--device takes one CPU path, and --paths takes them all")
    return options


def run_rounds(contests: Sequence[Contest], rounds: int | None, deadline: float) -> int:
    """That many rounds, or else as many as end by the deadline. Returns the number."""
    for number in range(1, (rounds or MOST_ROUNDS) + 1):
        start = time.monotonic()
        run_round(contests, backwards=number % 2 == 0)
        end = time.monotonic()
        print(f"Round {number} took {end - start:.0f} s.", file=sys.stderr, flush=True)
        if rounds is None and number >= FEWEST_ROUNDS and end + (end - start) > deadline:
            break
    return number


def caption(device: str | None, rows: int, rounds: int) -> str:
    crates = re.findall(r'^(\w+) = .*"=([\d.]+)"', peers.MANIFEST.read_text(), re.MULTILINE)
    versions = [f"{crate} {version}" for crate, version in crates]
    if peers.has_blspy():
        versions.append(f"blspy {importlib.metadata.version('blspy')}")
    versions.append(f"ckzg {importlib.metadata.version('ckzg')}")
    where = report.processor() + (f", with `{device}`" if device else "")
    return textwrap.fill(
        f"Measured by `make bench` on {where}. One thread and "
        f"{rows:,} rows unless stated, in {rounds} rounds. pairwarp {pairwarp.__version__} against "
        f"{', '.join(versions)}.",
        width=100,
    )


def main() -> None:
    options = parse_options()
    deadline = time.monotonic() + options.seconds
    figure = plot.new_figure(publish.PLOT) if options.publish and not options.paths else None
    probe = pairwarp.testing.sample(64, "ethereum", device="cpu")
    device = pairwarp.Verifier("ethereum", device=options.device).verify(*probe).device
    if not peers.has_blspy():
        print("blspy is not installed, so its lines are left out.", file=sys.stderr)

    every = (
        programme.path_contests(options.rows)
        if options.paths
        else programme.contests(device, options.rows)
    )
    contests = [contest for contest in every if re.search(options.only, contest.work)]
    if not contests:
        raise ValueError(f"no line matches {options.only!r}")
    for contest in contests:
        contest.subject.prepare_once()
        contest.baseline.prepare_once()
    rounds = run_rounds(contests, options.rounds, deadline)

    heading = caption(None if options.paths else device, options.rows, rounds)
    block = f"{heading}\n\n{publish.tables(contests)}"
    print(block, *publish.misses(contests), sep="\n")
    if figure is not None:
        publish.draw(figure, contests, f"pairwarp on {device}")
        plot.save(figure, publish.PLOT)
        block += f"\n![The speeds above]({publish.PLOT.name})\n"
    if options.publish:
        publish.write_page(publish.PAGE, "make bench" + " paths" * options.paths, block)


if __name__ == "__main__":
    try:
        main()
    except (pairwarp.PairwarpError, ValueError, re.error) as error:
        sys.exit(f"error: {error}")
