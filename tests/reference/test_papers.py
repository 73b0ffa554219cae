"""The counts in docs/papers.md are those that the code gives today."""

import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("paper", ["bn", "estibals", "enge-milan", "ionica-joux"])
def test_the_page_holds_the_commands_tables(paper):
    command = [sys.executable, "-m", "bench.papers", paper, "--only", "counts"]
    output = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, text=True, check=True).stdout
    tables = [block for block in output.split("\n\n") if block.startswith("|")]
    page = (ROOT / "docs" / "papers.md").read_text()
    assert tables
    for table in tables:
        assert table in page, f"docs/papers.md lacks this table:\n{table}"
