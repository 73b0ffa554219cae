"""The readers of files, through the commands."""

import contextlib
import csv
import gzip
import io
import json
import tempfile
from pathlib import Path

import pyarrow as arrow
from harness.chains import deposit
from harness.signatures import ETHEREUM
from pairwarp._cli import main
from pyarrow import parquet

from . import damaged, fuzzer, st

NAMES = ["pubkey", "message", "signature"]
CASES = ETHEREUM.named("valid, 8", "valid, 9", "negated", "another message", "valid, after").rows
ROWS = [{name: case[name] for name in NAMES} for case in CASES]
STATUSES = [case["status"] for case in CASES]

TOKENS = [
    *(character.encode() for character in "\"',;\t|\r\n\0 \\{}[]:\x1a\x85\u2028\ufeff"),
    *(b'""', b"\r\n", b"0x", b"\xff", b"\xc3", b"null", b"1e999", b"\\ud800", b"[" * 70),
]
VERIFY = ("verify", "--scheme", "ethereum", "--report", "report.csv")


def delimited(delimiter, quote=""):
    rows = [NAMES, *(row.values() for row in ROWS)]
    return [delimiter.join(quote + cell + quote for cell in row) for row in rows]


LINES = {
    "plain.csv": delimited(","),
    "quoted.csv": delimited(";", '"'),
    "spaced.csv": delimited(", "),
    "rows.tsv": delimited("\t"),
    "rows.jsonl": list(map(json.dumps, ROWS)),
}


def as_parquet():
    file = io.BytesIO()
    parquet.write_table(arrow.Table.from_pylist(ROWS), file, row_group_size=3)
    return file.getvalue()


FILES = {
    **{name: "\n".join(lines).encode() for name, lines in LINES.items()},
    "utf16.csv": "\r\n".join(LINES["plain.csv"]).encode("utf-16"),
    "array.json": json.dumps(ROWS, indent=1).encode(),
    "rows.parquet": as_parquet(),
}


def run(name, data, command, *options):
    """The status of each row by its line, if there is a report, and the verdict if there is one."""
    out, err = io.StringIO(), io.StringIO()
    with tempfile.TemporaryDirectory() as folder:
        file, report = Path(folder, name), Path(folder, "report.csv")
        file.write_bytes(data)
        options = [str(report) if option == report.name else option for option in options]
        with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
            status = main([command, str(file), *options, "--json", "--device", "cpu"])
        rows = list(csv.DictReader(io.StringIO(report.read_text()))) if report.exists() else []
    assert "Traceback" not in err.getvalue()
    if status == 2:
        assert (out.getvalue(), rows) == ("", [])
        assert f"{name}: " in err.getvalue()
        return None, None
    verdict = json.loads(out.getvalue())
    assert verdict["rows"] == verdict["valid"] + len(verdict["invalid"]) > 0
    assert status == bool(verdict["invalid"])
    return {row["line"]: row["status"] for row in rows}, verdict


@fuzzer
def test_any_damage_gives_a_verdict_or_names_the_file(draw):
    name = draw(st.sampled_from(list(FILES)))
    data = damaged(draw, FILES[name], TOKENS)
    run(name, gzip.compress(data) if draw(st.booleans()) else data, *VERIFY)


@fuzzer
def test_damage_to_one_line_changes_no_other_lines_verdict(draw):
    name = draw(st.sampled_from(list(LINES)))
    lines = [line.encode() + b"\n" for line in LINES[name]]
    first, victim = len(lines) - len(ROWS), draw(st.integers(0, len(ROWS) - 1))
    lines[first + victim] = damaged(draw, lines[first + victim][:-1], TOKENS) + b"\n"
    statuses, verdict = run(name, b"".join(lines), *VERIFY)
    if verdict is None:
        # The start of a file decides its format, and broken quotes leave its rows unknown.
        assert first + victim == 0 or (first == 1 and b'"' in lines[first + victim])
        return
    for row, status in enumerate(STATUSES):
        number = len(b"".join(lines[: first + row]).splitlines()) + 1
        assert row == victim or statuses.get(str(number)) == status


@fuzzer
def test_a_truncated_archive_or_array_gives_no_verdict(draw):
    name = draw(st.sampled_from(list(FILES)))
    data = FILES[name]
    if name not in ("array.json", "rows.parquet") or draw(st.booleans()):
        data = gzip.compress(data)
    assert run(name, data[: draw(st.integers(0, len(data) - 1))], *VERIFY) == (None, None)


DEPOSITS = [deposit(1), deposit(2, "hoodi")]


@fuzzer
def test_a_damaged_deposit_file_never_passes_the_bad_deposit(draw):
    text = json.dumps(DEPOSITS, indent=draw(st.sampled_from([None, 1])))
    data = damaged(draw, text.encode(), TOKENS)
    _, verdict = run("deposit_data.json", data, "deposits", "--network", "mainnet")
    if verdict is not None and DEPOSITS[1]["signature"].encode() in data:
        assert verdict["invalid"]
