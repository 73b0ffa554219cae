"""BLS signature verification."""

import functools
import numbers
from typing import Any

from . import _core
from ._columns import ByteArray, BytesLike, Column, as_column, as_columns, as_tag
from ._columns.indices import Indices, as_indices
from ._columns.ragged import RaggedColumn, as_lists
from ._columns.scalars import as_scalars
from ._engine import Engine
from ._keys import KeySet, copied
from ._options import DeviceIds, Progress, checked_security_bits, options, place
from ._result import Result


class Verifier:
    """Verifies BLS signatures on BLS12-381, by version 05 of the IETF's draft, and on BN254.

    A bad row is a status, never an exception. Calls release the GIL, may come from several
    threads, answer Ctrl-C, and report (done, total) to `progress`.

    Args:
        scheme: "min-pk-basic", "min-pk-aug", "min-pk-pop", the same three with "min-sig",
            "bn254-keccak", "bn254-increment", or one of the aliases "ethereum", "chia",
            "filecoin", "evmnet" and "eigenlayer".
        dst: replaces the scheme's domain separation tag for messages.
        pop_dst: replaces its tag for proofs of possession. The two tags must differ.
        allow_uncompressed: takes keys and signatures in Zcash's uncompressed form too. Where a
            key is hashed, it is still its compressed form that is.
        security_bits: the random bits in each row's scalar, 64 or 128.
        device: "auto", an id from `devices()`, "cpu", "cuda", or a list of GPUs.
        layout: how a GPU's lanes share a pairing: "auto", "warp", "tile", "shared" or "thread".
        threads: CPU threads; by default one for each core that the process may use.
        max_memory: a cap on a call's working memory on each device, in bytes.
    """

    __module__ = "pairwarp"

    def __init__(
        self,
        scheme: str,
        *,
        dst: BytesLike | None = None,
        pop_dst: BytesLike | None = None,
        allow_uncompressed: bool = False,
        security_bits: int = 64,
        device: DeviceIds = "auto",
        layout: str = "auto",
        threads: int | None = None,
        max_memory: int | None = None,
    ) -> None:
        if allow_uncompressed not in (True, False):
            raise TypeError(f"allow_uncompressed must be True or False, not {allow_uncompressed!r}")
        security_bits = checked_security_bits(security_bits)
        dst = None if dst is None else as_tag("dst", dst)
        pop_dst = None if pop_dst is None else as_tag("pop_dst", pop_dst)
        where = options(device, layout, threads, max_memory)
        self._core = _core.Verifier(
            scheme, dst, pop_dst, security_bits, bool(allow_uncompressed), where
        )
        self._arguments: dict[str, Any] = {
            "dst": dst,
            "pop_dst": pop_dst,
            "allow_uncompressed": allow_uncompressed,
            "security_bits": security_bits,
        }
        self._place = place(device, layout, threads, max_memory)

    @property
    def scheme(self) -> str:
        """The scheme's own name, never an alias."""
        return self._core.scheme()

    @property
    def curve(self) -> str:
        return self._core.curve()

    def verify(
        self,
        pubkeys: Column | BytesLike | Indices | int,
        messages: Column | BytesLike,
        signatures: Column,
        *,
        keys: KeySet | None = None,
        progress: Progress = None,
    ) -> Result:
        """Checks each row's signature. One value as key or message stands for every row.

        With `keys`, here and in the aggregate checks, a key is given as its index in that set.
        """
        given: Any = pubkeys
        if keys is not None:
            if isinstance(given, numbers.Integral):
                given = as_indices("pubkeys", [given]).row(0)
            else:
                given = as_indices("pubkeys", given)
        signers, texts, points = as_columns(pubkeys=given, messages=messages, signatures=signatures)
        return Result(*self._core.verify(_core_of(keys), signers, texts, points, progress))

    def aggregate_verify(
        self,
        pubkey_lists: RaggedColumn,
        message_lists: RaggedColumn,
        signatures: Column,
        *,
        keys: KeySet | None = None,
        progress: Progress = None,
    ) -> Result:
        """Checks one signature a row, on a message for each of the row's keys.

        In the schemes that have `fast_aggregate_verify`, this needs proved keys too.
        """
        signers = _key_lists(pubkey_lists, keys)
        texts = as_lists("messages", message_lists, as_column)
        points = as_column("signatures", signatures)
        return Result(
            *self._core.aggregate_verify(_core_of(keys), signers, texts, points, progress)
        )

    def fast_aggregate_verify(
        self,
        pubkey_lists: RaggedColumn,
        messages: Column | BytesLike,
        signatures: Column,
        *,
        keys: KeySet | None = None,
        progress: Progress = None,
    ) -> Result:
        """Checks one signature a row, by all the row's keys on one message.

        This is sound only if each key's proof of possession has been checked, as `load_keys` can.
        It is a ValueError outside the "pop" schemes and "bn254-increment".
        """
        signers = _key_lists(pubkey_lists, keys)
        texts, points = as_columns(messages=messages, signatures=signatures)
        return Result(
            *self._core.fast_aggregate_verify(_core_of(keys), signers, texts, points, progress)
        )

    def aggregate_signatures(
        self, signature_lists: RaggedColumn, *, progress: Progress = None
    ) -> ByteArray:
        """The sum of each list. It checks the points, but not what they sign.

        Here and in the next two, an empty list is a ValueError, and the `indices` of an
        InvalidPointError are the lists that have a bad point.
        """
        return self._core.aggregate_signatures(
            as_lists("signatures", signature_lists, as_column), progress
        )

    def aggregate_pubkeys(
        self, pubkey_lists: RaggedColumn, *, keys: KeySet | None = None, progress: Progress = None
    ) -> ByteArray:
        """The sum of each list of keys. It is as sound as `fast_aggregate_verify`."""
        return self._core.aggregate_pubkeys(
            _core_of(keys), _key_lists(pubkey_lists, keys), progress
        )

    def recover(
        self, share_lists: RaggedColumn, id_lists: RaggedColumn, *, progress: Progress = None
    ) -> ByteArray:
        """A threshold signature from each list of up to 4,096 shares, by interpolation at zero.

        The ids of a list are ints that differ, and are not zero, modulo the groups' order. Too few
        shares, or a wrong one, give a signature that does not verify.
        """
        order = Engine(self.curve, device="cpu", threads=1).order
        ids = as_lists("ids", id_lists, functools.partial(as_scalars, order=order, reduce=True))
        return self._core.recover(as_lists("shares", share_lists, as_column), ids, progress)

    def load_keys(
        self, pubkeys: Column, proofs: Column | None = None, *, progress: Progress = None
    ) -> KeySet:
        """Checks keys, and their proofs of possession if given, for use as `keys=`."""
        return KeySet(self, [copied(pubkeys, proofs)], progress)

    def pop_verify(
        self, pubkeys: Column | BytesLike, proofs: Column, *, progress: Progress = None
    ) -> Result:
        """Checks each key's proof of possession. A ValueError outside the "pop" schemes."""
        keys, points = as_columns(pubkeys=pubkeys, proofs=proofs)
        return Result(*self._core.pop_verify(keys, points, progress))

    def for_job(self, rows: int) -> "Verifier":
        """A verifier for the batches of one job of about `rows` rows.

        With device="auto", all its calls go where a call of that size would.
        """
        decided = object.__new__(type(self))
        vars(decided).update(vars(self), _core=self._core.for_job(rows))
        return decided

    def batch_rows(self) -> int:
        """The rows to give each call, if a job comes in batches.

        Before `for_job`, they are also enough to tell whether the job belongs on a GPU.
        """
        return self._core.batch_rows()

    def __reduce__(self) -> tuple[Any, ...]:
        return functools.partial(type(self), **self._arguments, **self._place), (self.scheme,)

    def __repr__(self) -> str:
        return f"<pairwarp.Verifier: {self.scheme}>"


def _core_of(keys: KeySet | None) -> _core.KeySet | None:
    if keys is not None and not isinstance(keys, KeySet):
        raise TypeError(f"keys must be a KeySet from load_keys(), not {type(keys).__name__}")
    return None if keys is None else keys._core


def _key_lists(lists: RaggedColumn, keys: KeySet | None) -> _core.Lists:
    return as_lists("pubkeys", lists, as_column if keys is None else as_indices)
