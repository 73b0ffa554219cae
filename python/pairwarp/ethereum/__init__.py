"""Ethereum's signatures, as its consensus and builder specifications check them."""

import os
from collections.abc import Iterable, Mapping
from typing import cast

import numpy as np

from .._columns import BytesLike, Column, as_columns
from .._columns.ragged import RaggedColumn
from .._keys import KeySet
from .._options import DeviceIds, Progress, place
from .._result import Finding, Result, Status, amended
from .._verifier import Verifier
from ._blocks.chain import Chain
from ._blocks.one_state import verify_against
from ._blocks.result import BlockResult
from ._blocks.signatures import SIGNATURE_AT_INFINITY
from ._config import load_network
from ._deposit_run import DepositRun
from ._messages import BLS_CHANGE, REGISTRATION, MessageRun
from ._networks import read_network

__all__ = [
    "BlockResult",
    "fast_aggregate_verify",
    "verify_blocks",
    "verify_bls_changes",
    "verify_deposits",
    "verify_registrations",
]


def fast_aggregate_verify(
    pubkey_lists: RaggedColumn,
    messages: Column | BytesLike,
    signatures: Column,
    *,
    keys: KeySet | None = None,
    security_bits: int = 64,
    device: DeviceIds = "auto",
    layout: str = "auto",
    threads: int | None = None,
    max_memory: int | None = None,
    progress: Progress = None,
) -> Result:
    """Altair's eth_fast_aggregate_verify, which checks a sync committee's aggregate.

    It is `Verifier("ethereum").fast_aggregate_verify`, except that a row with no keys and the
    signature at infinity is valid: it says that nobody signed.
    """
    verifier = _verifier(security_bits, device, layout, threads, max_memory)
    # Converted here, because an iterator can be read only once.
    texts, points = as_columns(messages=messages, signatures=signatures)
    result = verifier.fast_aggregate_verify(
        pubkey_lists, cast(Column, texts), cast(Column, points), keys=keys, progress=progress
    )
    nobody_signed = Finding(Status.VALID, "valid")
    no_message = Finding(Status.BAD_ENCODING, "message: bad encoding")
    return amended(
        result,
        {
            row: no_message if texts.row(row) is None else nobody_signed
            for row in np.flatnonzero(result.status == Status.EMPTY).tolist()
            if points.row(row) == SIGNATURE_AT_INFINITY
        },
    )


def verify_deposits(
    records: Iterable[Mapping[str, object]],
    *,
    network: str | BytesLike,
    security_bits: int = 64,
    device: DeviceIds = "auto",
    layout: str = "auto",
    threads: int | None = None,
    max_memory: int | None = None,
    progress: Progress = None,
) -> Result:
    """Checks each record of a deposit_data file: its signature, and that it is fit to be sent.

    `network` is "mainnet", "sepolia", "holesky", "hoodi", "ephemery", "goerli", "gnosis", "chiado",
    or a genesis fork version in four bytes or in hex. The other options are those of `Verifier`.

    A record whose signature holds is INCONSISTENT if it states a wrong root or another network, or
    if an earlier one gives its key other withdrawal credentials. It is UNUSABLE if the deposit
    contract would refuse it, or if its funds could never be withdrawn.
    """
    verifier = _verifier(security_bits, device, layout, threads, max_memory)
    return DepositRun(verifier, read_network(network)).verify(records, progress)


def verify_registrations(
    records: Iterable[Mapping[str, object]],
    *,
    network: str | BytesLike | os.PathLike[str],
    security_bits: int = 64,
    device: DeviceIds = "auto",
    layout: str = "auto",
    threads: int | None = None,
    max_memory: int | None = None,
    progress: Progress = None,
) -> Result:
    """Checks the signature of each SignedValidatorRegistration of the builder API.

    `network` is a name or a genesis fork version, as for `verify_deposits`, or the path of a
    config.yaml. VALID does not say that the key is a validator's, or that the timestamp is recent.
    """
    verifier = _verifier(security_bits, device, layout, threads, max_memory)
    return MessageRun(verifier, REGISTRATION, load_network(network)).verify(records, progress)


def verify_bls_changes(
    records: Iterable[Mapping[str, object]],
    *,
    network: str | os.PathLike[str],
    genesis_validators_root: str | BytesLike | None = None,
    security_bits: int = 64,
    device: DeviceIds = "auto",
    layout: str = "auto",
    threads: int | None = None,
    max_memory: int | None = None,
    progress: Progress = None,
) -> Result:
    """Checks the signature of each SignedBLSToExecutionChange.

    `network` is a name, or the path of a config.yaml. Ephemery and networks of your own also need
    their `genesis_validators_root`. A signed change to the zero address is UNUSABLE. VALID does not
    say that the key is the one in the validator's withdrawal credentials.
    """
    verifier = _verifier(security_bits, device, layout, threads, max_memory)
    run = MessageRun(verifier, BLS_CHANGE, load_network(network, genesis_validators_root))
    return run.verify(records, progress)


def verify_blocks(
    blocks: Iterable[BytesLike | Mapping[str, object]],
    state: BytesLike,
    *,
    network: str | os.PathLike[str],
    security_bits: int = 64,
    device: DeviceIds = "auto",
    layout: str = "auto",
    threads: int | None = None,
    max_memory: int | None = None,
    progress: Progress = None,
) -> BlockResult:
    """Checks every signature in beacon blocks, a row each. This is not the state transition.

    `blocks` are SignedBeaconBlocks, in SSZ or as the beacon API's dicts. `state` is the SSZ of a
    BeaconState on their chain, which is trusted for keys and committees; a signature for which it
    lacks those is UNKNOWN_KEY. `network` is a name, or the path of a config.yaml. `progress` counts
    blocks.

    A block or a state that cannot be read, and a state of another network, are ValueErrors.
    """
    if isinstance(blocks, str | bytes | bytearray | memoryview | Mapping):
        raise TypeError("blocks must be a list: put a single block in one")
    if not isinstance(state, bytes | bytearray | memoryview):
        raise TypeError(f"state must be the bytes of its SSZ, not {type(state).__name__}")
    verifier = _verifier(security_bits, device, layout, threads, max_memory)
    chain = Chain.of(load_network(network))
    return verify_against(verifier, chain, blocks, memoryview(state).cast("B"), progress)


def _verifier(
    security_bits: int, device: DeviceIds, layout: str, threads: int | None, max_memory: int | None
) -> Verifier:
    where = place(device, layout, threads, max_memory)
    return Verifier("ethereum", security_bits=security_bits, **where)
