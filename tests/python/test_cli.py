"""The commands: their output, their files and their exit status."""

import contextlib
import csv
import json
import os
import pty
import signal
import subprocess
import sys

import pairwarp
import pytest
from harness.command import pairwarp_command, python
from harness.files import HEADER, ROWS, invalid, table, verify_files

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


def test_several_files_and_a_name_that_looks_like_a_formula(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    files = {"a.csv": table(), "empty.csv": table(rows=[]), "=1+1": table(rows=ROWS[2:])}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    status, verdict, errors = verify_files(capsys, *files, "--report=report.csv")
    assert (status, verdict["rows"], errors) == (1, 8, "pairwarp: empty.csv: no rows\n")
    assert invalid(verdict, "row", "file", "file_row", "line") == [
        (3, "a.csv", 3, 5),
        (6, "=1+1", 1, 3),
    ]
    assert (tmp_path / "report.csv").read_text().endswith("\n7,4,VALID,,'=1+1,2\n")


def test_a_report_on_standard_output_has_it_to_itself(sample):
    run = pairwarp_command("verify", sample, *ON_CPU, "--report", "-")
    assert [len(row) for row in csv.reader(run.stdout.splitlines())] == [4] * 13
    assert "9 of 12 rows valid" in run.stderr


def test_a_terminal_gets_a_bar_that_is_erased(sample):
    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "pairwarp", "verify", sample, *ON_CPU]
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=terminal)
    os.close(terminal)
    shown = b""
    with open(screen, "rb", buffering=0) as file, contextlib.suppress(OSError):
        while more := file.read(1024):
            shown += more
    assert shown.startswith(b"\r[")
    assert b"%" in shown
    assert shown.endswith(b"\r\x1b[K")


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ("--scheme=chia", "4 of the first 5 are with --scheme min-pk-pop (ethereum)\n"),
        ("--scheme=min-sig-pop", "with --scheme min-pk-pop (ethereum)\n"),
    ],
)
def test_when_no_row_is_valid_the_scheme_that_fits_is_named(verify_contents, options, advice):
    status, verdict, errors = verify_contents(table(), *options.split())
    assert (status, verdict["valid"]) == (1, 0)
    assert errors.endswith(advice)


def test_when_no_row_is_valid_the_encoding_that_fits_is_named(verify_contents):
    name, pubkey, _, signature = ROWS[2]
    _, _, errors = verify_contents(table(HEADER, [[name, pubkey, "shared", signature]]))
    assert errors.endswith("1 of the first 1 are with --message-encoding utf8\n")


def test_forged_rows_get_no_advice(verify_contents):
    status, _, errors = verify_contents(table(rows=ROWS[3:4]))
    assert (status, errors) == (1, "")


def test_a_report_is_written_into_a_pipe_not_over_it(sample, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        pairwarp_command("verify", sample, *ON_CPU, "--report", pipe)
        assert len(reader.readlines()) == 13
    assert pipe.is_fifo()


def in_shell(sample, options):
    """Runs `verify` with a shell to redirect its output."""
    script = f'"$0" -m pairwarp verify "$1" {" ".join(ON_CPU)} {options}'
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    command = ["sh", "-c", script, sys.executable, sample]
    return subprocess.run(command, env=environment, capture_output=True, text=True)


@pytest.mark.parametrize(
    "options", ["/dev/stdout >> log", "/dev/stderr 2>> log", "/dev/fd/5 5>> log", "log >> log"]
)
def test_a_report_is_added_to_a_log_that_the_shell_opened(sample, tmp_path, monkeypatch, options):
    monkeypatch.chdir(tmp_path)
    (log := tmp_path / "log").write_text("older\n")
    run = in_shell(sample, f"--report {options}")
    older, header, *rows = log.read_text().splitlines()
    assert (run.returncode, older, header, len(rows)) == (1, "older", "row,line,status,reason", 12)
    assert "9 of 12 rows valid" in run.stdout + run.stderr


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("> /dev/full", "No space left"),
        ("--help > /dev/full", "No space left"),
        ("--report /dev/full", "No space left"),
        ("--json > /dev/full 2>&1", ""),
        ("absent.csv 2> /dev/full", ""),
        (">&-", "standard output is closed"),
    ],
)
def test_output_that_cannot_be_written_is_status_2(sample, options, message):
    run = in_shell(sample, options)
    assert (run.returncode, message in run.stderr) == (2, True)
    assert "Exception" not in run.stderr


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
        process.stdin.write(b"a title\npubkey,message,signature\n" + b" " * 2**18 + b"\n")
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
        ("verify sample.csv sample.csv --scheme chia", "named twice"),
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


def test_only_tables_need_pyarrow():
    run = python("-c", "import sys, pairwarp._cli; print('pyarrow' in sys.modules)")
    assert run.stdout == "False\n"


def test_devices():
    listed = json.loads(pairwarp_command("devices", "--json").stdout)
    assert [pairwarp.Device(**device) for device in listed] == pairwarp.devices()
    lines = pairwarp_command("devices").stdout.splitlines()
    for line, device in zip(lines, listed, strict=True):
        assert line.startswith(device["id"])
        assert device["reason"] in line
