"""The figures in Markdown, with the ceilings that they imply."""

from collections.abc import Iterator, Mapping

from .compiled import CARD
from .counted import H100_MULTIPROCESSORS
from .subjects import Figures

# The model is an H100. In each clock, a multiprocessor starts one wide multiply for a warp, and
# moves 128 bytes to or from an L1 cache that never misses.
CLOCKS_A_SECOND = H100_MULTIPROCESSORS * 1.7e9
LOCAL_BYTES_A_CLOCK = 128

# For each kind of subject: its table's title, and the columns for the rest of its words.
KINDS = {
    "kernel": (f"Kernels: compiled for {CARD}", ["curve", "layout", "kernel"]),
    "product": (f"One Montgomery product: compiled for {CARD}", ["curve"]),
    "pairing": ("One pairing: counted under the emulator", ["curve", "layout"]),
    "signature": ("One verified signature: counted under the emulator", ["scheme", "layout"]),
}


def ceilings(kind: str, figures: Mapping[str, int]) -> dict[str, float]:
    """Items a second, if only the multiplier or only local memory set the pace."""
    if kind == "kernel":
        return {}
    items = 32 if kind == "product" else 1  # SASS is counted for a warp, and the rest for an item
    clocks = {"multiplier": figures["wide_multiplies"] / items}
    if "local_bytes" in figures:
        clocks["local memory"] = figures["local_bytes"] / LOCAL_BYTES_A_CLOCK
    return {limit: CLOCKS_A_SECOND / cost for limit, cost in clocks.items() if cost > 0}


def cells(subject: str, figures: Mapping[str, int]) -> dict[str, str]:
    kind, *words = subject.split()
    row = dict(zip(KINDS[kind][1], words, strict=True))
    row |= {name.replace("_", " "): f"{value:,}" for name, value in figures.items()}
    for limit, rate in ceilings(kind, figures).items():
        millions = f"{rate / 1e6:,.{2 if rate < 1e8 else 0}f}"
        row[f"modelled {limit} ceiling, M/s"] = millions
    return row


def markdown(figures: Figures) -> Iterator[str]:
    for kind, (title, _) in KINDS.items():
        rows = [cells(name, figures[name]) for name in figures if name.split()[0] == kind]
        if rows:
            header = list(dict.fromkeys(column for row in rows for column in row))
            lines = [header, ["---"] * len(header)]
            lines += [[row.get(column, "none") for column in header] for row in rows]
            yield f"### {title}\n\n" + "".join(f"| {' | '.join(line)} |\n" for line in lines)
