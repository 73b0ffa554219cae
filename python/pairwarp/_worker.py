"""The Verifier that a cluster's worker keeps between its tasks."""

import functools
import threading
from typing import NamedTuple

from ._verifier import Verifier


class Settings(NamedTuple):
    """A Verifier's arguments. Only they travel, so the client needs no worker's device."""

    scheme: str
    dst: bytes | None = None
    pop_dst: bytes | None = None
    security_bits: int = 64
    allow_uncompressed: bool = False
    device: tuple[str, ...] = ("auto",)
    layout: str = "auto"
    threads: int | None = None
    max_memory: int | None = None

    def verifier(self) -> Verifier:
        return Verifier(**self._asdict())

    def check(self) -> None:
        """Raises here what every worker would, apart from faults of its device."""
        self._replace(device=("cpu",)).verifier()


def worker_verifier(settings: Settings) -> Verifier:
    """This process's Verifier. Like any other, it draws new randomness for each call."""
    with _lock:
        return _kept(settings)


_lock = threading.Lock()
_kept = functools.lru_cache(maxsize=4)(Settings.verifier)  # Each holds device memory.
