"""Verifies files on a Dask cluster. The workers read them, and only verdicts come back.

Each part of a file is one task whose only effect is its result, so the scheduler may run it again
when a worker dies. Results are taken once each, in the files' order.
"""

import contextlib
import os
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from .._errors import PairwarpError
from .._formats.readers import Part
from .._formats.source import InputError, open_source
from .._worker import Settings, worker_verifier
from .checking import Outcome, ShowProgress, Task, check_part
from .console import note

_PART_BYTES = 2**24
_PARTS_IN_FLIGHT = 2**10


class _Plan(NamedTuple):
    parts: Sequence[Part | None]
    size: int


def check_files_on_cluster(
    address: str, files: Sequence[str], task: Task, settings: Settings, show: ShowProgress
) -> Generator[Outcome, None, None]:
    """Every row of every file, in order."""
    if "-" in files:
        raise ValueError("workers cannot read standard input: with --scheduler, name files")
    settings.check()
    with _connect(address) as client:
        if not client.nthreads():
            note(f"waiting for a worker to join {address}")
        paths = [os.path.abspath(file) for file in files]  # Workers have their own folders.
        planning = [client.submit(_plan, path, task, _PART_BYTES, pure=False) for path in paths]
        tasks = []
        for file, path, future in zip(files, paths, planning, strict=True):
            plan = future.result()
            tasks += [(file, (path, plan.size, part, task, settings)) for part in plan.parts]

        submitted = (
            client.submit(_check, *arguments, pure=False, priority=-index)
            for index, (_, arguments) in enumerate(tasks)
        )
        in_flight = deque(islice(submitted, _PARTS_IN_FLIGHT))
        told: set[str] = set()  # Each part's reader remarks on the header.
        for index, (file, _) in enumerate(tasks):
            show(0, index / len(tasks))
            remarks, outcomes = in_flight.popleft().result()
            in_flight.extend(islice(submitted, 1))
            for remark in (f"{file}: {remark}" for remark in remarks):
                if remark not in told:
                    told.add(remark)
                    note(remark)
            yield from (outcome._replace(file=file) for outcome in outcomes)


@contextlib.contextmanager
def _connect(address: str) -> Iterator[Any]:
    try:
        import distributed
    except ImportError:
        raise PairwarpError("--scheduler needs Dask: install pairwarp's extra, [dask]") from None
    with distributed.Client(address, set_as_default=False) as client:
        try:
            yield client
        except distributed.KilledWorker as error:
            raise PairwarpError(f"one part of the input killed several workers: {error}") from None
        except distributed.client.FutureCancelledError as error:
            raise PairwarpError(f"the cluster did not finish: {error}") from None


def _plan(path: str, task: Task, part_bytes: int) -> _Plan:
    with open_source(path) as source:
        if not os.path.isfile(path):
            raise InputError("this is not a regular file, so workers cannot share it")
        return _Plan(task.reader(source, lambda remark: None).parts(part_bytes), source.size)


def _check(
    path: str, size: int, part: Part | None, task: Task, settings: Settings
) -> tuple[list[str], list[Outcome]]:
    """The reader's remarks, and the part's verdicts."""
    remarks: list[str] = []
    with open_source(path) as source:
        if source.size != size:
            raise InputError("the file has changed, or is not the same on every worker")
        reader = task.reader(source, remarks.append)
        return remarks, list(check_part(path, reader, part, task.check, worker_verifier(settings)))
