"""The list of devices."""

from dataclasses import dataclass

from . import _core


@dataclass(frozen=True)
class Device:
    """A CPU path or a GPU. `id` is what `device=` takes, and `reason` says why it is unusable."""

    __module__ = "pairwarp"

    id: str
    name: str
    usable: bool
    reason: str


def devices() -> list[Device]:
    """Every CPU path and every GPU, usable or not. This starts the GPU drivers."""
    return [Device(*fields) for fields in _core.devices()]


def release_devices() -> None:
    """Frees the GPU memory that pairwarp keeps between calls, for PyTorch or any other program.

    Every object stays usable. A `KeySet` keeps its keys, and a call under way what it has.
    """
    _core.release_devices()
