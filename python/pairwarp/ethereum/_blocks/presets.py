"""The sizes in which the specification's two presets differ, under its names."""

from typing import NamedTuple


class Preset(NamedTuple):
    name: str
    slots_per_epoch: int
    max_committees_per_slot: int
    target_committee_size: int
    shuffle_round_count: int
    slots_per_historical_root: int
    epochs_per_historical_vector: int
    epochs_per_slashings_vector: int
    sync_committee_size: int
    epochs_per_sync_committee_period: int
    max_withdrawals_per_payload: int


PRESETS = {
    "mainnet": Preset(
        name="mainnet",
        slots_per_epoch=32,
        max_committees_per_slot=64,
        target_committee_size=128,
        shuffle_round_count=90,
        slots_per_historical_root=8192,
        epochs_per_historical_vector=65536,
        epochs_per_slashings_vector=8192,
        sync_committee_size=512,
        epochs_per_sync_committee_period=256,
        max_withdrawals_per_payload=16,
    ),
    "minimal": Preset(
        name="minimal",
        slots_per_epoch=8,
        max_committees_per_slot=4,
        target_committee_size=4,
        shuffle_round_count=10,
        slots_per_historical_root=64,
        epochs_per_historical_vector=64,
        epochs_per_slashings_vector=64,
        sync_committee_size=32,
        epochs_per_sync_committee_period=8,
        max_withdrawals_per_payload=4,
    ),
}
