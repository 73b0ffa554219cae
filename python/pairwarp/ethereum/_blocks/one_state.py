"""Verifies blocks against one state, for one result."""

from collections.abc import Iterable, Iterator, Sized

import numpy as np

from ..._options import Progress
from ..._verifier import Verifier
from .chain import Chain
from .committees import Committees
from .result import BlockResult, joined_blocks
from .run import BlockRun, Listing


def verify_against(
    verifier: Verifier,
    chain: Chain,
    blocks: Iterable[object],
    state: memoryview,
    progress: Progress,
) -> BlockResult:
    """The total for `progress` is the number of blocks, or for an iterator those read so far."""
    results: list[BlockResult] = []
    total = len(blocks) if isinstance(blocks, Sized) else 0

    def report() -> None:
        if progress is not None:
            progress(len(results), total)

    def listings() -> Iterator[tuple[None, Listing]]:
        nonlocal total
        for i, block in enumerate(blocks):
            total = max(total, i + 1)
            try:
                yield None, run.listing(block, committees)
            except ValueError as error:
                raise ValueError(f"blocks[{i}]: {error}") from None

    run = BlockRun(verifier, chain, report)
    committees = Committees(chain, run.load_state(state))
    for _, result in run.verify(listings()):
        results.append(result)
    report()
    if not results:
        return BlockResult(verifier.verify([], [], []), np.zeros(0, np.uint64), np.zeros(0, object))
    return joined_blocks(results)
