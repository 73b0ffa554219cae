"""Verifies files in this process, reading one batch while the last is being verified."""

import concurrent.futures
import contextlib
import threading
from collections import deque
from collections.abc import Callable, Generator, Sequence
from typing import Any, NamedTuple, TypeAlias

from .._batches import Batch, batches
from .._formats.readers import Part, Reader, reader_for
from .._formats.source import open_source
from .._result import Result
from .._verifier import Verifier
from .console import note

ShowProgress: TypeAlias = Callable[[int, float | None], None]
"""Is told how many rows are done but not yet handed over, and what fraction of all is done."""

_REDRAW_SECONDS = 0.1


class Columns(NamedTuple):
    """The names of a file's key, message and signature columns, and how messages are written."""

    names: Sequence[str]
    message_encoding: str


class Outcome(NamedTuple):
    """The verdicts of consecutive rows of one file. `lines` and `examples` are a Batch's."""

    file: str
    result: Result
    lines: Sequence[int | None]
    examples: list[tuple[Any, ...]]


def check_files(
    files: Sequence[str], columns: Columns, verifier: Verifier, show: ShowProgress
) -> Generator[Outcome, None, None]:
    """Every row of every file, in order."""
    for index, file in enumerate(files):

        def show_share(rows: int, fraction: float | None, index: int = index) -> None:
            show(rows, None if fraction is None else (index + fraction) / len(files))

        with open_source(file) as source:
            reader = reader_for(source, columns.names)
            if reader.remark is not None:
                note(f"{source.name}: {reader.remark}")
            yield from check_part(file, reader, None, columns, verifier, show_share)


def check_part(
    file: str,
    reader: Reader,
    part: Part | None,
    columns: Columns,
    verifier: Verifier,
    show: ShowProgress = lambda rows, fraction: None,
) -> Generator[Outcome, None, None]:
    """Reads on this thread, which so stays free to answer Ctrl-C, and verifies on another."""
    jobs: deque[_Job] = deque()
    start: float | None = 0
    with contextlib.ExitStack() as stack:
        executor = stack.enter_context(concurrent.futures.ThreadPoolExecutor(1))
        stop = threading.Event()
        stack.callback(stop.set)
        for batch in batches(reader.blocks(part), columns.message_encoding):
            end = reader.fraction_read()
            jobs.append(_Job(executor, batch, verifier, stop, (start, end)))
            start = end
            if len(jobs) > 1:
                yield jobs.popleft().finish(file, show)
        while jobs:
            yield jobs.popleft().finish(file, show)


class _Job:
    """A batch on its way through the verifier. `span` is the part of the file that it came from."""

    def __init__(
        self,
        executor: concurrent.futures.Executor,
        batch: Batch,
        verifier: Verifier,
        stop: threading.Event,
        span: tuple[float | None, float | None],
    ) -> None:
        self._batch, self._stop, self._span = batch, stop, span
        self._done = 0.0
        self._future = executor.submit(batch.verify, verifier, self._progress)

    def finish(self, file: str, show: ShowProgress) -> Outcome:
        start, end = self._span
        while True:
            fraction = None if start is None or end is None else start + (end - start) * self._done
            show(int(len(self._batch.lines) * self._done), fraction)
            if concurrent.futures.wait([self._future], _REDRAW_SECONDS).done:
                return Outcome(file, self._future.result(), self._batch.lines, self._batch.examples)

    def _progress(self, done: int, total: int) -> None:
        if self._stop.is_set():
            raise concurrent.futures.CancelledError
        self._done = done / max(total, 1)
