"""Ethereum's deposits and sync-committee aggregates, as its consensus specification checks them."""

import hashlib
from collections.abc import Iterable, Mapping
from typing import cast

import numpy as np

from .._columns import BytesLike, Column, as_columns
from .._columns.ragged import RaggedColumn
from .._formats.fields import FieldError, Fields, as_octets
from .._keys import KeySet
from .._options import DeviceIds, Progress
from .._records import Row, verify_records
from .._result import Finding, Result, Status, amended
from .._verifier import Verifier

__all__ = ["fast_aggregate_verify", "verify_deposits"]

_GENESIS_FORK_VERSIONS = {
    "mainnet": bytes.fromhex("00000000"),
    "sepolia": bytes.fromhex("90000069"),
    "holesky": bytes.fromhex("01017000"),
    "hoodi": bytes.fromhex("10000910"),
}
_NETWORKS = {version: name for name, version in _GENESIS_FORK_VERSIONS.items()}
_DOMAIN_DEPOSIT = bytes.fromhex("03000000")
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
    """Checks the signature of each record of a deposit_data file, and the roots that it states.

    `network` is "mainnet", "sepolia", "holesky", "hoodi", or a genesis fork version in four bytes
    or in hex. What a record says about its own network decides nothing. A record whose signature
    holds but whose root is wrong is INCONSISTENT. The other options are those of `Verifier`.
    """
    verifier = Verifier(
        "ethereum",
        security_bits=security_bits,
        device=device,
        layout=layout,
        threads=threads,
        max_memory=max_memory,
    )
    return verify_records(verifier, records, _Deposits(_fork_version(network)).read, progress)


class _Deposits:
    """Reads the deposits of one network."""

    def __init__(self, fork_version: bytes) -> None:
        self._fork_version = fork_version
        # compute_domain. A deposit may precede genesis, so the validators' root is zero.
        self._domain = _DOMAIN_DEPOSIT + _node(fork_version, bytes(32))[:28]

    def read(self, fields: Fields, row: Row) -> None:
        """The roots are SSZ's hash_tree_root of DepositMessage, SigningData and DepositData."""
        row.pubkey = pubkey = fields.octets("pubkey", 48)
        credentials = fields.octets("withdrawal_credentials", 32)
        amount = fields.uint64("amount").to_bytes(8, "little")

        owner = _node(_node(pubkey[:32], pubkey[32:]), credentials)
        message_root = _node(owner, _node(amount, b""))
        row.message = _node(message_root, self._domain)

        row.signature = signature = fields.octets("signature", 96)
        signature_root = _node(_node(signature[:32], signature[32:64]), _node(signature[64:], b""))
        data_root = _node(owner, _node(amount, signature_root))

        for name, root in ("deposit_message_root", message_root), ("deposit_data_root", data_root):
            if name in fields and fields.octets(name, 32) != root and row.contradiction is None:
                row.contradiction = f"{name}: not the root of this deposit"
        row.hint = self._other_network(fields)

    def _other_network(self, fields: Fields) -> str | None:
        try:
            stated = fields.octets("fork_version", 4)
        except FieldError:
            return None
        if stated == self._fork_version:
            return None
        return f"the record says that it is for {_NETWORKS.get(stated, f'0x{stated.hex()}')}"


def _fork_version(network: object) -> bytes:
    named = _GENESIS_FORK_VERSIONS.get(network.lower()) if isinstance(network, str) else None
    version = named or as_octets(network)
    if version is None or len(version) != 4:
        raise ValueError(
            f"the network must be {', '.join(_GENESIS_FORK_VERSIONS)}, or a genesis fork version "
            f'of four bytes such as "0x10000910", not {network!r}'
        )
    return version


def _node(left: bytes, right: bytes) -> bytes:
    """The parent of two chunks in a Merkle tree. A short chunk is padded with zeros."""
    return hashlib.sha256(left.ljust(32, b"\0") + right.ljust(32, b"\0")).digest()
