"""bench/gpu under the emulator: the budgets of the static report, and `make gpu-check`.

Both read the build folder, which is build unless PAIRWARP_BUILD names another.
"""

import importlib
import json
import os
import subprocess
import time
from pathlib import Path

import pytest
from harness import ROOT, cannot_test
from harness.backends import LAYOUTS, emulated
from harness.command import python

BUILD = Path(os.environ.get("PAIRWARP_BUILD", ROOT / "build")).resolve()
SMALL = ["--curves", "bls12-381", "--tests", "test_known_answers and bn254n", "--runs", 1]
SMALL += ["--skip", "sweep"]
SMALLEST = [*SMALL, "--layouts", "thread", "--sizes", 1]


@pytest.fixture(autouse=True)
def in_the_built_project(monkeypatch):
    if not emulated() or not (BUILD / "generated" / "bls12_381_field_products.fatbin").exists():
        cannot_test(f"this needs the emulator, and all the targets of {BUILD}")
    monkeypatch.chdir(ROOT)
    monkeypatch.syspath_prepend(ROOT)


def static_report(*arguments):
    return python("-m", "bench.gpu.report", "--build-dir", BUILD, *arguments)


def test_every_budget_holds():
    run = static_report()
    assert run.returncode == 0, run.stderr
    assert all(f"| bls12-381 | {layout} |" in run.stdout for layout in LAYOUTS)


# Limits that no kernel can meet: a product of 12 limbs has 2 * 12^2 wide multiplies, and a pairing
# has thousands of products in each lane.
@pytest.mark.parametrize(
    ("subject", "limit", "complaint"),
    [
        ("product bls12-381", "wide_multiplies = 287", "is 288, and its budget 287"),
        ("pairing bn254n thread", "wide_multiplies = 10_000", "and its budget 10,000"),
        ("kernel bn254 thread gt_v*", "stack_bytes = 0", "thread gt_verdict: stack_bytes is"),
        ("product bn254", "instrucions = 1_000", "there is no figure instrucions"),
        ("kernel bn254 thread absent", "registers = 255", "has no kernel named absent"),
        ("produce bn254", "instructions = 1_000", "a subject is"),
    ],
)
def test_a_broken_or_meaningless_budget_fails(tmp_path, subject, limit, complaint):
    (tmp_path / "budgets.ini").write_text(f"[{subject}]\n{limit}\n")
    run = static_report("--budgets", tmp_path / "budgets.ini")
    assert run.returncode == 1
    assert complaint in run.stderr


def test_a_figure_may_equal_its_budget(tmp_path):
    (tmp_path / "budgets.ini").write_text("[product bn254]\nwide_multiplies = 128\n")
    assert static_report("--budgets", tmp_path / "budgets.ini").returncode == 0


def test_spills_are_seen_under_the_options_that_a_module_was_built_with(tmp_path):
    """24 registers cannot hold a product of 20 limbs."""
    gpu = importlib.import_module("bench.gpu")
    compiled = importlib.import_module("bench.gpu.report.compiled")
    listing = compiled.run_tool(
        BUILD, "cuobjdump", "--dump-ptx", gpu.fat_binary(BUILD, "bn638", "field_products")
    ).stdout
    (tmp_path / "chain.ptx").write_text(listing[listing.index(".version") :])
    (tmp_path / "CMakeCache.txt").symlink_to(BUILD / "CMakeCache.txt")
    image = gpu.fat_binary(tmp_path, "bn638", "field_products")
    image.parent.mkdir()
    options = ["-fatbin", "-gencode=arch=compute_75,code=compute_75", "-Xptxas=--maxrregcount=24"]
    compiled.run_tool(BUILD, "nvcc", *options, tmp_path / "chain.ptx", "-o", image)

    for folder, spills in ((BUILD, False), (tmp_path, True)):
        (kernel,) = compiled.compile_kernels(folder, "bn638", "field_products", "*").values()
        assert (compiled.resources(kernel)["spill_bytes"] > 0) == spills


def gpu_check(folder, *arguments, **environment):
    """The run, and the report that it left in $OUT."""
    command = ["-m", "bench.gpu.check", "--no-build", "--build-dir", BUILD, "--seconds", 2000]
    run = python(*command, *arguments, OUT=str(folder), **environment)
    return run, json.loads((folder / "gpu-check.json").read_text())


def statuses(report):
    return {name: step["status"] for name, step in report["steps"].items()}


def stand_in_sanitizer(folder, script):
    program = folder / "sanitizer"
    program.write_text(f"#!/bin/sh\n{script}\n")
    program.chmod(0o755)
    return ["--sanitizer", program]


def test_the_check_passes_and_says_what_it_dropped_and_that_it_is_emulated(tmp_path):
    run, report = gpu_check(tmp_path, *SMALL, "--layouts", *LAYOUTS, "--sizes", 1, 3, 2**24)
    assert run.returncode == 0, run.stdout + run.stderr
    assert (report["passed"], report["emulated"]) == (True, True)
    assert "EMULATED" in report["warning"]
    assert "EMULATED" in run.stdout

    steps = report["steps"]
    assert steps["vectors"]["passed"] == dict.fromkeys(LAYOUTS, 1)
    assert steps["sanitizer"]["status"] == "skipped"
    assert [result["curve"] for result in steps["ceiling"]["results"]] == ["bls12-381"]
    series = {(name, layout) for name in ("pairing", "verify-min-pk") for layout in LAYOUTS}
    for kind, sizes in (("results", {1, 3}), ("dropped", {2**24})):
        found = {(r["workload"], r["layout"], r["items"]) for r in steps["speed"][kind]}
        assert found == {(*one, size) for one in series for size in sizes}
    assert f"dropped pairing in thread at {2**24}" in run.stdout

    assert steps["first_pairing"]["right"] == list(LAYOUTS)
    for profile in steps["profile"]["results"]:
        assert profile["items"] == 3
        assert 0 < profile["host_share"] < 1
        launches = {kernel["kernel"]: kernel["launches"] for kernel in profile["kernels"]}
        assert launches["bls12_381_shared_miller_loop"] == 1
    assert len(steps["profile"]["results"]) == 2


def test_the_sweep_tries_each_size_of_block_and_of_chunk():
    command = ["-m", "bench.gpu.check.tuning", "sweep", "--layout=thread", "--items=1"]
    run = python(*command)
    records = [json.loads(line) for line in run.stdout.splitlines()]
    assert run.returncode == 0, run.stderr
    assert {record.get("block_threads") for record in records} == {None, 32, 64, 128, 256}
    assert {record.get("rows_per_thread") for record in records} == {None, 1, 2, 4, 8, 16}
    run = python(*command, PAIRWARP_CUDA_ROWS_PER_THREAD="many")
    assert "PAIRWARP_CUDA_ROWS_PER_THREAD must be from 1 to 32" in run.stderr


def test_overlapping_launches_count_once_as_busy_time():
    tuning = importlib.import_module("bench.gpu.check.tuning")
    assert tuning.covered([(5, 9), (1, 3), (2, 4), (6, 7)]) == 7


def test_the_hosts_cost_is_measured_on_both_workloads():
    """The figures themselves are for `make host-cost` to show."""
    program = BUILD / "bench" / "host" / "pairwarp_host_cost"
    output = subprocess.check_output([program, "--json", "--short"], text=True)
    figures = json.loads(output.splitlines()[-1])
    assert sorted(figures) == ["pairing", "verify"]
    assert all(figure > 0 for figure in figures.values())


def test_a_gpu_that_miscomputes_fails_every_step_that_uses_it(tmp_path):
    sanitizer = stand_in_sanitizer(tmp_path, 'shift 4; exec "$@"')
    run, report = gpu_check(tmp_path, *SMALLEST, *sanitizer, PAIRWARP_EMULATOR_MISCOMPUTE="*")
    assert (run.returncode, report["passed"]) == (1, False)
    assert statuses(report) == {"device": "passed", "build": "passed"} | dict.fromkeys(
        ["first_pairing", "vectors", "ceiling", "sanitizer", "speed"], "failed"
    ) | dict.fromkeys(["profile", "sweep"], "skipped")
    assert "products on bls12-381 are wrong" in report["steps"]["ceiling"]["output"]
    assert report["steps"]["speed"]["results"] == []


def test_wrong_values_are_not_timed_even_if_the_library_returns_them():
    command = ["-m", "bench.gpu.check.speed", "--layouts", "thread", "--sizes", 1]
    run = python(*command, PAIRWARP_EMULATOR_CORRUPT_STORES="*gt_encode_rows")
    pairing, verify = map(json.loads, run.stdout.splitlines())
    assert run.returncode == 1
    assert "error" in pairing
    assert "seconds" in verify


def test_one_finding_of_the_sanitizer_fails_the_check_but_does_not_end_it(tmp_path):
    script = 'test "$2" = memcheck || { echo Barrier error; exit 1; }; shift 4; exec "$@"'
    run, report = gpu_check(tmp_path, *SMALLEST, *stand_in_sanitizer(tmp_path, script))
    assert run.returncode == 1
    assert [name for name, status in statuses(report).items() if status == "failed"] == [
        "sanitizer"
    ]
    assert statuses(report)["speed"] == "passed"
    assert report["steps"]["sanitizer"]["clean"] == ["memcheck"]
    assert "Barrier error" in report["steps"]["sanitizer"]["output"]


def test_with_no_gpu_there_is_still_a_report(tmp_path):
    run, report = gpu_check(tmp_path, PAIRWARP_EMULATOR_DEVICES="0")
    assert (run.returncode, report["passed"]) == (1, False)
    assert "CUDA_ERROR_NO_DEVICE" in report["steps"]["device"]["output"]
    assert statuses(report)["speed"] == "not run"


def test_a_program_that_hangs_is_stopped_with_its_children():
    process = importlib.import_module("bench.gpu.check.process")
    # The child holds the pipes, so this returns only once it has gone too.
    outcome = process.run(["sh", "-c", "sleep 3600 & wait"], time.monotonic() + 0.2, {})
    with pytest.raises(process.StepError, match="ran out of time"):
        outcome.require_success()
