"""Reads a SignedBeaconBlock. Its slot and the network's schedule say which fork it is of."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ..._formats.fields import FieldError, as_uint
from .._forks import Fork
from .chain import Chain
from .containers import block_types

_MESSAGE_START = 100  # after its own offset, and the signature
SSZ_START = _MESSAGE_START.to_bytes(4, "little")
"""Every block in SSZ begins so."""


class Block(NamedTuple):
    fork: Fork
    message: dict[str, Any]
    signature: bytes


def read_block(chain: Chain, given: object) -> Block:
    """From SSZ, or from the beacon API's object with or without its envelope; or a ValueError."""
    if isinstance(given, bytes | bytearray | memoryview):
        value: Any = memoryview(given).cast("B")
        slot, stated_fork = _slot_in_ssz(value), None
    elif isinstance(given, Mapping):
        value, stated_fork = _unwrapped(given)
        slot = _slot_in_json(value)
    else:
        raise ValueError(f"a block is SSZ bytes or a JSON object, not {type(given).__name__}")

    fork = chain.fork_of(slot)
    expected = f"slot {slot} of {chain.name} needs a block of {fork.label}"
    if stated_fork is not None and str(stated_fork).lower() != fork.label:
        raise ValueError(f"{expected}, but its version is {ascii(stated_fork)[:40]}")
    kind = block_types(fork, chain.preset).signed_block
    try:
        signed = kind.decode(value) if isinstance(value, memoryview) else kind.from_json(value)
    except FieldError as error:
        raise ValueError(f"{expected}, and this is none: block{error}") from None
    return Block(fork, signed["message"], signed["signature"])


def _unwrapped(given: Mapping[object, object]) -> tuple[object, object]:
    """The block, and the fork that its envelope states."""
    if "data" not in given or "message" in given:
        return given, None
    for name, member in given.items():
        if name != "data" and isinstance(member, Mapping | list):
            raise ValueError(f"{ascii(name)[:40]} lies beside the block, and would not be verified")
    return given["data"], given.get("version")


def _slot_in_ssz(data: memoryview) -> int:
    if len(data) < _MESSAGE_START + 8:
        raise ValueError(f"the block is cut short, at {len(data)} bytes")
    if data[:4] != SSZ_START:
        raise ValueError("this is not a SignedBeaconBlock in SSZ")
    return int.from_bytes(data[_MESSAGE_START : _MESSAGE_START + 8], "little")


def _slot_in_json(value: object) -> int:
    message = value.get("message") if isinstance(value, Mapping) else None
    if not isinstance(message, Mapping) or (slot := as_uint(message.get("slot"), 64)) is None:
        raise ValueError("this is not a SignedBeaconBlock: it has no number at message.slot")
    return slot
