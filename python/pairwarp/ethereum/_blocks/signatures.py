"""Lists the signatures in a block: who made each, and on what."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..._formats.fields import FieldError
from ..._result import Finding, Status
from .._domains import DomainType, compute_domain
from .._forks import Fork
from .._ssz import node
from .block import Block
from .chain import Chain
from .committees import Committees
from .containers import (
    ATTESTATION_DATA,
    BLOCK_HEADER,
    BLS_CHANGE,
    ROOT,
    UINT64,
    VOLUNTARY_EXIT,
    block_types,
)
from .ssz_types import Bitlist, Bitvector, inside

SIGNATURE_AT_INFINITY = b"\xc0" + bytes(95)

_Fields: TypeAlias = dict[str, Any]


class Claim(NamedTuple):
    """What the verifier is to check.

    Attributes:
        signers: indices in the registry, or one key that is not in it.
        doubt: if the signers are an estimate, the verdict in place of MISMATCH.
    """

    signers: NDArray[np.int32] | bytes
    signing_root: bytes
    signature: bytes
    doubt: Finding | None = None


class Signature(NamedTuple):
    """A row. `path` leads to it in its block, and a Finding's reason goes on from there."""

    kind: str
    path: str
    claim: Claim | Finding


def signatures_in(chain: Chain, committees: Committees, block: Block) -> list[Signature]:
    signatures = []
    for kind, path, read in _Reader(chain, committees, block).parts():
        try:
            signatures.append(Signature(kind, path, read()))
        except FieldError as error:
            signatures.append(Signature(kind, path, error.finding))
    return signatures


class _Reader:
    """A method for each kind of signature, after the specification's process_* for it."""

    def __init__(self, chain: Chain, committees: Committees, block: Block) -> None:
        self._chain, self._committees, self._state = chain, committees, committees.state
        self._fork, self._message, self._signature = block
        self._types = block_types(block.fork, chain.preset)
        self._slot: int = block.message["slot"]

    def parts(self) -> Iterator[tuple[str, str, Callable[[], Claim | Finding]]]:
        if self._slot == 0 and self._signature == bytes(96) and self._is_ancestor():
            return  # Nobody signs the genesis block.
        body = self._message["body"]
        yield "proposer", "block", self._proposer
        yield "randao", "randao_reveal", self._randao
        for i, attestation in enumerate(body["attestations"]):
            yield "attestation", f"attestations[{i}]", partial(self._attestation, attestation)
        if self._fork >= Fork.ALTAIR:
            yield "sync", "sync_aggregate", partial(self._sync, body["sync_aggregate"])
        for i, signed in enumerate(body["voluntary_exits"]):
            yield "exit", f"voluntary_exits[{i}]", partial(self._exit, signed)
        for i, signed in enumerate(body.get("bls_to_execution_changes", ())):
            yield "bls_change", f"bls_to_execution_changes[{i}]", partial(self._bls_change, signed)
        for kind, read in ("proposer_slashing", self._header), ("attester_slashing", self._indexed):
            for i, slashing in enumerate(body[f"{kind}s"]):
                for name, half in slashing.items():
                    yield kind, f"{kind}s[{i}].{name}", partial(read, half)

    @cached_property
    def _block_root(self) -> bytes:
        return self._types.block.root(self._message)

    def _is_ancestor(self) -> bool:
        try:
            return self._state.has_ancestor(self._slot, self._block_root)
        except FieldError:
            return False

    def _proposer(self) -> Claim:
        domain = self._domain(DomainType.BEACON_PROPOSER, self._chain.epoch_of(self._slot))
        signers = self._validators([self._message["proposer_index"]])
        return Claim(signers, node(self._block_root, domain), self._signature)

    def _randao(self) -> Claim:
        epoch = self._chain.epoch_of(self._slot)
        root = node(UINT64.root(epoch), self._domain(DomainType.RANDAO, epoch))
        signers = self._validators([self._message["proposer_index"]])
        return Claim(signers, root, self._message["body"]["randao_reveal"])

    def _attestation(self, attestation: _Fields) -> Claim:
        slot, indices = attestation["data"]["slot"], [attestation["data"]["index"]]
        self._committees.require_epoch(epoch := self._chain.epoch_of(slot))
        # No chain takes any other, and each further epoch would cost a shuffle.
        if self._chain.epoch_of(self._slot) - epoch not in (0, 1):
            reason = f": its slot, {slot}, is not in the block's epoch or the one before"
            raise FieldError(Status.INCONSISTENT, reason)
        if self._fork >= Fork.ELECTRA:
            indices = np.flatnonzero(self._bits(attestation, "committee_bits")).tolist()
        if not indices:
            raise FieldError(Status.EMPTY, ".committee_bits: none is set")

        members = np.concatenate([self._committees.of_slot(slot, index) for index in indices])
        bits = self._bits(attestation, "aggregation_bits")
        if len(bits) != len(members):
            reason = f".aggregation_bits: {len(bits):,} bits, for {len(members):,} validators"
            raise FieldError(Status.BAD_LENGTH, reason)
        return self._vote(members[bits], attestation)

    def _indexed(self, attestation: _Fields) -> Claim:
        signers = self._validators(attestation["attesting_indices"])
        if (np.diff(signers) <= 0).any():
            raise FieldError(Status.BAD_ENCODING, ".attesting_indices: not strictly ascending")
        return self._vote(signers, attestation)

    def _vote(self, signers: NDArray[np.int32], attestation: _Fields) -> Claim:
        data = attestation["data"]
        domain = self._domain(DomainType.BEACON_ATTESTER, data["target"]["epoch"])
        root = inside(".data", ATTESTATION_DATA.root, data)
        return Claim(signers, node(root, domain), attestation["signature"])

    def _sync(self, aggregate: _Fields) -> Claim | Finding:
        bits = self._bits(aggregate, "sync_committee_bits")
        signature = aggregate["sync_committee_signature"]
        if not bits.any() and signature == SIGNATURE_AT_INFINITY:
            return Finding(Status.VALID, ": nobody signed")
        # Whatever slots were missed, the root that the chain has for the last one is the parent's.
        domain = self._domain(
            DomainType.SYNC_COMMITTEE, self._chain.epoch_of(max(self._slot - 1, 0))
        )
        parent = inside(" signs parent_root", ROOT.root, self._message["parent_root"])
        root, period = node(parent, domain), self._chain.period_of(self._slot)
        if (members := self._committees.sync_committees.get(period)) is not None:
            return Claim(members[bits], root, signature)

        # An era's state has just dropped the committee of its blocks. A block that the state lists
        # as its own ancestor was checked against the true committee, so there an estimate cannot
        # let a forgery pass. It can only be wrong, and then nothing is known.
        unknown = Finding(
            Status.UNKNOWN_KEY,
            f": the state of slot {self._state.slot} lacks the sync committee of period {period}; "
            "one from that period or the one before has it",
        )
        if self._is_ancestor():
            members = self._committees.estimated_sync_committee(period)
        return unknown if members is None else Claim(members[bits], root, signature, unknown)

    def _exit(self, signed: _Fields) -> Claim:
        message = signed["message"]
        if self._fork >= Fork.DENEB:  # EIP-7044
            domain = self._fixed_domain(DomainType.VOLUNTARY_EXIT, Fork.CAPELLA)
        else:
            domain = self._domain(DomainType.VOLUNTARY_EXIT, message["epoch"])
        signers = self._validators([message["validator_index"]])
        return Claim(signers, node(VOLUNTARY_EXIT.root(message), domain), signed["signature"])

    def _bls_change(self, signed: _Fields) -> Claim:
        message = signed["message"]
        domain = self._fixed_domain(DomainType.BLS_TO_EXECUTION_CHANGE, Fork.PHASE0)
        root = inside(".message", BLS_CHANGE.root, message)
        return Claim(message["from_bls_pubkey"], node(root, domain), signed["signature"])

    def _header(self, signed: _Fields) -> Claim:
        header = signed["message"]
        domain = self._domain(DomainType.BEACON_PROPOSER, self._chain.epoch_of(header["slot"]))
        root = inside(".message", BLOCK_HEADER.root, header)
        return Claim(
            self._validators([header["proposer_index"]]), node(root, domain), signed["signature"]
        )

    def _bits(self, fields: _Fields, name: str) -> NDArray[np.bool_]:
        kind: Bitlist | Bitvector = getattr(self._types, name)
        return inside(f".{name}", kind.bits, fields[name])

    def _validators(self, indices: list[int]) -> NDArray[np.int32]:
        if indices and max(indices) >= len(self._state.pubkeys):
            reason = f": the state of slot {self._state.slot} has no validator {max(indices)}"
            raise FieldError(Status.UNKNOWN_KEY, reason)
        return np.array(indices, np.int32)

    def _domain(self, kind: DomainType, epoch: int) -> bytes:
        """get_domain, in the state that this block is applied to."""
        version = self._chain.schedule.version(self._fork, epoch)
        return compute_domain(kind, version, self._state.genesis_validators_root)

    def _fixed_domain(self, kind: DomainType, fork: Fork) -> bytes:
        version = self._chain.schedule.activations[fork].version
        return compute_domain(kind, version, self._state.genesis_validators_root)
