"""Ethereum's deposits and sync-committee aggregates, as its consensus specification checks them."""

from collections.abc import Iterable, Mapping
from typing import cast

import numpy as np

from .._columns import BytesLike, Column, as_columns
from .._columns.ragged import RaggedColumn
from .._keys import KeySet
from .._options import DeviceIds, Progress
from .._result import Finding, Result, Status, amended
from .._verifier import Verifier
from ._deposit_run import DepositRun
from ._networks import read_network

__all__ = ["fast_aggregate_verify", "verify_deposits"]

_SIGNATURE_AT_INFINITY = b"\xc0" + bytes(95)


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
    verifier = Verifier(
        "ethereum",
        security_bits=security_bits,
        device=device,
        layout=layout,
        threads=threads,
        max_memory=max_memory,
    )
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
            if points.row(row) == _SIGNATURE_AT_INFINITY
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
    verifier = Verifier(
        "ethereum",
        security_bits=security_bits,
        device=device,
        layout=layout,
        threads=threads,
        max_memory=max_memory,
    )
    return DepositRun(verifier, read_network(network)).verify(records, progress)
