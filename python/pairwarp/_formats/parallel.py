"""Works on several items of a stream at once, and keeps their order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

_T = TypeVar("_T")
_U = TypeVar("_U")


def in_order(work: Callable[[_T], _U], items: Iterable[_T], threads: int) -> Iterator[_U]:
    """As map(). The caller's thread takes the items, and is at most `threads` of them ahead."""
    if threads == 1:
        yield from map(work, items)
        return
    pending: deque[Future[_U]] = deque()
    with ThreadPoolExecutor(threads, "pairwarp-reader") as pool:
        for item in items:
            pending.append(pool.submit(work, item))
            if len(pending) > threads:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
