"""Operation counts."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from .. import _reference


@contextmanager
def count_operations() -> Iterator[Counter[str]]:
    """Counts the field operations of this thread's calls in a `with` block. Blocks may nest.

    The counter is filled when the block ends, with names such as "fp.mul" and "fp12.sqr". Checks
    of the input, and tables that a curve builds once, are not counted.
    """
    counts: Counter[str] = Counter()
    before = Counter(_reference.operation_counts())
    try:
        yield counts
    finally:
        counts.update(Counter(_reference.operation_counts()) - before)
