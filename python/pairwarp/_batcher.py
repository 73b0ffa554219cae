"""Gathers rows that come one at a time into batches."""

import contextlib
import operator
import os
import queue
import threading
import time
from collections import OrderedDict, deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, NamedTuple, SupportsIndex

import numpy as np

from ._columns import BytesLike, as_column
from ._columns.indices import as_indices
from ._keys import KeySet
from ._result import Result, culprit
from ._verifier import Verifier

_CLOSED = "the Batcher is closed"


class _Request(NamedTuple):
    """A row that its caller can no longer change, and that cannot make a call raise."""

    pubkey: Any
    message: bytes | None
    signature: bytes | None
    arrival: float
    future: Future[Result]


class Batcher:
    """Lets callers on many threads, or in asyncio, verify one row each at the price of a batch.

    A batch starts when it is full, or when its oldest row has waited `max_delay`. One runs at a
    time, on a thread of the Batcher's own, which also runs the futures' callbacks.

    Args:
        keys: with these, a row gives its key as an index.
        max_rows: in one batch; by default, `verifier.batch_rows()`.
        max_delay: in seconds.
        max_queued: the rows that may wait for a batch; by default, twice `max_rows`.
    """

    __module__ = "pairwarp"

    def __init__(
        self,
        verifier: Verifier,
        *,
        keys: KeySet | None = None,
        max_rows: int | None = None,
        max_delay: float = 0.005,
        max_queued: int | None = None,
    ) -> None:
        self._max_rows = verifier.batch_rows() if max_rows is None else operator.index(max_rows)
        self._max_queued = 2 * self._max_rows if max_queued is None else operator.index(max_queued)
        if not 1 <= self._max_rows <= self._max_queued:
            raise ValueError("max_rows must be at least 1, and at most max_queued")
        if not 0 <= max_delay <= threading.TIMEOUT_MAX:
            raise ValueError(f"max_delay must be a number of seconds, not {max_delay!r}")
        verifier.verify([], [], [], keys=keys)  # Refuses keys that do not suit it.
        self._verifier, self._keys, self._max_delay = verifier, keys, float(max_delay)

        self._queue: deque[_Request] = deque()
        self._overflow: OrderedDict[Future[Result], _Request] = OrderedDict()  # wait for room
        self._is_closed = False
        self._lock = threading.Lock()
        self._has_work = threading.Condition(self._lock)
        self._has_room = threading.Condition(self._lock)
        self._process = os.getpid()
        self._worker = threading.Thread(target=self._work, name="pairwarp.Batcher", daemon=True)
        self._worker.start()

    def submit(
        self,
        pubkey: BytesLike | SupportsIndex | None,
        message: BytesLike | None,
        signature: BytesLike | None,
        *,
        timeout: float | None = None,
    ) -> Future[Result]:
        """Queues a row. Its future gives a Result of one row, or the error that ended its batch.

        If the queue is full this waits for room, and raises queue.Full after `timeout` seconds.
        """
        request = self._request(pubkey, message, signature)
        if self._enqueue(request):
            return request.future
        with self._lock:
            try:
                if threading.current_thread() is not self._worker:  # which would wait for itself
                    self._has_room.wait_for(
                        lambda: request.future not in self._overflow or self._is_closed, timeout
                    )
            finally:
                is_queued = self._overflow.pop(request.future, None) is None
            if is_queued:
                return request.future
            if self._is_closed:
                raise RuntimeError(_CLOSED)
            raise queue.Full(f"{self._max_queued:,} rows are waiting already")

    async def verify(
        self,
        pubkey: BytesLike | SupportsIndex | None,
        message: BytesLike | None,
        signature: BytesLike | None,
    ) -> Result:
        """`submit` for asyncio. It never blocks the loop, even when the queue is full."""
        import asyncio  # Its caller has paid for that already, and other programs need not.

        request = self._request(pubkey, message, signature)
        is_queued = self._enqueue(request)
        try:
            return await asyncio.wrap_future(request.future)
        finally:
            if not is_queued:
                with self._lock:
                    self._overflow.pop(request.future, None)

    def close(self) -> None:
        """Takes no more rows, and waits until each that is queued has its verdict.

        Callers that still wait for room get a RuntimeError, as later ones do.
        """
        if os.getpid() != self._process:
            return
        with self._lock:
            turned_away = [] if self._is_closed else list(self._overflow)
            self._is_closed = True
            self._has_work.notify()
            self._has_room.notify_all()
        for future in turned_away:
            if future.set_running_or_notify_cancel():
                future.set_exception(RuntimeError(_CLOSED))
        if threading.current_thread() is not self._worker:
            self._worker.join()

    def __enter__(self) -> "Batcher":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _request(self, pubkey: object, message: object, signature: object) -> _Request:
        key = _octets("pubkey", pubkey) if self._keys is None else _index(pubkey)
        text, point = _octets("message", message), _octets("signature", signature)
        return _Request(key, text, point, time.monotonic(), Future())

    def _enqueue(self, request: _Request) -> bool:
        """False if there was no room. A caller that then gives up takes it from the overflow."""
        if os.getpid() != self._process:
            raise RuntimeError("a Batcher does not survive a fork: make one in each process")
        with self._lock:
            if self._is_closed:
                raise RuntimeError(_CLOSED)
            if len(self._queue) == self._max_queued:
                self._overflow[request.future] = request
                return False
            self._queue.append(request)
            if len(self._queue) in (1, self._max_rows):
                self._has_work.notify()
            return True

    def _work(self) -> None:
        while batch := self._next_batch():
            if wanted := [row for row in batch if row.future.set_running_or_notify_cancel()]:
                self._settle(wanted)

    def _next_batch(self) -> list[_Request]:
        """Empty only once the Batcher is closed, and no row is left."""
        with self._lock:
            self._has_work.wait_for(lambda: self._queue or self._is_closed)
            if self._queue:
                self._has_work.wait_for(
                    lambda: len(self._queue) >= self._max_rows or self._is_closed,
                    self._queue[0].arrival + self._max_delay - time.monotonic(),
                )
            batch = [self._queue.popleft() for _ in range(min(len(self._queue), self._max_rows))]
            while self._overflow and len(self._queue) < self._max_queued and not self._is_closed:
                self._queue.append(self._overflow.popitem(last=False)[1])
            self._has_room.notify_all()
            return batch

    def _settle(self, batch: list[_Request]) -> None:
        pubkeys, messages, signatures, _, futures = zip(*batch, strict=True)
        try:
            result = self._verifier.verify(pubkeys, messages, signatures, keys=self._keys)
        except Exception as error:
            for future in futures:
                _hand_over(future.set_exception, error)
            return
        for i, future in enumerate(futures):
            status, argument = result.status[i : i + 1].copy(), culprit(result, i)
            row = Result(status, np.array([argument], np.uint8), result.device)
            _hand_over(future.set_result, row)


def _hand_over(settle: Callable[[Any], None], outcome: object) -> None:
    """A future logs its callbacks' errors, but lets the likes of SystemExit end the thread."""
    with contextlib.suppress(BaseException):
        settle(outcome)


def _octets(name: str, value: object) -> bytes | None:
    return value if type(value) is bytes else as_column(name, [value]).row(0)


def _index(value: object) -> int | None:
    if type(value) is int:
        return value
    octets = as_indices("pubkey", [value]).row(0)
    return None if octets is None else int(np.frombuffer(octets, np.int64)[0])
