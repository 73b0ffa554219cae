"""The containers of a beacon block, in each fork and preset."""

import functools
from typing import NamedTuple

from .._forks import Fork
from .presets import Preset
from .ssz_types import Bitlist, Bitvector, ByteList, ByteVector, Container, List, Type, Uint, Vector

_MAX_VALIDATORS_PER_COMMITTEE = 2048

UINT64 = Uint(8)
ROOT, _ADDRESS, _PUBKEY, _SIGNATURE = map(ByteVector, (32, 20, 48, 96))


def _signed(message: Container) -> Container:
    return Container(message=message, signature=_SIGNATURE)


_CHECKPOINT = Container(epoch=UINT64, root=ROOT)
ATTESTATION_DATA = Container(
    slot=UINT64, index=UINT64, beacon_block_root=ROOT, source=_CHECKPOINT, target=_CHECKPOINT
)
BLOCK_HEADER = Container(
    slot=UINT64, proposer_index=UINT64, parent_root=ROOT, state_root=ROOT, body_root=ROOT
)
VOLUNTARY_EXIT = Container(epoch=UINT64, validator_index=UINT64)
BLS_CHANGE = Container(
    validator_index=UINT64, from_bls_pubkey=_PUBKEY, to_execution_address=_ADDRESS
)
_PROPOSER_SLASHING = Container(
    signed_header_1=_signed(BLOCK_HEADER), signed_header_2=_signed(BLOCK_HEADER)
)
_DEPOSIT_DATA = Container(
    pubkey=_PUBKEY, withdrawal_credentials=ROOT, amount=UINT64, signature=_SIGNATURE
)
_WITHDRAWAL = Container(index=UINT64, validator_index=UINT64, address=_ADDRESS, amount=UINT64)
_EXECUTION_REQUESTS = Container(
    deposits=List(Container(**_DEPOSIT_DATA.fields, index=UINT64), 8192),
    withdrawals=List(
        Container(source_address=_ADDRESS, validator_pubkey=_PUBKEY, amount=UINT64), 16
    ),
    consolidations=List(
        Container(source_address=_ADDRESS, source_pubkey=_PUBKEY, target_pubkey=_PUBKEY), 2
    ),
)


class BlockTypes(NamedTuple):
    signed_block: Container
    block: Container
    aggregation_bits: Bitlist
    committee_bits: Bitvector
    sync_committee_bits: Bitvector


@functools.cache
def block_types(fork: Fork, preset: Preset) -> BlockTypes:
    # Since Electra, one attestation may gather all the committees of its slot.
    is_gathered = fork >= Fork.ELECTRA
    attesters = _MAX_VALIDATORS_PER_COMMITTEE * (
        preset.max_committees_per_slot if is_gathered else 1
    )
    aggregation_bits = Bitlist(attesters)
    committee_bits = Bitvector(preset.max_committees_per_slot)
    sync_bits = Bitvector(preset.sync_committee_size)

    attestation = Container(
        aggregation_bits=aggregation_bits, data=ATTESTATION_DATA, signature=_SIGNATURE
    )
    if is_gathered:
        attestation = Container(**attestation.fields, committee_bits=committee_bits)
    indexed = Container(
        attesting_indices=List(UINT64, attesters), data=ATTESTATION_DATA, signature=_SIGNATURE
    )
    attester_slashing = Container(attestation_1=indexed, attestation_2=indexed)

    body: dict[str, Type] = {
        "randao_reveal": _SIGNATURE,
        "eth1_data": Container(deposit_root=ROOT, deposit_count=UINT64, block_hash=ROOT),
        "graffiti": ROOT,
        "proposer_slashings": List(_PROPOSER_SLASHING, 16),
        "attester_slashings": List(attester_slashing, 1 if is_gathered else 2),
        "attestations": List(attestation, 8 if is_gathered else 128),
        "deposits": List(Container(proof=Vector(ROOT, 33), data=_DEPOSIT_DATA), 16),
        "voluntary_exits": List(_signed(VOLUNTARY_EXIT), 16),
    }
    if fork >= Fork.ALTAIR:
        body["sync_aggregate"] = Container(
            sync_committee_bits=sync_bits, sync_committee_signature=_SIGNATURE
        )
    if fork >= Fork.BELLATRIX:
        body["execution_payload"] = _execution_payload(fork, preset)
    if fork >= Fork.CAPELLA:
        body["bls_to_execution_changes"] = List(_signed(BLS_CHANGE), 16)
    if fork >= Fork.DENEB:
        body["blob_kzg_commitments"] = List(ByteVector(48), 4096)
    if fork >= Fork.ELECTRA:
        body["execution_requests"] = _EXECUTION_REQUESTS

    block = Container(
        slot=UINT64,
        proposer_index=UINT64,
        parent_root=ROOT,
        state_root=ROOT,
        body=Container(**body),
    )
    return BlockTypes(_signed(block), block, aggregation_bits, committee_bits, sync_bits)


def _execution_payload(fork: Fork, preset: Preset) -> Container:
    fields: dict[str, Type] = {
        "parent_hash": ROOT,
        "fee_recipient": _ADDRESS,
        "state_root": ROOT,
        "receipts_root": ROOT,
        "logs_bloom": ByteVector(256),
        "prev_randao": ROOT,
        "block_number": UINT64,
        "gas_limit": UINT64,
        "gas_used": UINT64,
        "timestamp": UINT64,
        "extra_data": ByteList(32),
        "base_fee_per_gas": Uint(32),
        "block_hash": ROOT,
        "transactions": List(ByteList(2**30), 2**20),
    }
    if fork >= Fork.CAPELLA:
        fields["withdrawals"] = List(_WITHDRAWAL, preset.max_withdrawals_per_payload)
    if fork >= Fork.DENEB:
        fields |= {"blob_gas_used": UINT64, "excess_blob_gas": UINT64}
    return Container(**fields)
