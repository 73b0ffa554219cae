"""Verifies files in this process, reading one batch while the last is being verified."""

import concurrent.futures
import contextlib
import os
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._batches import Check, batches
from .._formats.block import Block
from .._formats.names import MissingColumnError
from .._formats.readers import Part, Reader, Request, reader_for
from .._formats.source import Source, open_source
from .._job import Job
from .._result import Result
from .._verifier import Verifier
from .console import note

ShowProgress: TypeAlias = Callable[[int, float | None], None]
"""Is told how many rows are done but not yet handed over, and what fraction of all is done."""

_EXAMPLES = 8
_MAX_READING_THREADS = 4  # More would wait for the one that takes the file in.
_REDRAW_SECONDS = 0.1


class Task(NamedTuple):
    """What to do with each file.

    Attributes:
        names: of the columns, in the order of the check's arguments.
        threads: how many the whole run may use, or None for all cores.
    """

    names: Sequence[str]
    check: Check
    threads: int | None = None

    def reader(self, source: Source, remark: Callable[[str], None]) -> Reader:
        """It parses on up to half of the threads."""
        threads = min((self.threads or os.cpu_count() or 1) // 2, _MAX_READING_THREADS)
        try:
            return reader_for(source, Request(self.names, remark, max(threads, 1)))
        except MissingColumnError as error:
            options = ", ".join(f"--{name.name.lower()}-column" for name in self.check.encodings)
            raise MissingColumnError(f"{error} (choose with {options})") from None


class Outcome(NamedTuple):
    """The verdicts of consecutive rows of one file.

    Attributes:
        lines: where each row starts, if the format says.
        examples: the first few rows of the file or of its part, as they were read.
    """

    file: str
    result: Result
    lines: NDArray[np.int64] | None
    examples: Block


def check_files(
    files: Sequence[str], task: Task, verifier: Verifier, show: ShowProgress
) -> Generator[Outcome, None, None]:
    """Every row of every file, in order."""
    for index, file in enumerate(files):

        def show_share(rows: int, fraction: float | None, index: int = index) -> None:
            show(rows, None if fraction is None else (index + fraction) / len(files))

        with open_source(file) as source:
            reader = task.reader(source, lambda remark: note(f"{source.name}: {remark}"))
            yield from check_part(file, reader, None, task.check, verifier, show_share)


def check_part(
    file: str,
    reader: Reader,
    part: Part | None,
    check: Check,
    verifier: Verifier,
    show: ShowProgress = lambda rows, fraction: None,
) -> Generator[Outcome, None, None]:
    """Reads on this thread, which so stays free to answer Ctrl-C, and verifies on another."""
    examples: list[Block] = []

    def blocks() -> Iterator[Block]:
        for block in reader.blocks(part):
            if not examples:
                examples.append(Block.joined([block[:_EXAMPLES]]))  # A copy, to let the rest go.
            yield block

    def outcome(call: _Call) -> Outcome:
        return Outcome(file, call.finish(show), call.lines, examples[0])

    job = Job(verifier)
    calls: deque[_Call] = deque()
    start: float | None = 0
    with contextlib.ExitStack() as stack:
        executor = stack.enter_context(concurrent.futures.ThreadPoolExecutor(1))
        stop = threading.Event()
        stack.callback(stop.set)
        for batch in batches(blocks(), check, job, reader.request.threads):
            end = reader.fraction_read()
            rows = round(len(batch) / end) if end and part is None else len(batch)
            calls.append(_Call(executor, batch, check, job.verifier_for(rows), stop, (start, end)))
            start = end
            if len(calls) > 1:
                yield outcome(calls.popleft())
        while calls:
            yield outcome(calls.popleft())


class _Call:
    """A batch on its way through the verifier. `span` is the part of the file that it came from."""

    def __init__(
        self,
        executor: concurrent.futures.Executor,
        batch: Block,
        check: Check,
        verifier: Verifier,
        stop: threading.Event,
        span: tuple[float | None, float | None],
    ) -> None:
        self.lines = batch.lines
        self._rows, self._stop, self._span = len(batch), stop, span
        self._done = 0.0
        self._future = executor.submit(check.verify, verifier, batch, self._progress)

    def finish(self, show: ShowProgress) -> Result:
        start, end = self._span
        while True:
            fraction = None if start is None or end is None else start + (end - start) * self._done
            show(int(self._rows * self._done), fraction)
            if concurrent.futures.wait([self._future], _REDRAW_SECONDS).done:
                return self._future.result()

    def _progress(self, done: int, total: int) -> None:
        if self._stop.is_set():
            raise concurrent.futures.CancelledError
        self._done = done / max(total, 1)
