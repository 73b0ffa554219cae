"""Batch pairings and BLS signature verification on GPUs and CPU vector units."""

import importlib as _importlib
import typing as _typing

from . import _core, drand, ethereum, evm, groth16, gt, kzg, testing
from ._batcher import Batcher
from ._columns.ragged import Ragged
from ._devices import Device, devices, release_devices
from ._engine import Engine
from ._errors import DeviceError, InvalidPointError, PairwarpError
from ._keys import KeySet
from ._result import Result, Status
from ._verifier import Verifier

__all__ = [
    "Batcher",
    "Device",
    "DeviceError",
    "Engine",
    "InvalidPointError",
    "KeySet",
    "PairwarpError",
    "Ragged",
    "Result",
    "Status",
    "Verifier",
    "devices",
    "drand",
    "ethereum",
    "evm",
    "groth16",
    "gt",
    "kzg",
    "release_devices",
    "testing",
]

__version__ = _core.version

if not _typing.TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        # The reference needs GMP, which nothing else does; `import *` must not hide Dask itself.
        if name in ("reference", "dask"):
            return _importlib.import_module(f".{name}", __name__)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
