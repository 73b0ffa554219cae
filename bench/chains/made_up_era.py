"""Writes era files of a made-up chain in the mainnet preset. Validator i has the secret i + 1."""

import importlib
import struct
from pathlib import Path
from typing import Any, NamedTuple

import cramjam
import numpy as np
from pairwarp._formats.era import MARK
from pairwarp.ethereum._blocks import ssz_types as ssz
from pairwarp.ethereum._blocks.block import Block
from pairwarp.ethereum._blocks.chain import Chain
from pairwarp.ethereum._blocks.committees import Committees
from pairwarp.ethereum._blocks.containers import block_types
from pairwarp.ethereum._blocks.presets import PRESETS
from pairwarp.ethereum._blocks.signatures import Claim, signatures_in
from pairwarp.ethereum._blocks.state import _VALIDATOR, _sizes, read_state
from pairwarp.ethereum._forks import FAR_FUTURE_EPOCH, Activation, Fork, Schedule

BLOCKS = 32  # in each file, with the attestations of one epoch
TRANSACTIONS, TRANSACTION_BYTES = 200, 600

_FORKS = [Activation(bytes([fork, 0, 0, 9]), 10 * (fork > Fork.DENEB)) for fork in Fork]
CHAIN = Chain("made up", Schedule("mainnet", tuple(_FORKS)), PRESETS["mainnet"], None)
_STATE_SLOT = 16 * 32


class Shape(NamedTuple):
    name: str
    epoch: int
    attestations: int


SHAPES = [
    Shape("Deneb, 128 attestations", 5, 128),
    Shape("Fulu, 8 attestations of a whole slot", 12, 8),
    Shape("Fulu, 1 attestation of a whole slot", 12, 1),
]


def write_eras(folder: Path, validators: int) -> None:
    """One for each shape, under its name."""
    state = _state(validators)
    committees = Committees(CHAIN, read_state(CHAIN, memoryview(state)))
    state_entry = _entry(b"\2\0", bytes(cramjam.snappy.compress(state)))
    for shape in SHAPES:
        data, positions = MARK, []
        for slot in range(32 * shape.epoch + 1, 32 * shape.epoch + 1 + BLOCKS):
            positions.append(len(data))
            data += _entry(b"\1\0", bytes(cramjam.snappy.compress(_block(committees, slot, shape))))
        state_position, data = len(data), data + state_entry
        for listed in positions, [state_position]:
            index = [0, *(position - len(data) for position in listed), len(listed)]
            data += _entry(b"i2", np.array(index, "<i8").tobytes())
        (folder / shape.name).write_bytes(data)


def _entry(kind: bytes, data: bytes) -> bytes:
    return struct.pack("<2sIH", kind, len(data), 0) + data


def _state(count: int) -> bytes:
    generator = importlib.import_module("blspy").G1Element.generator()
    point, pubkeys = generator, bytearray()
    for _ in range(count):
        pubkeys += bytes(point)
        point = point + generator
    validators = np.zeros(count, _VALIDATOR)
    validators["pubkey"] = np.frombuffer(pubkeys, np.uint8).reshape(count, 48)
    validators["exit_epoch"] = FAR_FUTURE_EPOCH
    sizes = _sizes(Fork.FULU, CHAIN.preset)
    fields = {name: bytes(size or 0) for name, size in sizes.items()} | {
        "slot": struct.pack("<Q", _STATE_SLOT),
        "fork": struct.pack("<4x4sQ", *_FORKS[Fork.FULU]),
        "validators": validators.tobytes(),
        "balances": bytes(8 * count),
        "inactivity_scores": bytes(8 * count),
        "latest_execution_payload_header": bytes(584),
        "current_sync_committee": bytes(pubkeys[: 48 * 513]),
        "next_sync_committee": bytes(pubkeys[: 48 * 513]),
    }
    return _joined([(sizes[name], data) for name, data in fields.items()])


def _block(committees: Committees, slot: int, shape: Shape) -> bytes:
    fork, random = CHAIN.fork_of(slot), np.random.default_rng(slot)
    types = block_types(fork, CHAIN.preset)
    message = _blank(types.block) | {"slot": slot}
    body = message["body"]
    body["sync_aggregate"]["sync_committee_bits"] = b"\xff" * 64
    payload = body["execution_payload"]
    payload["transactions"] = [random.bytes(TRANSACTION_BYTES) for _ in range(TRANSACTIONS)]
    for i in range(shape.attestations):
        indices = range(64) if fork >= Fork.ELECTRA else [i % 64]
        members = sum(len(committees.of_slot(slot - 1, index)) for index in indices)
        bits = np.append(random.random(members) < 0.98, True)
        checkpoint = {"epoch": shape.epoch, "root": random.bytes(32)}
        data = {"slot": slot - 1, "index": indices[0], "beacon_block_root": random.bytes(32)}
        body["attestations"].append(
            {
                "aggregation_bits": np.packbits(bits, bitorder="little").tobytes(),
                "data": data | {"source": checkpoint, "target": checkpoint},
                "signature": bytes(96),
                "committee_bits": b"\xff" * 8,
            }
        )

    def claims() -> list[Any]:
        return [row.claim for row in signatures_in(CHAIN, committees, Block(fork, message, b""))]

    randao, *votes, sync = map(_signature, claims()[1:])
    body["randao_reveal"], body["sync_aggregate"]["sync_committee_signature"] = randao, sync
    for attestation, signature in zip(body["attestations"], votes, strict=True):
        attestation["signature"] = signature
    return _encoded(types.signed_block, {"message": message, "signature": _signature(claims()[0])})


def _signature(claim: Claim) -> bytes:
    blspy = importlib.import_module("blspy")
    secret = int(np.asarray(claim.signers).sum(dtype=np.int64)) + len(claim.signers)
    key = blspy.PrivateKey.from_bytes(secret.to_bytes(32, "big"))
    return bytes(blspy.PopSchemeMPL.sign(key, claim.signing_root))


def _blank(kind: ssz.Type) -> Any:
    if isinstance(kind, ssz.Container):
        return {name: _blank(field) for name, field in kind.fields.items()}
    return kind.decode(memoryview(bytes(kind.size or 0)))


def _encoded(kind: ssz.Type, value: Any) -> bytes:
    if isinstance(kind, ssz.Container):
        return _joined([(f.size, _encoded(f, value[name])) for name, f in kind.fields.items()])
    if isinstance(kind, ssz.List):
        return _joined([(kind.item.size, _encoded(kind.item, item)) for item in value])
    return bytes(value.to_bytes(kind.size, "little") if isinstance(kind, ssz.Uint) else value)


def _joined(parts: list[tuple[int | None, bytes]]) -> bytes:
    """From each part's size, which is None if that varies, and its bytes."""
    offset, fixed = sum(size or 4 for size, _ in parts), []
    for size, data in parts:
        fixed.append(data if size else struct.pack("<I", offset))
        offset += 0 if size else len(data)
    return b"".join(fixed + [data for size, data in parts if not size])
