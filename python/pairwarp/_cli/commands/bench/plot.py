"""Plots, through matplotlib, which is an optional extra."""

import io
from pathlib import Path
from typing import TYPE_CHECKING

from ...._errors import PairwarpError
from .report import Report, grouped, on_gpu, place
from .series import Record

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_FORMATS = (".svg", ".png", ".pdf")
_PANELS_A_ROW = 4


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


def draw_throughput(figure: "Figure", report: Report) -> None:
    """One panel for each workload and curve, with a line for each device and layout."""
    results = report["results"]
    panels = grouped(results, "workload", "curve")
    places = list(dict.fromkeys(map(place, results)))
    columns = min(len(panels), _PANELS_A_ROW)
    rows = -(-len(panels) // columns)
    figure.set_size_inches(max(3.7 * columns, 7), 2.7 * rows + 1.3)
    lines = {}
    for number, records in enumerate(panels.values(), start=1):
        axes = figure.add_subplot(rows, columns, number, sharex=next(iter(figure.axes), None))
        for series in grouped(records, "device", "layout").values():
            name = place(series[0])
            [lines[name]] = axes.loglog(
                [record["items"] for record in series],
                [record["items_a_second"] for record in series],
                ".-" if on_gpu(series[0]) else ".--",
                color=f"C{places.index(name)}",
            )
        _label(axes, max(records, key=lambda record: record["items_a_second"]))
    gpus = [name for id_, name in report["devices"].items() if not id_.startswith("cpu")]
    figure.suptitle(", ".join(dict.fromkeys([report["processor"], *gpus])))
    figure.supylabel("items a second", fontsize="medium")
    figure.legend(
        [lines[name] for name in places],
        places,
        loc="outside lower center",
        ncols=2 * max(columns, 2),
        frameon=False,
    )


def _label(axes: "Axes", best: Record) -> None:
    from matplotlib.ticker import EngFormatter, LogLocator, NullFormatter

    short = EngFormatter(sep="")
    rate = short(float(f"{best['items_a_second']:.2g}"))
    axes.set_title(f"{best['workload']}, {best['curve']}", loc="left", weight="bold", pad=18)
    axes.text(0, 1.03, f"up to {rate} a second, on {place(best)}", transform=axes.transAxes)
    axes.set_xlabel("batch size")
    low, high = axes.get_ylim()
    axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if high < 100 * low else (1,)))
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_formatter(short)
        axis.set_minor_formatter(NullFormatter())
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.3)
