"""bench/cpu: how times become ratios, and the batches that it makes. The crates are not built."""

import importlib
from types import SimpleNamespace

import pytest
from harness import ROOT


@pytest.fixture
def cpu(monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    names = ("contest", "programme", "publish")
    return SimpleNamespace(**{n: importlib.import_module(f"bench.cpu.{n}") for n in names})


def test_a_run_pairs_only_with_its_neighbours(cpu):
    order = []

    def side(name):
        def run():
            order.append(name)
            return len(order)

        return cpu.contest.Side(name, 1, lambda: run)

    ours = side("o")
    contests = [cpu.contest.Contest("", ours, side(name)) for name in "abc"]
    cpu.contest.run_round(contests, backwards=False)
    cpu.contest.run_round(contests, backwards=True)
    assert "".join(order) == "aoboc" + "coboa"
    assert [c.pairs for c in contests] == [[(2, 1), (9, 10)], [(2, 3), (9, 8)], [(4, 5), (7, 6)]]


def test_the_figure_is_the_median_ratio_beside_its_target(cpu):
    ours, theirs = (cpu.contest.Side(name, 1, None) for name in ("ours", "theirs"))
    pairs = [(1e-6, 2e-6), (4e-6, 4e-6), (2e-6, 16e-6)]
    speed = cpu.contest.Contest("fast", ours, theirs, 2.5, pairs=pairs)
    cost = cpu.contest.Contest("dear", ours, theirs, 5.5, cost=True, scale=10, pairs=pairs)
    lines = cpu.publish.tables([speed, cost]).splitlines()
    assert "| fast | 2.0 | theirs | 4.0 | **2.00** (1.00 to 8.00) |" in lines
    assert "| dear | 2.0 | theirs | 4.0 | **5.00** (1.25 to 10.00) |" in lines
    assert cpu.publish.misses([speed, cost]) == [
        "Missed: fast, against theirs, is 2.00 for a target of 2.5."
    ]


@pytest.mark.parametrize("name", ["make bench", "make bench paths"])
def test_publishing_replaces_the_figures_and_nothing_else(cpu, tmp_path, name):
    page = tmp_path / "page.md"
    page.write_bytes(cpu.publish.PAGE.read_bytes())
    before, after = cpu.publish.marked(name).split(page.read_text(encoding="utf-8"))
    for block in ("first\n", "second \\1\n"):
        cpu.publish.write_page(page, name, block)
        assert page.read_text(encoding="utf-8") == before + block + after


def test_our_side_of_every_contest_gets_the_verdicts_that_it_expects(cpu):
    """A side raises if its result is wrong."""
    contests = cpu.programme.contests("cpu", 8) + cpu.programme.path_contests(8)
    sides = {c.subject for c in contests} | {c.baseline for c in contests if c.cost}
    assert all(side.seconds_a_row() >= 0 for side in sides)
