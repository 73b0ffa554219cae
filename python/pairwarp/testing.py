"""Data for tests and benchmarks."""

from . import _core
from ._columns import ByteArray
from ._options import DeviceIds, Progress, options

__all__ = ["sample"]


def sample(
    n: int,
    scheme: str,
    *,
    seed: int = 0,
    device: DeviceIds = "auto",
    layout: str = "auto",
    threads: int | None = None,
    max_memory: int | None = None,
    progress: Progress = None,
) -> tuple[ByteArray, ByteArray, ByteArray]:
    """(pubkeys, messages, signatures): `n` valid rows, the same on every device.

    Keys and 32-byte messages are distinct. The secret keys follow from `seed`, so they are good
    for tests and nothing else.
    """
    if not 0 <= n < 2**48:
        raise ValueError(f"n must be from 0 to 2**48 - 1, not {n}")
    if not 0 <= seed < 2**64:
        raise ValueError(f"seed must be from 0 to 2**64 - 1, not {seed}")
    where = options(device, layout, threads, max_memory)
    return _core.sample(n, scheme, seed, where, progress)
