"""Public keys that are checked once and used many times."""

import os
import threading
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._columns import ByteArray, Column, as_column
from ._options import Progress
from ._result import Result

_Copy: TypeAlias = tuple[ByteArray, NDArray[np.uint64], ByteArray]  # data, offsets, nulls
_Batch: TypeAlias = tuple[_Copy, _Copy | None]  # keys, proofs


class _Loader(Protocol):
    """What a KeySet needs of the Verifier that made it."""

    _core: _core.Verifier

    @property
    def scheme(self) -> str: ...


class KeySet:
    """Keys that rows name by index, from `Verifier.load_keys`. They stay on the devices that use
    them, and serve any Verifier of the same scheme.

    A bad key keeps its index, and a row that names it gets its status. A pickle holds the keys and
    proofs as they were given, and unpickling checks them again.
    """

    __module__ = "pairwarp"

    def __init__(self, verifier: _Loader, batches: list[_Batch], progress: Progress, /) -> None:
        self._verifier = verifier
        self._locks: dict[int, threading.RLock] = {}
        self._batches = batches[:1]
        self._core = _load(verifier, None, batches[0], progress)
        self._result: Result | None = None
        for batch in batches[1:]:
            self._add(batch, progress)

    @property
    def result(self) -> Result:
        """Each key's verdict: on the key itself, and then on its proof if it came with one."""
        keys, known = self._core, self._result
        if known is None or len(known) != len(keys):
            known = self._result = Result(*keys.result(0))
        return known

    def extend(
        self, pubkeys: Column, proofs: Column | None = None, *, progress: Progress = None
    ) -> Result:
        """Appends keys, and returns their verdicts. A set that was loaded with proofs needs them.

        Calls that have begun go on with the keys that they found. If this raises, nothing is added.
        Of calls that overlap, the first to finish takes the first indices.
        """
        return self._add(copied(pubkeys, proofs), progress)

    def _add(self, batch: _Batch, progress: Progress) -> Result:
        """No lock is held while `progress` runs, since it may fork, or wait for another extend."""
        earlier = self._core
        keys = _load(self._verifier, earlier, batch, progress)
        # A lock for each process: a forked child lacks the thread that held its parent's.
        with self._locks.setdefault(os.getpid(), threading.RLock()):
            while earlier is not self._core:
                earlier = self._core
                keys = _load(self._verifier, earlier, batch, None)
            self._core, self._batches = keys, [*self._batches, batch]
        return Result(*keys.result(len(earlier)))

    def __len__(self) -> int:
        return len(self._core)

    def __reduce__(self) -> tuple[Any, ...]:
        return KeySet, (self._verifier, self._batches, None)

    def __repr__(self) -> str:
        return f"<pairwarp.KeySet: {len(self)} keys for {self._verifier.scheme}>"


def copied(pubkeys: Column, proofs: Column | None) -> _Batch:
    """Keys and proofs in memory that their caller cannot change."""
    keys = as_column("pubkeys", pubkeys).parts()
    return keys, None if proofs is None else as_column("proofs", proofs).parts()


def _load(
    verifier: _Loader, earlier: _core.KeySet | None, batch: _Batch, progress: Progress
) -> _core.KeySet:
    def column(copy: _Copy) -> _core.Column:
        data, offsets, nulls = copy
        return _core.Column.variable(data, offsets).with_nulls(nulls)

    keys, proofs = batch
    return verifier._core.load_keys(earlier, column(keys), proofs and column(proofs), progress)
