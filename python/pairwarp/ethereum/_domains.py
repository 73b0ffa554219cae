"""The domains that keep one kind of message, and one network, from passing for another."""

import enum
import functools

from ._ssz import node


class DomainType(bytes, enum.Enum):
    BEACON_PROPOSER = bytes.fromhex("00000000")
    BEACON_ATTESTER = bytes.fromhex("01000000")
    RANDAO = bytes.fromhex("02000000")
    DEPOSIT = bytes.fromhex("03000000")
    VOLUNTARY_EXIT = bytes.fromhex("04000000")
    SYNC_COMMITTEE = bytes.fromhex("07000000")
    BLS_TO_EXECUTION_CHANGE = bytes.fromhex("0a000000")
    APPLICATION_BUILDER = bytes.fromhex("00000001")


@functools.lru_cache
def compute_domain(
    kind: DomainType, fork_version: bytes, genesis_validators_root: bytes = bytes(32)
) -> bytes:
    """The root is zero for messages that may precede genesis."""
    return kind + node(fork_version, genesis_validators_root)[:28]
