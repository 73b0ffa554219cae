"""When no row is valid, finds the options under which some would be."""

from collections.abc import Sequence
from typing import Any

from .. import _core
from .._batches import Batch
from .._formats.block import Block
from .._formats.text import DECODERS
from .._verifier import Verifier


def better_options(examples: Sequence[Sequence[Any]], scheme: str, encoding: str) -> str | None:
    """Advice, if some of the example rows verify under another scheme or message encoding."""
    if not examples:
        return None
    block = Block([None] * len(examples), list(zip(*examples, strict=True)), {})
    verifiers = {name: Verifier(name, device="cpu") for name in _core.schemes()}
    counts = {}
    for other_encoding in dict.fromkeys([encoding, *DECODERS]):  # The one in use wins a tie.
        batch = Batch(other_encoding)
        batch.extend(block)
        for name, verifier in verifiers.items():
            counts[name, other_encoding] = batch.verify(verifier).valid.sum()
    _, best_encoding = best = max(counts, key=counts.__getitem__)
    if counts[best] == 0:
        return None
    options = []
    if counts[scheme, best_encoding] == 0:
        name, *aliases = (name for name in verifiers if counts[name, best_encoding] == counts[best])
        options.append(f"--scheme {name}" + "".join(f" ({alias})" for alias in aliases))
    if best_encoding != encoding:
        options.append(f"--message-encoding {best_encoding}")
    advice = " and ".join(options)
    return f"no row is valid, but {counts[best]} of the first {len(examples)} are with {advice}"
