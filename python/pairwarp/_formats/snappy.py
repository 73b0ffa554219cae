"""Expands snappy, in its raw or its framed form, up to a limit."""

import numpy as np

from .source import InputError

FRAMED = b"\xff\x06\x00\x00sNaPpY"
"""The framed form begins so. The raw form has no mark."""


def expand(data: bytes, limit: int) -> memoryview:
    import cramjam

    is_framed = data.startswith(FRAMED)
    decompress = cramjam.snappy.decompress_into if is_framed else cramjam.snappy.decompress_raw_into
    buffer = np.empty(limit, np.uint8).data  # Only the pages that are written take memory.
    try:
        return buffer[: decompress(data, buffer)]
    except cramjam.DecompressionError as error:
        raise InputError(
            f"the snappy data is truncated or damaged, "
            f"or expands past the limit of {limit:,} bytes ({error})"
        ) from None
