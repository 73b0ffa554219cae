"""Result and Status."""

import re

import numpy as np
import pairwarp
import pytest
from harness import ROOT
from harness.signatures import ETHEREUM
from pairwarp import Status
from pairwarp._result import Argument


def verify(*names):
    return ETHEREUM.named(*names).check(pairwarp.Verifier("ethereum", device="cpu:portable"))


def test_a_result_describes_its_rows():
    result = verify("valid, 32", "negated", "signature of order 13", "valid, after")
    assert (result.valid.dtype, result.valid.tolist()) == (bool, [True, False, False, True])
    assert (result.status.dtype, result.status.tolist()) == (np.uint8, [1, 2, 6, 1])
    assert result.invalid_indices.tolist() == [1, 2]
    assert result.all_valid is False
    assert not result
    assert result.reason(2) == result.reason(np.int64(-2)) == "signature: not in the subgroup"
    assert repr(result) == "<pairwarp.Result: 2 of 4 rows valid, on cpu:portable>"
    with pytest.raises(IndexError):
        result.reason(4)


def test_a_result_with_only_valid_rows_is_true():
    result = verify("valid")
    assert result.all_valid is True
    assert result


def test_the_codes_of_statuses_never_change():
    names = "VALID MISMATCH BAD_LENGTH BAD_ENCODING NOT_ON_CURVE NOT_IN_SUBGROUP INFINITY EMPTY"
    names += " DUPLICATE_MESSAGE UNKNOWN_KEY INCONSISTENT UNUSABLE"
    assert [(status.value, status.name) for status in Status] == list(enumerate(names.split(), 1))


def test_the_codes_of_arguments_are_the_librarys():
    header = (ROOT / "host/include/pairwarp/result.hpp").read_text()
    names = re.findall(r"\w+", re.search(r"enum class Argument .*{([^}]*)}", header)[1].upper())
    assert [(argument.value, argument.name) for argument in Argument] == list(enumerate(names))
