"""The committees that one state can speak for."""

from hashlib import sha256

import numpy as np
from numpy.typing import NDArray

from ..._formats.fields import FieldError
from ..._result import Status
from .._domains import DomainType
from .._forks import Fork
from .chain import Chain
from .shuffle import shuffled
from .state import State

_SEED_AGE = 2  # An epoch's seed is the mix of so many epochs before: MIN_SEED_LOOKAHEAD + 1.
_SHUFFLINGS_KEPT = 3  # A block's attestations are of two epochs.
_CANDIDATES_A_SEAT = 256  # of a sync committee. With 32 ETH each, one in 64 is chosen.


class Committees:
    """What the state does not determine is a FieldError, with the status UNKNOWN_KEY.

    Attributes:
        sync_committees: those of this state and of any others that were given, by period.
    """

    def __init__(self, chain: Chain, state: State, *others: State) -> None:
        self.state = state
        self.sync_committees = dict(state.sync_committees)
        for other in others:
            for period, members in other.sync_committees.items():
                if not np.array_equal(self.sync_committees.setdefault(period, members), members):
                    raise ValueError(
                        f"it has another sync committee for period {period} than an earlier state"
                    )
        self._chain, self._preset = chain, chain.preset
        self._shufflings: dict[int, NDArray[np.int32]] = {}
        self._estimates: dict[int, NDArray[np.int32] | None] = {}

    def of_slot(self, slot: int, index: int) -> NDArray[np.int32]:
        """get_beacon_committee."""
        preset, members = self._preset, self._shuffling(self._chain.epoch_of(slot))
        per_slot = len(members) // preset.slots_per_epoch // preset.target_committee_size
        per_slot = max(1, min(preset.max_committees_per_slot, per_slot))
        if index >= per_slot:
            raise FieldError(Status.UNKNOWN_KEY, f": slot {slot} has no committee {index}")
        place = slot % preset.slots_per_epoch * per_slot + index
        total = per_slot * preset.slots_per_epoch
        return members[len(members) * place // total : len(members) * (place + 1) // total]

    def require_epoch(self, epoch: int) -> None:
        if not self._has_seed(epoch):
            raise FieldError(
                Status.UNKNOWN_KEY,
                f": the state of slot {self.state.slot} lacks the committees of epoch {epoch}",
            )

    def estimated_sync_committee(self, period: int) -> NDArray[np.int32] | None:
        """get_next_sync_committee_indices for a past period, as if no balance had changed since."""
        if period not in self._estimates:
            self._estimates[period] = self._sample(period)
        return self._estimates[period]

    def _has_seed(self, epoch: int) -> bool:
        """Whether the epoch's mix is final, and not yet overwritten.

        The registry then tells who was active, since activations and exits are set four epochs
        ahead, and never changed.
        """
        age = self._chain.epoch_of(self.state.slot) - (epoch - _SEED_AGE)
        return 0 < age < len(self.state.randao_mixes)

    def _seed(self, epoch: int, kind: DomainType) -> bytes:
        mixes = self.state.randao_mixes
        mix = mixes[(epoch - _SEED_AGE) % len(mixes)].tobytes()
        return sha256(kind + epoch.to_bytes(8, "little") + mix).digest()

    def _shuffled_active(self, epoch: int, seed: bytes) -> NDArray[np.int32]:
        now = np.uint64(epoch)
        is_active = (self.state.activation_epochs <= now) & (now < self.state.exit_epochs)
        active = np.flatnonzero(is_active).astype(np.int32)
        return shuffled(active, seed, self._preset.shuffle_round_count)

    def _shuffling(self, epoch: int) -> NDArray[np.int32]:
        members = self._shufflings.pop(epoch, None)
        if members is None:
            self.require_epoch(epoch)
            members = self._shuffled_active(epoch, self._seed(epoch, DomainType.BEACON_ATTESTER))
        self._shufflings[epoch] = members
        if len(self._shufflings) > _SHUFFLINGS_KEPT:
            del self._shufflings[next(iter(self._shufflings))]
        return members

    def _sample(self, period: int) -> NDArray[np.int32] | None:
        # A committee is drawn a period ahead, but the first two at once, by upgrade_to_altair.
        schedule, size = self._chain.schedule, self._preset.sync_committee_size
        first = schedule.activations[Fork.ALTAIR].epoch + 1
        epoch = max((period - 1) * self._preset.epochs_per_sync_committee_period, first)
        if not self._has_seed(epoch):
            return None
        is_electra = epoch > first and schedule.fork_at(epoch - 1) >= Fork.ELECTRA
        random_type, most_balance = ("<u2", 2048 * 10**9) if is_electra else ("u1", 32 * 10**9)
        seed = self._seed(epoch, DomainType.SYNC_COMMITTEE)

        active = self._shuffled_active(epoch, seed)
        if len(active) == 0:
            return None
        candidates = np.resize(active, size * _CANDIDATES_A_SEAT)
        hashes = range(len(candidates) * np.dtype(random_type).itemsize // 32)
        source = b"".join([sha256(seed + i.to_bytes(8, "little")).digest() for i in hashes])
        randoms = np.frombuffer(source, random_type)
        weights = self.state.effective_balances[candidates] * np.uint64(np.iinfo(randoms.dtype).max)
        chosen = candidates[weights >= randoms.astype(np.uint64) * np.uint64(most_balance)]
        return chosen[:size] if len(chosen) >= size else None
