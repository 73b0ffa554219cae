"""The most that each figure may be."""

import configparser
from collections.abc import Mapping
from pathlib import Path

from .subjects import Figures


def read(file: Path) -> Figures:
    parser = configparser.ConfigParser(inline_comment_prefixes="#")
    parser.read_string(file.read_text(), str(file))
    return {
        subject: {name: int(limit) for name, limit in parser[subject].items()}
        for subject in parser.sections()
    }


def breaches(limits: Mapping[str, int], figures: Figures) -> list[str]:
    """A line for each limit that is passed, or that names no figure."""
    lines = []
    for subject, values in figures.items():
        for name, limit in limits.items():
            if name not in values:
                lines.append(f"{subject}: there is no figure {name}, only {', '.join(values)}")
            elif values[name] > limit:
                lines.append(f"{subject}: {name} is {values[name]:,}, and its budget {limit:,}")
    return lines
