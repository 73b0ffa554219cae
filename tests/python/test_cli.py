"""The commands: their output, their files and their exit status."""

import csv
import json
import os
import signal
import subprocess
import sys

import pairwarp
import pytest
from harness.command import pairwarp_command

ON_CPU = ("--scheme", "ethereum", "--device", "cpu")


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    """Twelve rows, of which 2, 6 and 10 are invalid."""
    path = tmp_path_factory.mktemp("sample") / "sample.csv"
    run = pairwarp_command("sample", 12, *ON_CPU, "--bad", 3, "-o", path, "--json")
    assert run.returncode == 0, run.stderr
    assert json.loads(run.stdout) == {"file": str(path), "rows": 12, "bad": [2, 6, 10]}
    return path


def test_a_verdict_in_json(sample):
    run = pairwarp_command("verify", sample, *ON_CPU, "--json", "--threads", 1)
    assert (run.returncode, run.stderr) == (1, "")
    verdict = json.loads(run.stdout)
    assert list(verdict) == ["rows", "valid", "invalid", "device", "seconds"]
    assert (verdict["rows"], verdict["valid"], verdict["device"][:4]) == (12, 9, "cpu:")
    assert [(row["row"], row["line"], row["status"]) for row in verdict["invalid"]] == [
        (2, 4, "MISMATCH"),
        (6, 8, "BAD_ENCODING"),
        (10, 12, "INFINITY"),
    ]
    assert verdict["invalid"][2]["reason"].startswith("pubkey: ")


def test_a_verdict_in_text(sample):
    *rows, summary = pairwarp_command("verify", sample, *ON_CPU).stdout.splitlines()
    assert [row.partition(":")[0] for row in rows] == [
        "line 4 (row 2)",
        "line 8 (row 6)",
        "line 12 (row 10)",
    ]
    assert summary.startswith("9 of 12 rows valid, 3 invalid")


def test_a_valid_sample_through_a_pipe():
    options = ("--scheme", "min-sig-aug", "--device", "cpu")
    rows = pairwarp_command("sample", 3, *options, "-o", "-").stdout
    run = pairwarp_command("verify", "-", *options, stdin=rows.encode("utf-16"))
    assert (run.returncode, run.stdout[:17]) == (0, "3 of 3 rows valid")


def test_the_report_has_every_row(sample, tmp_path):
    report = tmp_path / "report.csv"
    report.write_text("older")
    report.chmod(0o600)
    pairwarp_command("verify", sample, *ON_CPU, "--report", report)
    rows = list(csv.DictReader(report.read_text().splitlines()))
    assert [(row["row"], row["line"]) for row in rows] == [(str(i), str(i + 2)) for i in range(12)]
    assert [i for i, row in enumerate(rows) if row["status"] != "VALID"] == [2, 6, 10]
    assert rows[6]["reason"].startswith("signature: ")
    assert (list(tmp_path.iterdir()), report.stat().st_mode & 0o777) == ([report], 0o600)


def test_a_report_is_written_into_a_pipe_not_over_it(sample, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        pairwarp_command("verify", sample, *ON_CPU, "--report", pipe)
        assert len(reader.readlines()) == 13
    assert pipe.is_fifo()


def test_an_interrupted_run_keeps_the_older_report(tmp_path):
    report = tmp_path / "report.csv"
    report.write_text("older")
    with subprocess.Popen(
        [sys.executable, "-m", "pairwarp", "verify", "-", *ON_CPU, "--report", report],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # A shell starts its background jobs with SIGINT ignored, and children inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdin.write(b"a title\npubkey,message,signature" + b"\n" * 2**16)
        process.stdin.flush()
        assert b"header" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert process.communicate()[1] == b"pairwarp: interrupted\n"
    assert process.returncode == 130
    assert (list(tmp_path.iterdir()), report.read_text()) == ([report], "older")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("verify absent.csv --scheme chia", "absent.csv: No such file"),
        ("verify . --scheme chia", "Is a directory"),
        ("verify - --scheme chia", "standard input: no rows"),
        ("verify sample.csv", "--scheme"),
        ("verify sample.csv --scheme bitcoin", "min-pk-pop"),
        ("verify sample.csv --scheme chia --pubkey-column key", "no column named 'key'"),
        ("verify sample.csv --scheme chia --device cuda:99", "cuda"),
        ("verify sample.csv --scheme chia --threads 0", "threads"),
        (
            "verify sample.csv --scheme chia --report absent/report.csv",
            "absent/report.csv: No such",
        ),
        ("verify sample.csv --scheme chia --report ./sample.csv", "overwrite the input"),
        ("sample 0 --scheme chia -o sample.csv", "at least 1"),
        ("sample 2 --scheme chia --bad 3 -o sample.csv", "--bad"),
        ("sample 2 --scheme chia --device tpu -o sample.csv", "tpu"),
    ],
)
def test_a_command_that_cannot_run_says_why_and_loses_nothing(
    sample, monkeypatch, arguments, message
):
    monkeypatch.chdir(sample.parent)
    before = sample.read_bytes()
    run = pairwarp_command(*arguments.split())
    assert (run.returncode, run.stdout) == (2, "")
    assert message in run.stderr
    assert "Traceback" not in run.stderr
    assert (list(sample.parent.iterdir()), sample.read_bytes()) == ([sample], before)


def test_devices():
    listed = json.loads(pairwarp_command("devices", "--json").stdout)
    assert [pairwarp.Device(**device) for device in listed] == pairwarp.devices()
    lines = pairwarp_command("devices").stdout.splitlines()
    for line, device in zip(lines, listed, strict=True):
        assert line.startswith(device["id"])
        assert device["reason"] in line
