"""What must be known of a network to read its blocks and states."""

from typing import NamedTuple

from .._forks import Fork, Schedule
from .._networks import Network
from .presets import PRESETS, Preset


class Chain(NamedTuple):
    """Where `genesis_validators_root` is None, the first state gives it."""

    name: str
    schedule: Schedule
    preset: Preset
    genesis_validators_root: bytes | None

    @classmethod
    def of(cls, network: Network) -> "Chain":
        presets = " or ".join(PRESETS)
        if network.schedule is None:
            raise ValueError(
                f"the forks of {network.name} are not built in: "
                f"give its config.yaml, if its preset is {presets}"
            )
        if (preset := PRESETS.get(network.schedule.preset)) is None:
            raise ValueError(
                f"blocks are read in the preset {presets}, not {network.schedule.preset[:40]!r}"
            )
        return cls(network.name, network.schedule, preset, network.genesis_validators_root)

    def epoch_of(self, slot: int) -> int:
        return slot // self.preset.slots_per_epoch

    def period_of(self, slot: int) -> int:
        """Of the sync committees."""
        return self.epoch_of(slot) // self.preset.epochs_per_sync_committee_period

    def fork_of(self, slot: int) -> Fork:
        return self.schedule.fork_at(self.epoch_of(slot))
