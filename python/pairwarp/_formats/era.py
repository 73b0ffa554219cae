"""Finds the blocks and states in an era file.

That is a run of e2store entries, in groups: a version, the blocks of one era, the state after them,
an index of the blocks unless the era is genesis, and an index of the state.
"""

import os
import struct
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

import numpy as np

from .source import InputError

_HEADER = struct.Struct("<2sIH")  # type, length, and zero
_VERSION, _BLOCK, _STATE, _INDEX = b"e2", b"\x01\x00", b"\x02\x00", b"i2"
_MOST_SLOTS = 8192  # in an era, in any preset
_MOST_ENTRIES = 2 * _MOST_SLOTS  # The format asks readers to skip those of other types.

MARK = _HEADER.pack(_VERSION, 0, 0)
"""An era file begins so."""


class Entry(NamedTuple):
    """`position` is of its header, and `length` of the data after that."""

    kind: bytes
    position: int
    length: int

    def is_at(self, position: int) -> bool:
        """The format has an index point at the header, but Nimbus points past that of a block."""
        return position in (self.position, self.position + _HEADER.size)

    def read(self, file: BinaryIO, limit: int) -> bytes:
        if self.length > limit:
            raise InputError(f"the entry at byte {self.position:,} is over {limit:,} bytes long")
        file.seek(self.position + _HEADER.size)
        return file.read(self.length)


class Era(NamedTuple):
    blocks: list[Entry]
    state: Entry


def eras(file: BinaryIO) -> Iterator[Era]:
    """Each is whole, and agrees with its indices. The file may be read between them."""
    group: list[Entry] = []
    for entry in _entries(file):
        if entry.kind == _VERSION and entry.position > 0:
            yield _era(file, group)
            group = []
        group.append(entry)
        if len(group) > _MOST_ENTRIES:
            raise InputError(f"an era has more than {_MOST_ENTRIES:,} entries")
    yield _era(file, group)


def _entries(file: BinaryIO) -> Iterator[Entry]:
    position, size = 0, file.seek(0, os.SEEK_END)
    while position < size:
        file.seek(position)
        kind, length, reserved = _HEADER.unpack(file.read(_HEADER.size).ljust(_HEADER.size, b"\0"))
        if reserved:
            raise InputError(f"the era file is damaged: no entry starts at byte {position:,}")
        if kind == bytes(2) and length == 0:  # as in a download that has not finished
            raise InputError(f"the era file is damaged: it has only zeros at byte {position:,}")
        if position + _HEADER.size + length > size:
            raise InputError(f"the era file is cut short, in the entry at byte {position:,}")
        yield Entry(kind, position, length)
        position += _HEADER.size + length


def _era(file: BinaryIO, group: list[Entry]) -> Era:
    blocks, states, indices = ([e for e in group if e.kind == k] for k in (_BLOCK, _STATE, _INDEX))
    if len(states) != 1 or not indices:
        raise InputError(
            "the era file is cut short or damaged: an era needs one state, and its index"
        )
    # A block whose type is damaged would otherwise be skipped unseen.
    listed = [position for index in indices for position in _positions_in(file, index)]
    if len(listed) != len(blocks) + 1 or not all(map(Entry.is_at, blocks + states, listed)):
        raise InputError("the era file is cut short or damaged: an era does not match its indices")
    return Era(blocks, states[0])


def _positions_in(file: BinaryIO, index: Entry) -> list[int]:
    """An index is a first slot, an offset from itself for each slot, and the count of those."""
    data = index.read(file, 8 * (_MOST_SLOTS + 2))
    if len(data) % 8 or len(data) < 16 or int.from_bytes(data[-8:], "little") != len(data) // 8 - 2:
        raise InputError(f"the era file is damaged: no index starts at byte {index.position:,}")
    offsets = np.frombuffer(data, "<i8")[1:-1].tolist()
    # For an empty slot, some writers point at the index and others at the start of the file.
    return [index.position + offset for offset in offsets if offset not in (0, -index.position)]
