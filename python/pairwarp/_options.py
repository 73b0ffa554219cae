"""The keyword arguments that many calls share."""

import operator
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from . import _core

DeviceIds: TypeAlias = str | Sequence[str]
Progress: TypeAlias = Callable[[int, int], object] | None


def checked_security_bits(security_bits: int) -> int:
    if security_bits not in (64, 128):
        raise ValueError(f"security_bits must be 64 or 128, not {security_bits!r}")
    return security_bits


def options(
    device: DeviceIds, layout: str, threads: int | None, max_memory: int | None
) -> _core.Options:
    """Checks the arguments that say where a call runs."""
    ids = list(device) if isinstance(device, Sequence) and not isinstance(device, str) else [device]
    if not all(isinstance(id_, str) for id_ in ids):
        raise TypeError(f'device must be a name such as "cuda:0", or a list of them: {device!r}')
    return _core.Options(
        ids, layout, _limit("threads", threads, 2**16), _limit("max_memory", max_memory, 2**63)
    )


def place(
    device: DeviceIds, layout: str, threads: int | None, max_memory: int | None
) -> dict[str, Any]:
    """The same arguments as keywords, for a pickle. Loading that opens the devices anew."""
    device = device if isinstance(device, str) else list(device)
    return {"device": device, "layout": layout, "threads": threads, "max_memory": max_memory}


def _limit(name: str, value: int | None, most: int) -> int:
    """The library's form of an optional limit, in which 0 means none."""
    if value is None:
        return 0
    if not 1 <= operator.index(value) <= most:
        raise ValueError(f"{name} must be None or from 1 to {most}, not {value}")
    return operator.index(value)
