"""Feeds a JSON file's records to a function that verifies them."""

from array import array
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from .._formats.json_records import json_records
from .._formats.names import MissingColumnError
from .._formats.source import InputError, open_source
from .._result import Finding, Result, Status
from .console import Exit, ProgressLine
from .verdict import Verdict


def verify_files(
    paths: Sequence[str], keys: Sequence[str], verify: Callable[..., Result], *, as_json: bool
) -> Exit:
    """Prints one verdict on all the files."""
    verdict = Verdict(as_json=as_json, several_files=len(paths) > 1)
    for path in paths:
        verify_file(path, keys, verify, verdict)
    return verdict.conclude()


def verify_file(
    path: str, keys: Sequence[str], verify: Callable[..., Result], verdict: Verdict
) -> None:
    """Calls `verify(records, progress=...)` once, with an iterator, and adds the result.

    `keys` are those by which a record is told from the other objects in the file.
    """
    lines, line = array("Q"), ProgressLine()
    with open_source(path) as source:
        try:
            found = json_records(source, keys)
        except MissingColumnError as error:
            raise InputError(f"this is no list of records: {error}") from None

        def records() -> Iterator[Any]:
            for number, value, fault in found:
                if number is not None:  # Either all have one, or none.
                    lines.append(number)
                yield value if fault is None else Finding(Status.BAD_ENCODING, fault)

        result = verify(records(), progress=lambda done, _: line.show(verdict.rows + done))
        if len(result) == 0:
            raise InputError("no rows")
    verdict.add(result, lines or None, file=path)
