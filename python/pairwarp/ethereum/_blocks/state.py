"""Reads from a BeaconState in SSZ the little that signatures depend on."""

import struct
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..._columns import ByteArray
from ..._formats.fields import FieldError
from .._forks import Fork
from .._networks import NETWORKS
from .chain import Chain
from .presets import Preset
from .ssz_types import Layout, malformed, whole_items

_START = struct.Struct("<8x32sQ4x4sQ")  # genesis_validators_root, slot, and the current fork
_LEAST_PAYLOAD_HEADER = 536  # bytes
_VALIDATOR = np.dtype(
    [
        ("pubkey", np.uint8, 48),
        ("withdrawal_credentials", np.uint8, 32),
        ("effective_balance", "<u8"),
        ("slashed", np.uint8),
        ("activation_eligibility_epoch", "<u8"),
        ("activation_epoch", "<u8"),
        ("exit_epoch", "<u8"),
        ("withdrawable_epoch", "<u8"),
    ]
)


@dataclass(frozen=True, eq=False)
class State:
    """Its arrays are copies, so that the SSZ need not be kept.

    Attributes:
        sync_committees: the indices of the members, by period.
    """

    slot: int
    genesis_validators_root: bytes
    block_roots: ByteArray
    randao_mixes: ByteArray
    pubkeys: ByteArray
    effective_balances: NDArray[np.uint64]
    activation_epochs: NDArray[np.uint64]
    exit_epochs: NDArray[np.uint64]
    sync_committees: dict[int, NDArray[np.int32]]

    def has_ancestor(self, slot: int, root: bytes) -> bool:
        """Whether the state lists this block among its recent ones."""
        kept = len(self.block_roots)
        return slot < self.slot <= slot + kept and self.block_roots[slot % kept].tobytes() == root

    def slots_with_blocks(self) -> list[int]:
        """An empty slot repeats the root before it, so the oldest root tells nothing of its own."""
        kept = len(self.block_roots)
        oldest = max(self.slot - kept, 0)
        roots = np.roll(self.block_roots, -(oldest % kept), axis=0)[: self.slot - oldest]
        changes = np.flatnonzero((roots[1:] != roots[:-1]).any(axis=1))
        return [oldest + 1 + change for change in changes.tolist()]


def read_state(chain: Chain, data: memoryview) -> State:
    """A state that is malformed, or of another network, is a ValueError."""
    if len(data) < _START.size:
        raise ValueError(f"the state is cut short, at {len(data)} bytes")
    if data[4:8] != bytes(4):  # the high half of genesis_time
        raise ValueError("the state is not in plain SSZ: is it compressed, or JSON?")
    root, slot, version, fork_epoch = _START.unpack_from(data)
    if chain.genesis_validators_root not in (None, root):
        names = (other.name for other in NETWORKS if other.genesis_validators_root == root)
        owner = next(names, f"a network whose genesis validators root is 0x{root.hex()}")
        raise ValueError(f"the state is not of {chain.name}, but of {owner}")
    fork = chain.fork_of(slot)
    if (version, fork_epoch) != (scheduled := chain.schedule.activations[fork]):
        raise ValueError(
            f"the state is not of {chain.name}: at slot {slot} it has fork 0x{version.hex()} from "
            f"epoch {fork_epoch}, not 0x{scheduled.version.hex()} from epoch {scheduled.epoch}"
        )

    try:
        fields = Layout(_sizes(fork, chain.preset)).split(data)
        _check_lists(fields)
    except FieldError as error:
        kind = f"{fork.label} in the {chain.preset.name} preset"
        raise ValueError(f"this is no whole state of {kind}{error}") from None
    validators = np.frombuffer(fields["validators"], _VALIDATOR)
    pubkeys, period = validators["pubkey"].copy(), chain.period_of(slot)
    committees = {period: "current_sync_committee", period + 1: "next_sync_committee"}
    return State(
        slot,
        root,
        _rows(fields["block_roots"], 32).copy(),
        _rows(fields["randao_mixes"], 32).copy(),
        pubkeys,
        validators["effective_balance"].copy(),
        validators["activation_epoch"].copy(),
        validators["exit_epoch"].copy(),
        {
            # The last key is the sum of the others.
            period: _indices_of(_rows(fields[name], 48)[:-1], pubkeys)
            for period, name in committees.items()
            if name in fields
        },
    )


def _sizes(fork: Fork, preset: Preset) -> dict[str, int | None]:
    """Of the state's fields, in bytes; None for one that varies."""
    attendance = "attestations" if fork == Fork.PHASE0 else "participation"
    sizes = {
        "genesis_time": 8,
        "genesis_validators_root": 32,
        "slot": 8,
        "fork": 16,
        "latest_block_header": 112,
        "block_roots": 32 * preset.slots_per_historical_root,
        "state_roots": 32 * preset.slots_per_historical_root,
        "historical_roots": None,
        "eth1_data": 72,
        "eth1_data_votes": None,
        "eth1_deposit_index": 8,
        "validators": None,
        "balances": None,
        "randao_mixes": 32 * preset.epochs_per_historical_vector,
        "slashings": 8 * preset.epochs_per_slashings_vector,
        f"previous_epoch_{attendance}": None,
        f"current_epoch_{attendance}": None,
        "justification_bits": 1,
        "previous_justified_checkpoint": 40,
        "current_justified_checkpoint": 40,
        "finalized_checkpoint": 40,
    }
    if fork >= Fork.ALTAIR:
        sizes["inactivity_scores"] = None
        sizes["current_sync_committee"] = 48 * (preset.sync_committee_size + 1)
        sizes["next_sync_committee"] = 48 * (preset.sync_committee_size + 1)
    if fork >= Fork.BELLATRIX:
        sizes["latest_execution_payload_header"] = None
    if fork >= Fork.CAPELLA:
        sizes["next_withdrawal_index"] = 8
        sizes["next_withdrawal_validator_index"] = 8
        sizes["historical_summaries"] = None
    if fork >= Fork.ELECTRA:
        sizes["deposit_requests_start_index"] = 8
        sizes["deposit_balance_to_consume"] = 8
        sizes["exit_balance_to_consume"] = 8
        sizes["earliest_exit_epoch"] = 8
        sizes["consolidation_balance_to_consume"] = 8
        sizes["earliest_consolidation_epoch"] = 8
        sizes["pending_deposits"] = None
        sizes["pending_partial_withdrawals"] = None
        sizes["pending_consolidations"] = None
    if fork >= Fork.FULU:
        sizes["proposer_lookahead"] = 8 * 2 * preset.slots_per_epoch
    return sizes


def _check_lists(fields: dict[str, memoryview]) -> None:
    """The registry, and the fields that a state may end in, where no offset would show a cut."""
    count = whole_items(fields["validators"], _VALIDATOR.itemsize)
    for name in "balances", "inactivity_scores":
        if name in fields and len(fields[name]) != 8 * count:
            raise malformed(f"{len(fields[name]):,} bytes of {name}, for {count:,} validators")
    for name, size in ("historical_summaries", 64), ("pending_consolidations", 16):
        if name in fields:
            whole_items(fields[name], size)
    header = fields.get("latest_execution_payload_header")
    if header is not None and len(header) < _LEAST_PAYLOAD_HEADER:
        raise malformed(f"cut short: {len(header)} bytes of latest_execution_payload_header")


def _rows(data: memoryview, width: int) -> ByteArray:
    return np.frombuffer(data, np.uint8).reshape(-1, width)


def _indices_of(members: ByteArray, pubkeys: ByteArray) -> NDArray[np.int32]:
    def tails(keys: ByteArray) -> NDArray[Any]:
        return keys.view(np.uint32)[:, -1]

    likely = np.flatnonzero(np.isin(tails(pubkeys), tails(members)))
    index_of = {pubkeys[i].tobytes(): i for i in likely.tolist()}
    try:
        return np.array([index_of[member.tobytes()] for member in members], np.int32)
    except KeyError:
        raise ValueError("the state's sync committee has a key that is no validator's") from None
