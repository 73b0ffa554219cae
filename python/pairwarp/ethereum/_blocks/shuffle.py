"""The specification's swap-or-not shuffle, of a whole list at once."""

from hashlib import sha256

import numpy as np
from numpy.typing import NDArray


def shuffled(values: NDArray[np.int32], seed: bytes, rounds: int) -> NDArray[np.int32]:
    """Item i of the result is values[compute_shuffled_index(i, len(values), seed)].

    A round mirrors the list on each side of its pivot, and swaps a pair if the bit at the higher
    position says so. Moving items, where the specification follows an index, reverses the rounds.
    """
    values, count = values.copy(), len(values)
    if count == 0:
        return values
    buckets = [bucket.to_bytes(4, "little") for bucket in range(count // 256 + 1)]
    for number in reversed(range(rounds)):
        prefix = seed + bytes([number])
        pivot = int.from_bytes(sha256(prefix).digest()[:8], "little") % count
        for start, stop in (0, pivot + 1), (pivot + 1, count):
            pairs = (stop - start) // 2
            first = stop - pairs
            wanted = buckets[first // 256 : stop // 256 + 1]
            source = b"".join([sha256(prefix + bucket).digest() for bucket in wanted])
            bits = np.unpackbits(np.frombuffer(source, np.uint8), bitorder="little")[first % 256 :]
            _swap(values[start : start + pairs][::-1], values[first:stop], bits[:pairs])
    return values


def _swap(low: NDArray[np.int32], high: NDArray[np.int32], bits: NDArray[np.uint8]) -> None:
    """By arithmetic, because a branch on a random bit is mispredicted half the time."""
    difference = low ^ high
    difference *= bits
    low ^= difference
    high ^= difference
