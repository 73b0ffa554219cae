"""The forks of the beacon chain, and when a network takes each."""

import enum
from dataclasses import dataclass
from typing import NamedTuple

FAR_FUTURE_EPOCH = 2**64 - 1


class Fork(enum.IntEnum):
    PHASE0 = 0
    ALTAIR = 1
    BELLATRIX = 2
    CAPELLA = 3
    DENEB = 4
    ELECTRA = 5
    FULU = 6

    @property
    def label(self) -> str:
        """As the beacon API writes it."""
        return self.name.lower()


class Activation(NamedTuple):
    version: bytes
    epoch: int


@dataclass(frozen=True)
class Schedule:
    """A network's forks.

    Attributes:
        preset: the name of the sizes that its blocks and states have.
        activations: one for each Fork, as far as any is scheduled. Their epochs never fall.
        end: the first epoch of a fork that comes after all that we know.
    """

    preset: str
    activations: tuple[Activation, ...]
    end: int = FAR_FUTURE_EPOCH

    def fork_at(self, epoch: int) -> Fork:
        if epoch >= self.end:
            raise ValueError(
                f"epoch {epoch} is in a fork after {max(Fork).label}, which pairwarp cannot read"
            )
        return Fork(sum(activation.epoch <= epoch for activation in self.activations) - 1)

    def version(self, fork: Fork, epoch: int) -> bytes:
        """What get_domain takes for `epoch` in a state of `fork`, which knows only two versions."""
        return self.activations[fork - (epoch < self.activations[fork].epoch)].version
