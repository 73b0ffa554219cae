"""A made-up chain in the minimal preset, by the specification's own steps, one index at a time.

remerkleable gives its SSZ and its roots, and arkworks its signatures. Validator i has the secret
i + 1, and each fork lasts for 16 epochs, which are two eras.
"""

import struct
from functools import cache
from hashlib import sha256
from itertools import count
from random import Random

from . import needs
from .beacon_types import (
    ALTAIR,
    CAPELLA,
    DENEB,
    ELECTRA,
    FORKS,
    FULU,
    Validator,
    arbitrary,
    signed_block_type,
    state_type,
)
from .chains import VALIDATORS, container_root

snappy = needs("cramjam").snappy
needs("yaml")

COUNT = 100
GENESIS_ROOT = bytes(range(32))
FORK_EPOCHS = 16
NEVER = 2**64 - 1
VERSIONS = [bytes([fork, 0, 0, 7]) for fork in range(len(FORKS))]
CONFIG = "PRESET_BASE: minimal\nGENESIS_FORK_VERSION: 0x00000007\n" + "".join(
    f"{name.upper()}_FORK_VERSION: 0x{VERSIONS[fork].hex()}\n"
    f"{name.upper()}_FORK_EPOCH: {FORK_EPOCHS * fork}\n"
    for fork, name in enumerate(FORKS)
    if fork
)


def first_slot(fork):
    return 8 * FORK_EPOCHS * fork


def fork_of(slot):
    return min(slot // 8 // FORK_EPOCHS, FULU)


def lifetime(index):
    """Some validator joins or leaves in most epochs, and at least 64 are always active."""
    return (
        (index * 7 % 120, NEVER) if index % 7 == 0 else (0, index + 9 if index % 7 == 1 else NEVER)
    )


def balance(index):
    return [32, 16, 2048][index % 3] * 10**9


def mix(epoch):
    return sha256(b"%d" % max(epoch, 0)).digest()


def shuffled_index(index, size, seed, rounds=10):
    for number in range(rounds):
        prefix = seed + bytes([number])
        flip = (int.from_bytes(sha256(prefix).digest()[:8], "little") - index) % size
        position = max(index, flip)
        source = sha256(prefix + struct.pack("<I", position // 256)).digest()
        if source[position % 256 // 8] >> position % 8 & 1:
            index = flip
    return index


def _draw(epoch, domain_type):
    """The epoch's seed, and its active validators in shuffled order."""
    active = [i for i in range(COUNT) if lifetime(i)[0] <= epoch < lifetime(i)[1]]
    seed = sha256(struct.pack("<IQ", domain_type, epoch) + mix(epoch - 2)).digest()
    return seed, [active[shuffled_index(i, len(active), seed)] for i in range(len(active))]


@cache
def committees(slot):
    _, order = _draw(slot // 8, 1)
    per_slot = max(1, min(4, len(order) // 8 // 4))
    bounds = [len(order) * i // (8 * per_slot) for i in range(8 * per_slot + 1)]
    return [order[bounds[i] : bounds[i + 1]] for i in range(8 * per_slot)][slot % 8 * per_slot :][
        :per_slot
    ]


@cache
def sync_committee(period):
    epoch = max(8 * (period - 1), FORK_EPOCHS * ALTAIR + 1)
    width, most = (2, 2048) if fork_of(8 * epoch - 1) >= ELECTRA else (1, 32)
    (seed, order), members = _draw(epoch, 7), []
    for i in count():
        source = sha256(seed + struct.pack("<Q", i * width // 32)).digest()
        value = int.from_bytes(source[i * width % 32 :][:width], "little")
        if balance(order[i % len(order)]) * (256**width - 1) >= most * 10**9 * value:
            members.append(order[i % len(order)])
        if len(members) == 32:
            return members


@cache
def pubkey(index):
    return VALIDATORS.key(index + 1)


@cache
def _validators(size):
    return [
        Validator(
            pubkey=pubkey(i),
            effective_balance=balance(i),
            activation_epoch=lifetime(i)[0],
            exit_epoch=lifetime(i)[1],
        )
        for i in range(size)
    ]


def state(slot, *, ancestors=(), size=COUNT):
    fork, epoch = fork_of(slot), slot // 8
    value = state_type(fork)(
        genesis_time=1_700_000_000,
        genesis_validators_root=GENESIS_ROOT,
        slot=slot,
        validators=_validators(size),
        balances=[0] * size,
    )
    value.fork.current_version, value.fork.epoch = VERSIONS[fork], FORK_EPOCHS * fork
    for past in range(epoch - 63, epoch):
        value.randao_mixes[past % 64] = mix(past)
    for ancestor in ancestors:
        root = ancestor.message.hash_tree_root()
        for later in range(ancestor.message.slot, slot):  # An empty slot repeats the last root.
            value.block_roots[later % 64] = root
    if fork >= ALTAIR:
        value.inactivity_scores = [0] * size
        value.current_sync_committee.pubkeys = list(map(pubkey, sync_committee(epoch // 8)))
        value.next_sync_committee.pubkeys = list(map(pubkey, sync_committee(epoch // 8 + 1)))
    return value


def sign(indices, root, domain_type, fork):
    domain = struct.pack("<I", domain_type) + container_root(VERSIONS[fork], GENESIS_ROOT)[:28]
    return VALIDATORS.sign((sum(index + 1 for index in indices), container_root(root, domain)))


def proposed(signed):
    """The same block, with the proposer's signature of what it now holds."""
    message = signed.message
    signed.signature = sign(
        [message.proposer_index], message.hash_tree_root(), 0, fork_of(message.slot)
    )
    return signed


def block(slot):
    """It has one of every operation. Its attestation is of the slot before."""
    return _block(slot).copy()


@cache
def _block(slot):
    fork = fork_of(slot)
    signed = arbitrary(signed_block_type(fork), Random(slot))
    signed.message.slot, signed.message.proposer_index = slot, slot % COUNT
    body = signed.message.body

    def version(epoch):
        return fork - 1 if epoch < FORK_EPOCHS * fork else fork

    body.randao_reveal = sign([slot % COUNT], struct.pack("<Q", slot // 8), 2, fork)

    vote, seats = body.attestations[0], committees(slot - 1)
    vote.data.slot, vote.data.target.epoch = slot - 1, (slot - 1) // 8
    vote.data.index, members = len(seats) - 1, seats[-1]
    if fork >= ELECTRA:
        vote.data.index, members = 0, seats[0] + seats[-1]
        vote.committee_bits = [i in (0, len(seats) - 1) for i in range(4)]
    vote.aggregation_bits = [i != 1 for i in range(len(members))]
    voters = members[:1] + members[2:]
    vote.signature = sign(voters, vote.data.hash_tree_root(), 1, version(vote.data.target.epoch))

    if fork >= ALTAIR:
        aggregate, voters = body.sync_aggregate, sync_committee(slot // 64)[::3]
        aggregate.sync_committee_bits = [i % 3 == 0 for i in range(32)]
        aggregate.sync_committee_signature = sign(
            voters, signed.message.parent_root, 7, version((slot - 1) // 8)
        )

    leaving = body.voluntary_exits[0]
    leaving.message.epoch, leaving.message.validator_index = slot // 8 if slot % 2 else 0, 5
    exit_fork = CAPELLA if fork >= DENEB else version(leaving.message.epoch)
    leaving.signature = sign([5], leaving.message.hash_tree_root(), 4, exit_fork)

    if fork >= CAPELLA:
        change = body.bls_to_execution_changes[0]
        change.message.from_bls_pubkey = pubkey(1000)
        change.signature = sign([1000], change.message.hash_tree_root(), 10, 0)

    # One half of each slashing is from long before this fork, and one from after it.
    for half, epoch in (1, 0), (2, 1000):
        header = getattr(body.proposer_slashings[0], f"signed_header_{half}")
        header.message.slot, header.message.proposer_index = 8 * epoch, 6
        header.signature = sign([6], header.message.hash_tree_root(), 0, version(epoch))
        vote = getattr(body.attester_slashings[0], f"attestation_{half}")
        vote.attesting_indices, vote.data.target.epoch = [2, 3, 5, 8, 13], epoch
        vote.signature = sign([2, 3, 5, 8, 13], vote.data.hash_tree_root(), 1, version(epoch))
    return proposed(signed)


def kinds(fork):
    """Of the rows of `block`."""
    sync, change = ["sync"] * (fork >= ALTAIR), ["bls_change"] * (fork >= CAPELLA)
    slashings = ["proposer_slashing"] * 2 + ["attester_slashing"] * 2
    return ["proposer", "randao", "attestation", *sync, "exit", *change, *slashings]


def entry(kind, data=b""):
    return kind + struct.pack("<IH", len(data), 0) + bytes(data)


def era(blocks, last_state, *, like_nimbus=False):
    data, positions = entry(b"e2"), [None] * 64
    for signed in blocks:
        positions[signed.message.slot % 64] = len(data) + 8 * like_nimbus
        data += entry(b"\1\0", snappy.compress(signed.encode_bytes()))
    state_position = len(data)
    data += entry(b"\2\0", snappy.compress(last_state.encode_bytes())) + entry(b"??", b"skipped")
    if last_state.slot > 0:
        empty = 0 if like_nimbus else len(data)
        offsets = [(position or empty) - len(data) for position in positions]
        data += entry(b"i2", struct.pack("<66q", last_state.slot - 64, *offsets, 64))
    return data + entry(b"i2", struct.pack("<3q", last_state.slot, state_position - len(data), 1))
