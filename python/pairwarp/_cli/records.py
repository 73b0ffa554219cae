"""Feeds a JSON file's records to a function that verifies them."""

from array import array
from collections.abc import Callable, Iterator
from typing import Any

from .._formats.json_text import json_records
from .._formats.source import InputError, open_source
from .._result import Finding, Result, Status
from .console import ProgressLine
from .verdict import Verdict


def verify_file(path: str, verify: Callable[..., Result], verdict: Verdict) -> None:
    """Calls `verify(records, progress=...)` once, with an iterator, and adds the result."""
    lines, line = array("Q"), ProgressLine()
    with open_source(path) as source:

        def records() -> Iterator[Any]:
            for number, value, fault in json_records(source):
                lines.append(number)
                yield value if fault is None else Finding(Status.BAD_ENCODING, fault)

        result = verify(records(), progress=lambda done, _: line.show(verdict.rows + done))
        if not lines:
            raise InputError("no rows")
    verdict.add(result, lines, file=path)
