"""Cases marked `slow` run only with PAIRWARP_REFERENCE_ALL=1 in the environment."""

import os

import pytest


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: runs only with PAIRWARP_REFERENCE_ALL=1")


def pytest_runtest_setup(item):
    if item.get_closest_marker("slow") and os.environ.get("PAIRWARP_REFERENCE_ALL") != "1":
        pytest.skip("slow: set PAIRWARP_REFERENCE_ALL=1")
