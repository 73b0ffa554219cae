"""Messages that carry their own key: validator registrations, and BLS-to-execution changes."""

import functools
from collections.abc import Callable, Iterable
from typing import NamedTuple

from .._formats.fields import Fields
from .._options import Progress
from .._records import Batch, Row, verified_batches
from .._result import Finding, Result, Status, amended, joined
from .._verifier import Verifier
from ._domains import DomainType, compute_domain
from ._networks import Network
from ._other_networks import OtherNetworks
from ._ssz import node, pubkey_root


class Message(NamedTuple):
    """A whole record. `harm` says why it should not be sent, even if its signature holds."""

    pubkey: bytes
    message_root: bytes
    signature: bytes
    harm: str | None


class MessageKind(NamedTuple):
    """What sets one kind of signed message apart.

    Attributes:
        key: the field of the message that holds the signer's key.
        read: from the message and that key, its hash_tree_root and its harm.
        domain: None for a network of which too little is known.
    """

    key: str
    read: Callable[[Fields, bytes], tuple[bytes, str | None]]
    domain: Callable[[Network], bytes | None]


def _read_registration(message: Fields, pubkey: bytes) -> tuple[bytes, None]:
    recipient = message.octets("fee_recipient", 20)
    gas_limit = message.uint64("gas_limit").to_bytes(8, "little")
    timestamp = message.uint64("timestamp").to_bytes(8, "little")
    return node(node(recipient, gas_limit), node(timestamp, pubkey_root(pubkey))), None


def _registration_domain(network: Network) -> bytes:
    return compute_domain(DomainType.APPLICATION_BUILDER, network.genesis_fork_version)


def _read_bls_change(message: Fields, pubkey: bytes) -> tuple[bytes, str | None]:
    index = message.uint64("validator_index").to_bytes(8, "little")
    address = message.octets("to_execution_address", 20)
    harm = None if any(address) else "to_execution_address: the funds would go to the zero address"
    return node(node(index, pubkey_root(pubkey)), node(address, b"")), harm


def _bls_change_domain(network: Network) -> bytes | None:
    version, root = network.genesis_fork_version, network.genesis_validators_root
    return root and compute_domain(DomainType.BLS_TO_EXECUTION_CHANGE, version, root)


REGISTRATION = MessageKind("pubkey", _read_registration, _registration_domain)
BLS_CHANGE = MessageKind("from_bls_pubkey", _read_bls_change, _bls_change_domain)


class MessageRun:
    """Judges records of the form {"message": {...}, "signature": ...}, each on its own."""

    def __init__(self, verifier: Verifier, kind: MessageKind, network: Network) -> None:
        domain = kind.domain(network)
        if domain is None:
            raise ValueError(
                f"the genesis validators root of {network.name} is not known: "
                "give genesis_validators_root, or --genesis-validators-root"
            )
        self._verifier = verifier
        self._read = functools.partial(_read_signed, kind, domain)
        self._other_networks = OtherNetworks(verifier, network, kind.domain)

    def verify(self, records: Iterable[object], progress: Progress) -> Result:
        batches = verified_batches(self._verifier, records, self._read, progress)
        return joined([self._judged(batch) for batch in batches])

    def _judged(self, batch: Batch[Message]) -> Result:
        harms = {i: Finding(Status.UNUSABLE, m.harm) for i, m in batch.signed.items() if m.harm}
        causes = self._other_networks.causes(batch.mismatched, batch.progress)
        return amended(batch.result, harms | batch.with_causes(causes))


def _read_signed(kind: MessageKind, domain: bytes, fields: Fields, row: Row) -> Message:
    message = fields.inner("message")
    row.pubkey = pubkey = message.octets(kind.key, 48)
    root, harm = kind.read(message, pubkey)
    row.message = node(root, domain)
    row.signature = signature = fields.octets("signature", 96)
    return Message(pubkey, root, signature, harm)
