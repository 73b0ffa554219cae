"""The specification's blocks and states in the minimal preset, as types of remerkleable."""

from functools import cache

from . import needs

needs("remerkleable")
from remerkleable.basic import boolean, uint8, uint64, uint256  # noqa: E402
from remerkleable.bitfields import Bitlist, Bitvector  # noqa: E402
from remerkleable.byte_arrays import ByteList, ByteVector  # noqa: E402
from remerkleable.complex import Container, List, Vector  # noqa: E402

FORKS = ["phase0", "altair", "bellatrix", "capella", "deneb", "electra", "fulu"]
PHASE0, ALTAIR, BELLATRIX, CAPELLA, DENEB, ELECTRA, FULU = range(7)

Root, Address, Pubkey, Signature = (ByteVector[size] for size in (32, 20, 48, 96))


def container(**fields):
    return type("Anonymous", (Container,), {"__annotations__": fields})


def signed(message):
    return container(message=message, signature=Signature)


def since(fork, additions):
    """The fields that there are in `fork`, from those that each fork adds."""
    return {k: v for first, fields in additions.items() if first <= fork for k, v in fields.items()}


def numbers(*names):
    return dict.fromkeys(names, uint64)


Checkpoint = container(epoch=uint64, root=Root)
Eth1Data = container(deposit_root=Root, deposit_count=uint64, block_hash=Root)
_HEADER = {**numbers("slot", "proposer_index"), "parent_root": Root, "state_root": Root}
Header = container(**_HEADER, body_root=Root)
AttestationData = container(
    slot=uint64, index=uint64, beacon_block_root=Root, source=Checkpoint, target=Checkpoint
)
_DEPOSIT = {
    "pubkey": Pubkey,
    "withdrawal_credentials": Root,
    "amount": uint64,
    "signature": Signature,
}
Validator = container(
    pubkey=Pubkey,
    withdrawal_credentials=Root,
    effective_balance=uint64,
    slashed=boolean,
    **numbers(
        "activation_eligibility_epoch", "activation_epoch", "exit_epoch", "withdrawable_epoch"
    ),
)
SyncCommittee = container(pubkeys=Vector[Pubkey, 32], aggregate_pubkey=Pubkey)
_PAYLOAD = {
    "parent_hash": Root,
    "fee_recipient": Address,
    "state_root": Root,
    "receipts_root": Root,
    "logs_bloom": ByteVector[256],
    "prev_randao": Root,
    **numbers("block_number", "gas_limit", "gas_used", "timestamp"),
    "extra_data": ByteList[32],
    "base_fee_per_gas": uint256,
    "block_hash": Root,
}
_BLOB_GAS = numbers("blob_gas_used", "excess_blob_gas")


@cache
def signed_block_type(fork):
    most = 8192 if fork >= ELECTRA else 2048
    vote = {"data": AttestationData, "signature": Signature}
    indexed = container(attesting_indices=List[uint64, most], **vote)
    attestation = container(
        aggregation_bits=Bitlist[most],
        **vote,
        **since(fork, {ELECTRA: {"committee_bits": Bitvector[4]}}),
    )
    withdrawal = container(index=uint64, validator_index=uint64, address=Address, amount=uint64)
    payload = {
        BELLATRIX: {**_PAYLOAD, "transactions": List[ByteList[1073741824], 1048576]},
        CAPELLA: {"withdrawals": List[withdrawal, 4]},
        DENEB: _BLOB_GAS,
    }
    change = container(validator_index=uint64, from_bls_pubkey=Pubkey, to_execution_address=Address)
    requests = container(
        deposits=List[container(**_DEPOSIT, index=uint64), 8192],
        withdrawals=List[
            container(source_address=Address, validator_pubkey=Pubkey, amount=uint64), 16
        ],
        consolidations=List[
            container(source_address=Address, source_pubkey=Pubkey, target_pubkey=Pubkey), 2
        ],
    )
    body = {
        PHASE0: {
            "randao_reveal": Signature,
            "eth1_data": Eth1Data,
            "graffiti": Root,
            "proposer_slashings": List[
                container(signed_header_1=signed(Header), signed_header_2=signed(Header)), 16
            ],
            "attester_slashings": List[
                container(attestation_1=indexed, attestation_2=indexed), 1 if fork >= ELECTRA else 2
            ],
            "attestations": List[attestation, 8 if fork >= ELECTRA else 128],
            "deposits": List[container(proof=Vector[Root, 33], data=container(**_DEPOSIT)), 16],
            "voluntary_exits": List[signed(container(epoch=uint64, validator_index=uint64)), 16],
        },
        ALTAIR: {
            "sync_aggregate": container(
                sync_committee_bits=Bitvector[32], sync_committee_signature=Signature
            )
        },
        BELLATRIX: {"execution_payload": container(**since(max(fork, BELLATRIX), payload))},
        CAPELLA: {"bls_to_execution_changes": List[signed(change), 16]},
        DENEB: {"blob_kzg_commitments": List[ByteVector[48], 4096]},
        ELECTRA: {"execution_requests": requests},
    }
    return signed(container(**_HEADER, body=container(**since(fork, body))))


@cache
def state_type(fork):
    """No test fills the lists that are `unused`, so the type of their items does not matter."""
    unused, gwei = List[uint8, 1], List[uint64, 2**40]
    fields = {
        PHASE0: {
            "genesis_time": uint64,
            "genesis_validators_root": Root,
            "slot": uint64,
            "fork": container(
                previous_version=ByteVector[4], current_version=ByteVector[4], epoch=uint64
            ),
            "latest_block_header": Header,
            "block_roots": Vector[Root, 64],
            "state_roots": Vector[Root, 64],
            "historical_roots": unused,
            "eth1_data": Eth1Data,
            "eth1_data_votes": unused,
            "eth1_deposit_index": uint64,
            "validators": List[Validator, 2**40],
            "balances": gwei,
            "randao_mixes": Vector[Root, 64],
            "slashings": Vector[uint64, 64],
            "previous_epoch_participation": unused,
            "current_epoch_participation": unused,
            "justification_bits": Bitvector[4],
            "previous_justified_checkpoint": Checkpoint,
            "current_justified_checkpoint": Checkpoint,
            "finalized_checkpoint": Checkpoint,
        },
        ALTAIR: {
            "inactivity_scores": gwei,
            "current_sync_committee": SyncCommittee,
            "next_sync_committee": SyncCommittee,
        },
        BELLATRIX: {
            "latest_execution_payload_header": container(**_PAYLOAD, transactions_root=Root)
        },
        CAPELLA: {
            **numbers("next_withdrawal_index", "next_withdrawal_validator_index"),
            "historical_summaries": unused,
        },
        ELECTRA: {
            **numbers("deposit_requests_start_index", "deposit_balance_to_consume"),
            **numbers("exit_balance_to_consume", "earliest_exit_epoch"),
            **numbers("consolidation_balance_to_consume", "earliest_consolidation_epoch"),
            "pending_deposits": unused,
            "pending_partial_withdrawals": unused,
            "pending_consolidations": unused,
        },
        FULU: {"proposer_lookahead": Vector[uint64, 16]},
    }
    return container(**since(fork, fields))


def arbitrary(kind, random):
    """A value in which every list has one item, and every byte is random."""
    if issubclass(kind, Container):
        return kind(**{name: arbitrary(field, random) for name, field in kind.fields().items()})
    if issubclass(kind, List | Vector):
        count = kind.vector_length() if issubclass(kind, Vector) else 1
        return kind([arbitrary(kind.element_cls(), random) for _ in range(count)])
    if issubclass(kind, Bitlist | Bitvector):
        return kind()
    size = min(kind.limit(), 70) if issubclass(kind, ByteList) else kind.type_byte_length()
    return kind.decode_bytes(random.randbytes(size))


def as_json(value):
    """As the beacon API writes it."""
    if isinstance(value, Container):
        return {name: as_json(getattr(value, name)) for name in value.fields()}
    if isinstance(value, List | Vector):
        return [as_json(item) for item in value]
    return str(int(value)) if isinstance(value, int) else f"0x{value.encode_bytes().hex()}"
