"""Verification of a Dask DataFrame, on whatever workers compute it."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING

import numpy as np

from ._batches import Check, batches
from ._columns import ByteArray, BytesLike, as_tag
from ._dask_text import refuse_converted, warn_if_in_doubt
from ._formats.block import Block
from ._formats.decoding import cells_of
from ._formats.text import DECODERS, POINT_ENCODINGS
from ._job import Job
from ._options import DeviceIds
from ._result import Status
from ._worker import Settings, worker_verifier

if TYPE_CHECKING:
    import dask.dataframe
    import pandas

__all__ = ["verify"]

_BLOCK_ROWS = 2**10


def verify(
    dataframe: dask.dataframe.DataFrame,
    scheme: str,
    *,
    pubkey_column: str = "pubkey",
    message_column: str = "message",
    signature_column: str = "signature",
    message_encoding: str = "hex",
    point_encoding: str = "hex",
    dst: BytesLike | None = None,
    pop_dst: BytesLike | None = None,
    security_bits: int = 64,
    allow_uncompressed: bool = False,
    device: DeviceIds = "auto",
    layout: str = "auto",
    threads: int | None = None,
    max_memory: int | None = None,
) -> dask.dataframe.DataFrame:
    """A lazy copy of `dataframe` with two more columns: `valid` (bool) and `status` (uint8 Status).

    A cell is bytes, or text in `message_encoding` ("hex", "utf8" or "base64") or `point_encoding`
    ("hex" or "base64"). One that is null or does not decode is BAD_ENCODING. The other arguments
    are a Verifier's, and each worker applies them to its own devices.

    Bytes that Dask has turned into text are a TypeError, or a warning where that cannot be known.
    """
    names = [pubkey_column, message_column, signature_column]
    _check_columns(dataframe, names)
    _check_choice("message_encoding", message_encoding, DECODERS)
    _check_choice("point_encoding", point_encoding, POINT_ENCODINGS)
    refuse_converted(dataframe, [pubkey_column, signature_column])
    if message_encoding != "utf8":  # That one undoes what Dask did.
        refuse_converted(dataframe, [message_column])
        warn_if_in_doubt(dataframe, message_column, message_encoding)
    check = Check.of_signatures(point_encoding, message_encoding)
    settings = Settings(
        scheme,
        None if dst is None else as_tag("dst", dst),
        None if pop_dst is None else as_tag("pop_dst", pop_dst),
        security_bits,
        allow_uncompressed,
        (device,) if isinstance(device, str) else tuple(device),
        layout,
        threads,
        max_memory,
    )
    settings.check()
    meta = _with_verdicts(dataframe._meta, np.empty(0, np.uint8))
    return dataframe.map_partitions(_verify_partition, names, check, settings, meta=meta)


def _check_choice(name: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(choices)}, not {value!r}")


def _check_columns(dataframe: dask.dataframe.DataFrame, names: list[str]) -> None:
    if not hasattr(dataframe, "map_partitions") or not hasattr(dataframe, "columns"):
        raise TypeError(
            f"dataframe must be a Dask DataFrame, not {type(dataframe).__name__}: "
            "see dask.dataframe.from_pandas"
        )
    present = list(dataframe.columns)
    for name in ("valid", "status"):
        if name in present:
            raise ValueError(f"there is already a column named {name!r}: rename or drop it")
    for name in names:
        if present.count(name) != 1:
            raise ValueError(f"exactly one column must be named {name!r}; there are {present}")
        if (dtype := dataframe.dtypes[name]).kind not in "OSUV":
            raise TypeError(
                f"the column {name!r} holds {dtype}, not text or bytes: "
                "read CSV with dtype=str and keep_default_na=False"
            )


def _verify_partition(
    partition: pandas.DataFrame, names: list[str], check: Check, settings: Settings
) -> pandas.DataFrame:
    def block(start: int) -> Block:
        columns = (partition[name].iloc[start : start + _BLOCK_ROWS].tolist() for name in names)
        return Block(list(map(cells_of, columns, check.encodings.values())))

    job = Job(worker_verifier(settings), len(partition))
    verifier, blocks = (
        job.verifier_for(len(partition)),
        map(block, range(0, len(partition), _BLOCK_ROWS)),
    )
    statuses = [check.verify(verifier, batch).status for batch in batches(blocks, check, job)]
    return _with_verdicts(partition, np.concatenate([np.empty(0, np.uint8), *statuses]))


def _with_verdicts(frame: pandas.DataFrame, status: ByteArray) -> pandas.DataFrame:
    return frame.assign(valid=status == Status.VALID.value, status=status)
