"""Tables in Markdown."""

from collections.abc import Sequence
from dataclasses import dataclass


def _cell(value: object) -> str:
    if value is None:
        return "-"
    if isinstance(value, float):
        return f"{value:,.1f}"
    return f"{value:,}" if isinstance(value, int) else str(value)


@dataclass(frozen=True)
class Table:
    """A float is shown with one decimal, and None as a dash."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[object]]

    def markdown(self) -> str:
        lines = [self.header, ["---"] * len(self.header), *self.rows]
        return "\n".join("| " + " | ".join(map(_cell, line)) + " |" for line in lines)


def beside(ours: object, theirs: object) -> str:
    """Our figure, followed by the paper's in brackets if it gives one that differs."""
    return _cell(ours) if theirs in (ours, None) else f"{_cell(ours)} [{_cell(theirs)}]"
