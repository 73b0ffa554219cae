"""What the tests share. It needs only NumPy and pytest, as a bare GPU machine has no more."""

import importlib
import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
OWN_VECTORS = ROOT / "tests" / "vectors"


def cannot_test(reason):
    """A visible skip, and in CI a failure."""
    if os.environ.get("CI") == "true":
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason, allow_module_level=True)


def needs(module):
    """Imports a library that only tests use."""
    try:
        return importlib.import_module(module)
    except ImportError:
        return cannot_test(f"{module} is not installed")


def as_list(array):
    return [row.tobytes() for row in array]


def assert_rows(result, statuses, starts):
    """Each row has its status, and a reason with the given start."""
    assert result.status.tolist() == list(statuses)
    assert [result.reason(i)[: len(start)] for i, start in enumerate(starts)] == list(starts)
