"""`pairwarp bench`. Nothing here depends on how long anything takes."""

import json
import math
import sys
from xml.etree import ElementTree

import pairwarp
import pytest
from harness import needs
from harness.backends import needs_emulator
from pairwarp._cli import main
from pairwarp._cli.commands.bench import catalog, report, series, workloads

BRIEF = ["--runs", 1, "--sizes", 1]
PAIRING = ["--workloads", "pairing", "--curves", "bn254"]


@pytest.fixture
def bench(capsys):
    def run(*arguments):
        status = main(["bench", *map(str, arguments)])
        return status, *capsys.readouterr()

    return run


def keys(records, *names):
    return [tuple(record[name] for name in names) for record in records]


def test_every_workload_is_reported_at_every_size(bench):
    status, out, _ = bench("--device", "cpu", "--json", *BRIEF, 9, "--seconds", 10**6)
    found = json.loads(out)
    assert (status, found["errors"], found["dropped"], found["crossovers"]) == (0, [], [], [])
    on_both = (*catalog.PAIRING_PARTS, "msm")
    jobs = [(name, curve) for name in on_both for curve in ("bls12-381", "bn254")]
    jobs += [(f"verify-{name}", "bls12-381") for name in ("min-pk", "min-sig", "blobs", "cells")]
    assert keys(found["results"], "workload", "curve", "items") == [
        (*job, size) for size in (1, 9) for job in jobs
    ]
    for record in found["results"]:
        assert record["items_a_second"] * record["seconds"] == pytest.approx(record["items"])
    (device,) = found["devices"]
    assert device == next(path.id for path in pairwarp.devices() if path.usable)
    assert keys(found["cold_starts"], "device") == [(device,)]


def test_the_table_and_the_plot_name_each_device(bench, tmp_path):
    needs("matplotlib")
    plot = tmp_path / "plot.svg"
    status, out, _ = bench(*PAIRING, *BRIEF, "--device", "cpu:portable", "--plot", plot)
    assert status == 0
    assert ["pairing", "bn254", "cpu:portable"] in [line.split()[:3] for line in out.splitlines()]
    assert {"pairing, bn254", "cpu:portable"} <= set(ElementTree.parse(plot).getroot().itertext())


def test_the_gpu_is_found_and_warp_is_always_timed(bench):
    needs_emulator()
    status, out, _ = bench(*PAIRING, *BRIEF, "--layout", "thread", "--json")
    found = json.loads(out)
    assert status == 0
    cpu, *gpu = keys(found["results"], "device", "layout")
    assert cpu[0].startswith("cpu:")
    assert gpu == [("cuda:0", "warp"), ("cuda:0", "thread")]
    assert keys(found["crossovers"], "device", "compared_up_to") == [("cuda:0", 1)]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--device", "cuda:99"], "cuda:99"),
        (["--device", "gpu"], "unknown device"),
        (["--workloads", "verify-min-pk", "--curves", "bn254"], "add it to --curves"),
        (["--plot", "plot.txt"], "must end in"),
        (["--plot", "absent/plot.svg"], "no folder absent"),
        (["--plot", "plot.svg"], "needs matplotlib"),
    ],
)
def test_a_mistake_is_found_before_anything_is_timed(bench, monkeypatch, arguments, complaint):
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    monkeypatch.delattr(series.Series, "measure")
    status, out, err = bench(*arguments)
    assert (status, out) == (2, "")
    assert complaint in err


@pytest.mark.parametrize("part", catalog.PAIRING_PARTS)
def test_one_wrong_value_is_an_error_and_has_no_time(bench, monkeypatch, part):
    method = part.replace("-", "_")
    honest, rows = getattr(pairwarp.Engine, method), workloads.DISTINCT_PAIRS + 2

    def faulty(*arguments, **options):
        values = honest(*arguments, **options)
        if len(values) == rows:
            values[-1, -1] ^= 1
        return values

    monkeypatch.setattr(pairwarp.Engine, method, faulty)
    arguments = ["--workloads", part, "--curves", "bn254", "--device", "cpu", "--seconds", 10**6]
    status, out, err = bench(*arguments, "--json", *BRIEF, rows, rows + 1)
    assert status == 2
    assert "the pairings are wrong" in err
    assert keys(json.loads(out)["results"], "items") == [(1,)]


def test_a_verifier_that_accepts_everything_is_not_timed(bench, monkeypatch):
    valid = pairwarp.testing.sample(1, "min-pk-pop", device="cpu")
    acceptance = pairwarp.Verifier("min-pk-pop", device="cpu").verify(*valid)
    monkeypatch.setattr(pairwarp.Verifier, "verify", lambda *_: acceptance)
    status, out, err = bench("--workloads", "verify-min-pk", "--device", "cpu", "--json", *BRIEF)
    assert (status, json.loads(out)["results"]) == (2, [])
    assert "the verdicts are wrong" in err


class Steady:
    """A series that would take this long an item, and takes no time."""

    most_items = math.inf

    def __init__(self, seconds_an_item):
        self.label, self.seconds_an_item, self.cost = {"cost": seconds_an_item}, 0, seconds_an_item

    def measure(self, items, runs):
        self.seconds_an_item = self.cost
        return {"seconds": items * self.cost}


@pytest.mark.parametrize(
    ("seconds", "measured"),
    [
        (0, {(1e6, 1), (1e3, 1)}),
        (15e6, {(1e6, 1), (1e3, 1), (1e3, 10), (1e3, 100)}),  # half of it is too little for 1e7
        (math.inf, {(cost, size) for cost in (1e6, 1e3) for size in (1, 10, 100)}),
    ],
)
def test_a_size_is_dropped_when_it_exceeds_its_share_of_the_time(seconds, measured):
    records = list(series.sweep([Steady(1e6), Steady(1e3)], [100, 1, 10], 1, seconds))
    assert len(records) == 6
    assert set(keys([r for r in records if "dropped" not in r], "cost", "items")) == measured


@pytest.mark.parametrize(
    ("warp", "tile", "items"),
    [
        ([9, 9, 9], [9, 9, 9], None),
        ([1, 1, 9], [9, 9, 9], None),
        ([1, 9, 9], [9, 9, 1], 100),
        ([9, 1, 9], [9, 9, 1], 10),
        ([1, 1, 1], [9, 9, 9], 1),
    ],
)
def test_the_crossover_is_where_the_best_layout_wins_for_good(warp, tile, items):
    times = {("cpu:adx", "thread"): [5, 5, 5], ("cuda:0", "warp"): warp, ("cuda:0", "tile"): tile}
    results = [
        {"workload": "w", "curve": "c", "device": d, "layout": layout, "items": n, "seconds": t}
        for (d, layout), seconds in times.items()
        for n, t in zip((1, 10, 100), seconds, strict=True)
    ]
    results.append(results[-1] | {"items": 1000, "seconds": 1})  # which the CPU did not reach
    assert keys(report.crossovers(results), "items", "compared_up_to") == [(items, 100)]
