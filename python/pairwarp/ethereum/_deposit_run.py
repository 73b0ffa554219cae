"""Judges deposits that are to be sent to one network, each in the light of those before it."""

import functools
from collections.abc import Iterable, Mapping

from .._options import Progress
from .._records import Batch, verified_batches
from .._result import Finding, Result, Status, amended, joined
from .._verifier import Verifier
from ._deposit import Deposit, deposit_domain, read_deposit
from ._networks import Network
from ._other_networks import OtherNetworks
from ._usability import why_unusable


class DepositRun:
    """Remembers each key's withdrawal credentials from one call of `verify` to the next."""

    def __init__(self, verifier: Verifier, network: Network) -> None:
        self._verifier, self._network = verifier, network
        self._credentials: dict[bytes, bytes] = {}
        self._other_networks = OtherNetworks(verifier, network, deposit_domain)

    def verify(self, records: Iterable[object], progress: Progress) -> Result:
        read = functools.partial(read_deposit, self._network)
        batches = verified_batches(self._verifier, records, read, progress)
        return joined([self._judged(batch) for batch in batches])

    def _judged(self, batch: Batch[Deposit]) -> Result:
        faults = {i: why for i, deposit in batch.signed.items() if (why := self._fault(deposit))}
        causes = self._causes(batch.mismatched, batch.progress)
        return amended(batch.result, faults | batch.with_causes(causes))

    def _fault(self, deposit: Deposit) -> Finding | None:
        """What is wrong with a deposit whose signature holds. No other is held against a key."""
        # The chain keeps the credentials of a key's first deposit, and ignores any later ones.
        first = self._credentials.setdefault(deposit.pubkey, deposit.credentials)
        if deposit.wrong_root:
            reason = f"{deposit.wrong_root}: not the root of this deposit"
        elif deposit.other_network:
            field, name = deposit.other_network
            reason = f"{field}: names {name}, but the deposit is signed for {self._network.name}"
        elif first != deposit.credentials:
            reason = f"withdrawal_credentials: an earlier deposit gives this key 0x{first.hex()}"
        else:
            why = why_unusable(self._network, deposit.credentials, deposit.amount)
            return Finding(Status.UNUSABLE, why) if why else None
        return Finding(Status.INCONSISTENT, reason)

    def _causes(self, deposits: Mapping[int, Deposit], progress: Progress) -> dict[int, str]:
        """Why signatures do not hold, where that can be told."""
        signed_for = self._other_networks.causes(deposits, progress)
        causes = {}
        for i, deposit in deposits.items():
            clues = [signed_for[i]] if i in signed_for else []
            if deposit.wrong_root:
                clues.append(f"its fields do not give its {deposit.wrong_root}")
            if deposit.other_network:
                clues.append(f"the record says that it is for {deposit.other_network[1]}")
            if clues:
                causes[i] = "; ".join(clues)
        return causes
