"""Files as people really save them. No row may be misread, or dropped in silence."""

import base64
import codecs
import gzip
import json

import pytest
from harness.signatures import ETHEREUM
from pairwarp._cli import batches, main, source

# Rows 0 to 2 are valid, row 3 is a mismatch and row 4 is valid. Row 0's message is empty.
BATCH = ETHEREUM.named("valid, 0", "valid, 9", "valid, a shared", "negated", "valid, after")
HEADER = ["name", "pubkey", "message", "signature"]
ROWS = [[f"row {i}", *(row[key] for key in HEADER[1:])] for i, row in enumerate(BATCH.rows)]


def table(header=HEADER, rows=ROWS, cell=str, delimiter=",", end="\n"):
    return "".join(delimiter.join(row) + end for row in [header, *(map(cell, r) for r in rows)])


def with_row(*cells):
    """The table, with a row on line 3."""
    return table(rows=[ROWS[0], cells, *ROWS[1:]])


@pytest.fixture
def run(tmp_path, capsys):
    """Verifies a file's contents, and returns (exit status, verdict, standard error)."""

    def verify(contents, *options):
        path = tmp_path / "input.csv"
        path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        status = main(
            ["verify", str(path), "--scheme=ethereum", "--device=cpu", "--json", *options]
        )
        output = capsys.readouterr()
        return status, json.loads(output.out or "null"), output.err

    return verify


def invalid(verdict, *keys):
    return [tuple(row[key] for key in keys) for row in verdict["invalid"]]


SAVED_AS = {
    "plain": table(),
    "UTF-8 with a mark": codecs.BOM_UTF8 + table(HEADER[1:], [row[1:] for row in ROWS]).encode(),
    **{code: table().encode(code) for code in ("utf-16", "utf-16-le", "utf-16-be", "utf-32")},
    "Windows-1252 in another column": table().replace("row", "rangée").encode("cp1252"),
    "NUL in another column": table().replace("row 1", '"row\0"'),
    "gzip": gzip.compress(table().encode("utf-16")),
    "CRLF": table(end="\r\n"),
    "CR": table(end="\r"),
    "no last line ending": table()[:-1],
    "semicolons": table(delimiter=";").replace("row ", "a, b, "),
    "tabs": table(delimiter="\t"),
    "quotes": table([f'"{name}"' for name in HEADER], cell='"{}"'.format),
    "spaces": table(delimiter=" , "),
    "spaces and quotes": table(cell='"{}"'.format, delimiter=", ").replace("row ", "a, "),
    "a delimiter at each end": table(end=",\n"),
    "header case": table(["Name", "Pub Key", "MESSAGE", " Signature "]),
    "column order": table(HEADER[::-1], [row[::-1] for row in ROWS]),
    "0x": table(cell="0x{}".format),
    "0X and capitals": table(cell=lambda cell: f"0x{cell}".upper()),
    "PostgreSQL": table(cell="\\x{}".format),
    "empty rows below": table() + "\n,,,\n  \n",
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_saved_form_changes_no_verdict(run, form):
    status, verdict, errors = run(SAVED_AS[form])
    assert (status, verdict["rows"], errors) == (1, 5, "")
    assert invalid(verdict, "row", "line", "status") == [(3, 5, "MISMATCH")]


def test_lines_are_counted_through_titles_empty_rows_and_quoted_line_breaks(run):
    body = table().replace("row 1", '\n"row\n""one"""')
    _, verdict, errors = run("sep=,\nSignatures, exported today\n\n" + body)
    assert (verdict["rows"], invalid(verdict, "row", "line")) == (5, [(3, 10)])
    assert "header is on line 4" in errors


NAME, PUBKEY, MESSAGE, SIGNATURE = ROWS[1]


@pytest.mark.parametrize(
    ("cells", "status", "reason"),
    [
        ((NAME, "0xzz", MESSAGE, SIGNATURE), "BAD_ENCODING", "pubkey: not hex"),
        ((NAME, PUBKEY, "1.2E+5", SIGNATURE), "BAD_ENCODING", "message: not hex"),
        ((NAME, PUBKEY, MESSAGE, SIGNATURE[1:]), "BAD_ENCODING", "signature: not hex"),
        ((NAME, PUBKEY[2:], MESSAGE, "é"), "BAD_LENGTH", "pubkey: "),
        ((NAME, "", "", ""), "BAD_LENGTH", "pubkey: "),
        ((NAME, PUBKEY, MESSAGE), "BAD_ENCODING", "the header has 4 cells, but this row has 3"),
        ((*ROWS[1], "more"), "BAD_ENCODING", "the header has 4 cells, but this row has 5"),
        (('"stray', PUBKEY, MESSAGE, SIGNATURE), "BAD_ENCODING", "the header has 4 cells"),
        (HEADER, "BAD_ENCODING", "pubkey: not hex"),
    ],
)
def test_a_broken_row_is_one_invalid_row(run, cells, status, reason):
    _, verdict, _ = run(with_row(*cells))
    assert verdict["rows"] == 6
    assert invalid(verdict, "row", "line", "status") == [(1, 3, status), (4, 6, "MISMATCH")]
    assert verdict["invalid"][0]["reason"].startswith(reason)


def test_two_stray_quotes_hide_no_rows(run):
    _, verdict, _ = run(table().replace("row 1", '"row 1').replace("row 4", 'row 4"'))
    assert (verdict["rows"], invalid(verdict, "line")) == (5, [(3,), (5,)])


@pytest.mark.parametrize(
    ("encoding", "encode"),
    [
        ("utf8", bytes.decode),
        ("base64", lambda message: base64.b64encode(message).decode()),
        ("base64", lambda message: base64.urlsafe_b64encode(message).decode().rstrip("=")),
    ],
)
def test_message_encodings_and_column_names(run, encoding, encode):
    rows = [[key, encode(bytes.fromhex(text)), signature] for _, key, text, signature in ROWS[2:]]
    rows.append([rows[0][0], "shared \udcff", rows[0][2]])
    _, verdict, _ = run(
        table(["k", "m", "s"], rows).encode(errors="surrogateescape"),
        *("--pubkey-column=k", "--message-column=m", "--signature-column=s"),
        f"--message-encoding={encoding}",
    )
    assert invalid(verdict, "row", "status") == [(1, "MISMATCH"), (3, "BAD_ENCODING")]
    assert verdict["invalid"][1]["reason"] == f"message: not {encoding}"


def test_spaces_are_part_of_a_text_message(run):
    name, pubkey, _, signature = ROWS[2]
    rows = [
        [name, pubkey, text, signature] for text in ("shared", " shared", "shared ", '"shared"')
    ]
    _, verdict, _ = run(table(rows=rows), "--message-encoding=utf8")
    assert invalid(verdict, "row") == [(1,), (2,)]


def test_rows_are_numbered_across_batches(run, monkeypatch):
    monkeypatch.setattr(batches, "_MAX_ROWS", 2)
    _, verdict, _ = run(table() + "short\n")
    assert (verdict["rows"], invalid(verdict, "row", "line")) == (6, [(3, 5), (5, 7)])
    assert "cells" in verdict["invalid"][1]["reason"]


UNREADABLE = {
    "no rows": table(rows=[]),
    "no column named 'signature'; the columns are 'name', 'pubkey', 'message', 'sig'": "Title\n"
    + table([*HEADER[:3], "sig"], delimiter=";"),
    "no column named 'pubkey', 'message', 'signature'": table(header=ROWS[0]),
    "columns 1 and 3 are all named 'message'": table(["message", *HEADER[1:]]),
    "line 1 is a row, but the header is on line 2": ",".join(ROWS[0]) + "\n" + table(),
    "binary data": bytes(range(256)),
    "line 7 is longer than the limit": table() + "0" * (source.MAX_LINE + 1),
}


@pytest.mark.parametrize("message", UNREADABLE)
def test_a_file_that_cannot_be_read_gets_no_verdict(run, message):
    status, verdict, errors = run(UNREADABLE[message])
    assert (status, verdict) == (2, None)
    assert "input.csv: " in errors
    assert message in errors
