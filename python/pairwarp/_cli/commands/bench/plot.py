"""Plots, through matplotlib, which is an optional extra."""

import io
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ...._errors import PairwarpError
from .report import grouped, place
from .series import Record

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_FORMATS = (".svg", ".png", ".pdf")
_PANELS_A_ROW = 3


def new_figure(path: Path) -> "Figure":
    """An empty figure. This raises now if it could not be saved to `path` later."""
    if path.suffix.lower() not in _FORMATS:
        raise ValueError(f"the plot's name must end in one of {', '.join(_FORMATS)}: {path}")
    if not path.parent.is_dir():
        raise ValueError(f"there is no folder {path.parent} for the plot")
    try:
        from matplotlib.figure import Figure
    except ImportError:
        raise PairwarpError("a plot needs matplotlib: pip install matplotlib") from None
    return Figure(layout="constrained")


def save(figure: "Figure", path: Path) -> None:
    import matplotlib

    image, format_ = io.BytesIO(), path.suffix[1:].lower()
    # Text stays text, and the same figures give the same bytes.
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "pairwarp"}):
        figure.savefig(image, format=format_, metadata={"Date": None} if format_ == "svg" else None)
    path.write_bytes(image.getvalue())


def draw_throughput(figure: "Figure", results: Sequence[Record]) -> None:
    """One panel for each workload and curve, with a line for each device and layout."""
    panels = grouped(results, "workload", "curve")
    places = list(dict.fromkeys(map(place, results)))
    columns = min(len(panels), _PANELS_A_ROW)
    rows = -(-len(panels) // columns)
    figure.set_size_inches(4 * columns, 3 * rows)
    for number, ((workload, curve), records) in enumerate(panels.items(), start=1):
        axes = figure.add_subplot(rows, columns, number)
        for series in grouped(records, "device", "layout").values():
            name = place(series[0])
            axes.loglog(
                [record["items"] for record in series],
                [record["items_a_second"] for record in series],
                marker="o",
                color=f"C{places.index(name)}",
                label=name,
            )
        axes.set(title=f"{workload}, {curve}", xlabel="batch size", ylabel="items a second")
        axes.grid(alpha=0.3)
        axes.legend(fontsize="small")
