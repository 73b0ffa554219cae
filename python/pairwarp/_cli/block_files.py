"""Reads beacon blocks and states from files, which are told apart by their content."""

import contextlib
from collections import deque
from collections.abc import Iterator
from typing import BinaryIO

from .._formats import era, snappy
from .._formats.json_records import looks_like_json
from .._formats.json_text import Scanner
from .._formats.json_value import Parser
from .._formats.source import InputError, Source, open_source
from ..ethereum._blocks.block import SSZ_START
from ..ethereum._blocks.committees import Committees
from ..ethereum._blocks.run import BlockRun, Listing
from ..ethereum._blocks.state import State

MAX_BLOCK = 2**24
MAX_STATE = 2**30
"""Bytes, both as they are stored and once they are expanded."""


class BlockFiles:
    """Lists an era's blocks by its own state, and all others by the one at `state_path`."""

    def __init__(self, run: BlockRun, state_path: str | None) -> None:
        self._run = run
        self._given: Committees | None = None
        self._last_era: State | None = None  # It has the sync committee of the next era's blocks.
        if state_path is not None:
            with open_source(state_path) as source, _explained():
                self._given = Committees(run.chain, run.load_state(_state_in(source)))

    def listings(self, path: str) -> Iterator[tuple[int | None, Listing]]:
        """Each block's signatures, and in JSON the line on which the block starts."""
        with open_source(path) as source:
            if source.head.startswith(era.MARK):
                yield from ((None, listing) for listing in self._of_eras(source))
                return
            if self._given is None:
                raise InputError("this is not an era file, so its blocks need --state")
            is_empty = True
            for line, block in _blocks_in(source):
                with _explained("" if line is None else f"line {line}: "):
                    listing, is_empty = self._run.listing(block, self._given), False
                yield line, listing
            if is_empty:
                raise InputError("no blocks")

    def _of_eras(self, source: Source) -> Iterator[Listing]:
        file = source.seekable()  # The state comes after the blocks that need it.
        for blocks, state in era.eras(file):
            own = self._state_of(file, state)
            others = filter(None, [self._given.state if self._given else None, self._last_era])
            with _explained(f"the state at byte {state.position:,}: "):
                committees, self._last_era = Committees(self._run.chain, own, *others), own
            missing = set(own.slots_with_blocks())
            for block in blocks:
                with _explained(f"the block at byte {block.position:,}: "):
                    listing = self._run.listing(_expanded(file, block, MAX_BLOCK), committees)
                missing.discard(listing.slot)
                yield listing
            if missing:
                raise InputError(
                    f"it lacks the block of slot {min(missing)}, which its state lists"
                )

    def _state_of(self, file: BinaryIO, entry: era.Entry) -> State:
        with _explained(f"the state at byte {entry.position:,}: "):
            return self._run.load_state(_expanded(file, entry, MAX_STATE))


def _blocks_in(source: Source) -> Iterator[tuple[int | None, object]]:
    if source.head.startswith(SSZ_START):
        yield None, _whole(source, MAX_BLOCK)
    elif looks_like_json(source.preview()):
        for line, value, fault in Scanner(source.text(), Parser()).records():
            if fault is not None:
                raise InputError(f"line {line}: {fault}")
            yield line, value
    else:
        yield None, _as_snappy(source, MAX_BLOCK, "a block in SSZ or JSON")


def _state_in(source: Source) -> memoryview:
    if source.head.startswith(era.MARK):
        file = source.seekable()
        [last] = deque(era.eras(file), maxlen=1)
        return _expanded(file, last.state, MAX_STATE)
    if source.head[4:8] == bytes(4):  # The high half of genesis_time, in SSZ.
        return memoryview(_whole(source, MAX_STATE))
    if looks_like_json(source.preview()):
        raise InputError("a state must be in SSZ: ask the node for application/octet-stream")
    return _as_snappy(source, MAX_STATE, "a state in SSZ")


def _as_snappy(source: Source, limit: int, instead_of: str) -> memoryview:
    """Raw snappy has no mark, so it is what a file must be if it is nothing else."""
    data = _whole(source, limit)
    with _explained(f"this is not {instead_of}, or an era file; and "):
        return snappy.expand(data, limit)


def _whole(source: Source, limit: int) -> bytes:
    if source.size > limit or len(data := source.stream.read(limit + 1)) > limit:
        raise InputError(f"it is longer than the limit of {limit:,} bytes")
    if not data:
        raise InputError("the file is empty")
    return data


def _expanded(file: BinaryIO, entry: era.Entry, limit: int) -> memoryview:
    return snappy.expand(entry.read(file, limit), limit)


@contextlib.contextmanager
def _explained(context: str = "") -> Iterator[None]:
    """Makes an InputError of a fault, which `open_source` will then give the file's name."""
    try:
        yield
    except (InputError, ValueError) as error:
        raise InputError(f"{context}{error}") from None
