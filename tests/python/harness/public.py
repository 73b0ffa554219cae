"""Other people's vectors, from the folder that PAIRWARP_VECTORS names."""

import json
import os
from collections import defaultdict
from pathlib import Path

import pytest

FOLDER = os.environ.get("PAIRWARP_VECTORS")
needs_folder = pytest.mark.skipif(not FOLDER, reason="PAIRWARP_VECTORS names no folder")


def read(file):
    cases = json.loads(Path(FOLDER, f"{file}.json").read_text())["cases"]
    assert cases
    return cases


def grouped(cases, *keys):
    groups = defaultdict(list)
    for case in cases:
        groups[tuple(case[key] for key in keys)].append(case)
    return list(groups.items())


def columns(cases, *keys):
    return [[bytes.fromhex(case[key]) for case in cases] for key in keys]


def assert_verdicts(cases, verdicts):
    wrong = [
        case["name"] for case, ours in zip(cases, verdicts, strict=True) if ours != case["valid"]
    ]
    assert wrong == []
