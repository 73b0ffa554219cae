"""The results as Markdown and as a plot, and their place in the manual."""

import re
import statistics
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from . import ROOT
from .contest import Contest

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PAGE = ROOT / "docs" / "performance.md"
PLOT = PAGE.with_suffix(".svg")


def tables(contests: Sequence[Contest]) -> str:
    """One table of speeds, and one of costs."""
    lines = []
    for cost, ratio in ((False, "Times as fast"), (True, "Times the cost")):
        if chosen := [contest for contest in contests if contest.cost == cost]:
            lines += [
                f"| Work | µs a row | Against | µs a row | {ratio} (range) |",
                "|---|--:|---|--:|---|",
                *map(_line, chosen),
                "",
            ]
    return "\n".join(lines)


def misses(contests: Sequence[Contest]) -> list[str]:
    return [
        f"Missed: {c.work}, against {c.baseline.name}, is {c.ratio:.2f} for a target of {c.target}."
        for c in contests
        if c.met is False
    ]


def _line(contest: Contest) -> str:
    ours, theirs = (1e6 * statistics.median(times) for times in zip(*contest.pairs, strict=True))
    ratio = f"**{contest.ratio:.2f}** ({min(contest.ratios):.2f} to {max(contest.ratios):.2f})"
    cells = [contest.work, _time(ours), contest.baseline.name, _time(theirs), ratio]
    return f"| {' | '.join(cells)} |"


def _time(microseconds: float) -> str:
    return f"{microseconds:,.{1 if microseconds < 20 else 0}f}"


def draw(figure: "Figure", contests: Sequence[Contest], title: str) -> None:
    """A bar for each speed that has a target, with the range of its ratios."""
    chosen = [contest for contest in contests if contest.target and not contest.cost]
    labels = [f"{c.work.replace('`', '')}\nagainst {c.baseline.name}" for c in chosen]
    below = [c.ratio - min(c.ratios) for c in chosen]
    above = [max(c.ratios) - c.ratio for c in chosen]
    figure.set_size_inches(7.5, 1 + 0.42 * len(chosen))
    axes = figure.add_subplot()
    axes.barh(labels, [c.ratio for c in chosen], xerr=[below, above], color="#8fb8de")
    axes.axvline(1, color="gray", linewidth=0.8)
    axes.invert_yaxis()
    axes.tick_params(axis="y", labelsize="small")
    axes.set(title=title, xlabel="times as fast: median and range")


def marked(name: str) -> re.Pattern[str]:
    """What stands between a page's two markers of that name."""
    return re.compile(rf"(?<=<!-- {name}: begin -->\n).*(?=<!-- {name}: end -->)", re.DOTALL)


def write_page(page: Path, name: str, block: str) -> None:
    text, found = marked(name).subn(lambda _: block, page.read_text(encoding="utf-8"))
    if found != 1:
        raise ValueError(f"{page} has lost the markers around its figures")
    page.write_text(text, encoding="utf-8")
