"""Finds the network that a record was signed for, when that is not the caller's."""

from collections.abc import Callable, Mapping
from itertools import compress, islice, product
from typing import Protocol

from .._options import Progress
from .._verifier import Verifier
from ._networks import NETWORKS, Network
from ._ssz import node

_MOST_RETRIED = 256  # mismatches in a run that are tried on every other network


class Signed(Protocol):
    @property
    def pubkey(self) -> bytes: ...
    @property
    def message_root(self) -> bytes: ...
    @property
    def signature(self) -> bytes: ...


class OtherNetworks:
    """Serves one run. `domain` gives None for a network whose domain is not known."""

    def __init__(
        self, verifier: Verifier, network: Network, domain: Callable[[Network], bytes | None]
    ) -> None:
        self._verifier, self._name = verifier, network.name
        own = domain(network)
        self._domains = {
            other.name: its for other in NETWORKS if (its := domain(other)) and its != own
        }
        self._retries_left = _MOST_RETRIED

    def causes(self, mismatched: Mapping[int, Signed], progress: Progress) -> dict[int, str]:
        """A clause for each row whose signature holds on another known network."""
        rows = list(islice(mismatched, self._retries_left))
        if not rows:
            return {}
        self._retries_left -= len(rows)
        trials = list(product(rows, self._domains))
        result = self._verifier.verify(
            [mismatched[i].pubkey for i, _ in trials],
            [node(mismatched[i].message_root, self._domains[name]) for i, name in trials],
            [mismatched[i].signature for i, _ in trials],
            progress=progress,
        )
        found = compress(trials, result.valid)
        return {i: f"it is signed for {name}, not {self._name}" for i, name in found}
