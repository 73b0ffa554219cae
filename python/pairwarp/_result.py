"""Verdicts, one a row."""

import enum
import operator
from collections.abc import Mapping, Sequence
from typing import NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from . import _core


class Status(enum.IntEnum):
    """A row's first fault, in argument order. Zero is no member."""

    __module__ = "pairwarp"

    VALID = 1
    MISMATCH = 2
    BAD_LENGTH = 3
    BAD_ENCODING = 4
    NOT_ON_CURVE = 5
    NOT_IN_SUBGROUP = 6
    INFINITY = 7
    EMPTY = 8
    DUPLICATE_MESSAGE = 9
    UNKNOWN_KEY = 10
    INCONSISTENT = 11
    UNUSABLE = 12


class Argument(enum.IntEnum):
    """Where a row's fault lies, as in pairwarp/result.hpp."""

    NONE = 0
    PUBKEY = 1
    MESSAGE = 2
    SIGNATURE = 3
    PROOF = 4
    G1 = 5
    G2 = 6
    KEY_SUM = 7
    PI_A = 8
    PI_B = 9
    PI_C = 10
    INPUTS = 11
    COMMITMENT = 12
    Z = 13
    Y = 14
    CALLDATA = 15
    BLOB = 16
    CELL_INDEX = 17
    CELL = 18


class Result:
    """The verdicts of one call. It is true if there are rows and all of them are valid.

    Attributes:
        valid: one bool a row.
        status: one code of Status a row.
        invalid_indices: the rows that are not valid, ascending.
        all_valid: False when there are no rows.
        device: what ran the call, such as "cuda:0" or "cpu:ifma".
    """

    __module__ = "pairwarp"

    def __init__(
        self, status: NDArray[np.uint8], culprit: NDArray[np.uint8], device: str, /
    ) -> None:
        self.status = status
        self.valid: NDArray[np.bool_] = status == Status.VALID.value
        self.invalid_indices = np.flatnonzero(~self.valid)
        self.all_valid = status.size > 0 and self.invalid_indices.size == 0
        self.device = device
        self._culprit = culprit
        self._reasons: dict[int, str] = {}

    def reason(self, i: SupportsIndex) -> str:
        """A short explanation of row i's status, such as "signature: not in the subgroup"."""
        row = range(len(self))[operator.index(i)]
        if row in self._reasons:
            return self._reasons[row]
        return _core.describe(int(self.status[row]), int(self._culprit[row]))

    def __bool__(self) -> bool:
        return self.all_valid

    def __len__(self) -> int:
        return len(self.status)

    def __repr__(self) -> str:
        valid = len(self) - len(self.invalid_indices)
        return f"<pairwarp.Result: {valid} of {len(self)} rows valid, on {self.device}>"


class Finding(NamedTuple):
    """A row's verdict that was reached in Python, such as (BAD_ENCODING, "amount: missing")."""

    status: Status
    reason: str


def meaning(status: Status) -> str:
    """A status in words, such as "not in the subgroup"."""
    return _core.describe(status, Argument.NONE)


def culprit(result: Result, row: int) -> Argument:
    """The argument that the library found at fault. No Finding changes it."""
    return Argument(result._culprit.item(row))


def amended(result: Result, findings: Mapping[int, Finding]) -> Result:
    """A copy of `result` in which each row that `findings` names has that status and reason."""
    status = result.status.copy()
    status[list(findings)] = [finding.status for finding in findings.values()]
    copy = Result(status, result._culprit, result.device)
    copy._reasons = result._reasons | {row: finding.reason for row, finding in findings.items()}
    return copy


def explained(result: Result, nulls: Mapping[tuple[int, Argument], Finding]) -> Result:
    """A copy of `result` that says why a cell was null, where that cell is its row's first fault.

    `nulls` has a Finding for each (row, argument) that could not be read.
    """
    return amended(
        result,
        {row: why for (row, argument), why in nulls.items() if culprit(result, row) == argument},
    )


def joined(parts: Sequence[Result]) -> Result:
    """The rows of one or more results, in order."""
    devices = dict.fromkeys(device for part in parts for device in part.device.split(","))
    whole = Result(
        np.concatenate([part.status for part in parts]),
        np.concatenate([part._culprit for part in parts]),
        ",".join(devices),
    )
    start = 0
    for part in parts:
        whole._reasons.update((start + row, reason) for row, reason in part._reasons.items())
        start += len(part)
    return whole
