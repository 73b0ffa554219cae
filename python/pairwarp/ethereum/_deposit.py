"""Reads a record of a deposit_data file, as the deposit tools write it."""

from typing import NamedTuple

from .._formats.fields import Fields
from .._records import Row, agreed, if_readable
from ._domains import DomainType, compute_domain
from ._networks import NETWORKS, Network, named, with_version
from ._ssz import node, pubkey_root, signature_root

_NO_NAME = ("", "unknown")  # what a tool writes for a network that is newer than itself


class Deposit(NamedTuple):
    """A whole record.

    Attributes:
        wrong_root: the first field that states a root which is not this deposit's.
        other_network: the first field that names another network than the caller's, and that name.
    """

    pubkey: bytes
    credentials: bytes
    amount: int
    signature: bytes
    message_root: bytes
    wrong_root: str | None
    other_network: tuple[str, str] | None


def deposit_domain(network: Network) -> bytes:
    return compute_domain(DomainType.DEPOSIT, network.genesis_fork_version)


def read_deposit(network: Network, fields: Fields, row: Row) -> Deposit:
    """The two roots are those of DepositMessage and DepositData."""
    row.pubkey = pubkey = fields.octets("pubkey", 48)
    credentials = fields.octets("withdrawal_credentials", 32)
    names = [name for name in ("amount", "value") if name in fields] or ["amount"]
    amount = agreed({name: fields.uint64(name) for name in names})

    owner, gwei = node(pubkey_root(pubkey), credentials), amount.to_bytes(8, "little")
    message_root = node(owner, node(gwei, b""))
    row.message = node(message_root, deposit_domain(network))
    row.signature = signature = fields.octets("signature", 96)
    data_root = node(owner, node(gwei, signature_root(signature)))

    wrong_root = _wrong_root(fields, message_root, data_root)
    other = _other_network(fields, network)
    return Deposit(pubkey, credentials, amount, signature, message_root, wrong_root, other)


def _wrong_root(fields: Fields, message_root: bytes, data_root: bytes) -> str | None:
    roots = {"deposit_message_root": message_root, "deposit_data_root": data_root}
    if "signed_deposit_data_root" in fields:  # The first deposit CLI named the two roots so.
        roots |= {"deposit_data_root": message_root, "signed_deposit_data_root": data_root}
    wrong = [
        name for name, root in roots.items() if name in fields and fields.octets(name, 32) != root
    ]
    return wrong[0] if wrong else None


def _other_network(fields: Fields, network: Network) -> tuple[str, str] | None:
    version = if_readable(fields.octets, "fork_version")
    if version and len(version) == 4 and version != network.genesis_fork_version:
        return "fork_version", with_version(version).name
    for field in "network_name", "eth2_network_name":
        name = if_readable(fields.text, field)
        if name is None or name in _NO_NAME or (stated := named(name)) == network:
            continue
        if stated:
            return field, stated.name
        if network in NETWORKS:  # One that we know only by its version may have any other name.
            return field, ascii(name[:40])
    return None
