"""The figures in Markdown, with the ceilings that they imply."""

from collections.abc import Iterator, Mapping

from .compiled import CARD
from .counted import H100_MULTIPROCESSORS
from .subjects import Figures

# The model is an H100. In each clock, a multiprocessor starts one wide multiply for a warp. It
# moves 128 bytes if its L1 cache has them, and its share of 3 TB a second if no cache does.
CLOCKS_A_SECOND = H100_MULTIPROCESSORS * 1.7e9
CACHED_BYTES_A_CLOCK = 128
UNCACHED_BYTES_A_CLOCK = 3e12 / CLOCKS_A_SECOND

# For each kind of subject: its table's title, and the columns for the rest of its words.
KINDS = {
    "kernel": (f"Kernels: compiled for {CARD}", ["curve", "layout", "kernel"]),
    "product": (f"One Montgomery product: compiled for {CARD}", ["curve"]),
    "pairing": ("One pairing: counted under the emulator", ["curve", "layout"]),
    "signature": ("One verified signature: counted under the emulator", ["scheme", "layout"]),
    "msm": ("One point of an MSM of 2^14 in G1: counted under the emulator", ["curve"]),
    "cell": ("One verified cell of nine blobs': counted under the emulator", ["layout"]),
}


def ceiling(multiplies: float, memory_bytes: int, bytes_a_clock: float) -> str:
    """Millions of items a second, if the multiplier or else memory sets the pace."""
    rate = CLOCKS_A_SECOND / max(multiplies, memory_bytes / bytes_a_clock)
    return f"{rate / 1e6:,.{2 if rate < 1e8 else 0}f}"


def modelled_range(kind: str, figures: Mapping[str, int]) -> str:
    """From caches that always miss to ones that never do: one number if they do not matter."""
    items = 32 if kind == "product" else 1  # SASS is counted for a warp, and the rest for an item
    ends = [
        ceiling(figures["wide_multiplies"] / items, figures.get("memory_bytes", 0), bytes_a_clock)
        for bytes_a_clock in (UNCACHED_BYTES_A_CLOCK, CACHED_BYTES_A_CLOCK)
    ]
    return " to ".join(dict.fromkeys(ends))


def cells(subject: str, figures: Mapping[str, int]) -> dict[str, str]:
    kind, *words = subject.split()
    row = dict(zip(KINDS[kind][1], words, strict=True))
    row |= {name.replace("_", " "): f"{value:,}" for name, value in figures.items()}
    if kind != "kernel":
        row["modelled ceiling, M/s"] = modelled_range(kind, figures)
    return row


def markdown(figures: Figures) -> Iterator[str]:
    for kind, (title, _) in KINDS.items():
        rows = [cells(name, figures[name]) for name in figures if name.split()[0] == kind]
        if rows:
            header = list(dict.fromkeys(column for row in rows for column in row))
            lines = [header, ["---"] * len(header)]
            lines += [[row.get(column, "none") for column in header] for row in rows]
            yield f"### {title}\n\n" + "".join(f"| {' | '.join(line)} |\n" for line in lines)
