"""Files as people really save them. No row may be misread, or dropped in silence."""

import base64
import codecs
import csv
import gzip
import io
import random

import pytest
from harness.files import HEADER, ROWS, invalid, open_reader, pieces_of, read, table
from pairwarp import _batches
from pairwarp._formats import source


def with_row(*cells):
    """The table, with a row on line 3."""
    return table(rows=[ROWS[0], cells, *ROWS[1:]])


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
    "guarded from a spreadsheet": table(cell='="{}"'.format),
    "two gzip members": gzip.compress(table()[:300].encode())
    + gzip.compress(table()[300:].encode()),
    "PostgreSQL": table(cell="\\x{}".format),
    "empty rows below": table() + "\n,,,\n  \n",
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_saved_form_changes_no_verdict(verify_contents, form):
    status, verdict, errors = verify_contents(SAVED_AS[form])
    assert (status, verdict["rows"], errors) == (1, 5, "")
    assert invalid(verdict, "row", "line", "status") == [(3, 5, "MISMATCH")]


def test_lines_are_counted_through_titles_empty_rows_and_quoted_line_breaks(verify_contents):
    body = table().replace("row 1", '\n"row\n""one"""')
    _, verdict, errors = verify_contents("sep=,\nSignatures, exported today\n\n" + body)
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
        (HEADER, "BAD_ENCODING", "pubkey: not hex"),
    ],
)
def test_a_broken_row_is_one_invalid_row(verify_contents, cells, status, reason):
    _, verdict, _ = verify_contents(with_row(*cells))
    assert verdict["rows"] == 6
    assert invalid(verdict, "row", "line", "status") == [(1, 3, status), (4, 6, "MISMATCH")]
    assert verdict["invalid"][0]["reason"].startswith(reason)


def test_a_quote_that_holds_other_rows_is_remarked_on(verify_contents):
    text = table().replace("row 1", '"row 1').replace("row 4", 'row 4"')
    _, verdict, errors = verify_contents(text)
    assert verdict["rows"] == len(list(csv.DictReader(io.StringIO(text)))) == 2
    assert "line 3: a quote holds what looks like other rows; lines 3 to 6" in errors


SIGNED = f"{ROWS[2][1]},{ROWS[2][3]}"  # The message is "shared".


def test_a_message_of_two_lines_that_look_like_rows_is_one_row(verify_contents):
    text = f'pubkey,signature,message\n{SIGNED},"shared\n{SIGNED},shared"\n'
    _, verdict, _ = verify_contents(text, "--message-encoding=utf8")
    assert (verdict["rows"], invalid(verdict, "line", "status")) == (1, [(2, "MISMATCH")])


@pytest.mark.parametrize(
    "header", ['pubkey,signature,message,"a, b"', "pubkey, signature, message"]
)
def test_spaces_in_the_header_strip_no_message(verify_contents, header):
    text = f"{header}\n{SIGNED}, shared,\n"
    _, verdict, errors = verify_contents(text, "--message-encoding=utf8")
    assert invalid(verdict, "line", "status") == [(2, "MISMATCH")]
    assert errors.endswith("1 of the first 1 are with no space before the message\n")


@pytest.mark.parametrize(
    ("encoding", "encode"),
    [
        ("utf8", bytes.decode),
        ("base64", lambda message: base64.b64encode(message).decode()),
        ("base64", lambda message: base64.urlsafe_b64encode(message).decode().rstrip("=")),
    ],
)
def test_message_encodings_and_column_names(verify_contents, encoding, encode):
    rows = [[key, encode(bytes.fromhex(text)), signature] for _, key, text, signature in ROWS[2:]]
    rows.append([rows[0][0], "shared \udcff", rows[0][2]])
    _, verdict, _ = verify_contents(
        table(["k", "m", "s"], rows).encode(errors="surrogateescape"),
        *("--pubkey-column=k", "--message-column=m", "--signature-column=s"),
        f"--message-encoding={encoding}",
    )
    assert invalid(verdict, "row", "status") == [(1, "MISMATCH"), (3, "BAD_ENCODING")]
    assert verdict["invalid"][1]["reason"] == f"message: not {encoding}"


def test_spaces_are_part_of_a_text_message(verify_contents):
    name, pubkey, _, signature = ROWS[2]
    rows = [
        [name, pubkey, text, signature] for text in ("shared", " shared", "shared ", '"shared"')
    ]
    _, verdict, _ = verify_contents(table(rows=rows), "--message-encoding=utf8")
    assert invalid(verdict, "row") == [(1,), (2,)]


@pytest.mark.parametrize("threads", [1, 8])
def test_rows_are_numbered_across_batches(verify_contents, monkeypatch, threads):
    monkeypatch.setattr("pairwarp._job.Job.batch_rows", 2)
    with pieces_of(1):
        _, verdict, _ = verify_contents(table() + "short\n", f"--threads={threads}")
    assert (verdict["rows"], invalid(verdict, "row", "line")) == (6, [(3, 5), (5, 7)])
    assert "cells" in verdict["invalid"][1]["reason"]


LONG = (table() + " " * 2**18).encode()  # So its end is read after its rows.
UNREADABLE = {
    "no rows": table(rows=[]),
    "no column named 'signature'; the columns are 'name', 'pubkey', 'message', 'sig'": "Title\n"
    + table([*HEADER[:3], "sig"], delimiter=";"),
    "no column named 'pubkey', 'message', 'signature'": table(header=ROWS[0]),
    "columns 1 and 3 are all named 'message'": table(["message", *HEADER[1:]]),
    "line 1 is a row, but the header is on line 2": ",".join(ROWS[0]) + "\n" + table(),
    "binary data": bytes(range(256)),
    "gzip data is truncated or damaged (Compressed file ended": gzip.compress(LONG)[:-4],
    "gzip data is truncated or damaged (CRC": gzip.compress(LONG)[:-8] + bytes(8),
    "save the sheet as CSV": b"PK\x03\x04" + bytes(100),
    "line 7: a quote in this row is never closed": table() + 'a","b\n' * 2000,
    "line 3: a quote in this row is never closed": with_row('"stray', *ROWS[1][1:]),
    "line 6: a quote in this row is never": table()[:-193] + f'"{ROWS[4][3]}',
    "line 3: broken quotes, found on line 3": with_row(NAME, PUBKEY, '"00"11', SIGNATURE),
    "line 1: broken quotes": table(['"na"me', *HEADER[1:]]),
    "columns 1 and 3 are all named 'message': rename": table(["Message", *HEADER[1:]]),
    "line 1 is longer than the limit of 262,144": "," * 2**19,
    "line 7: this row is longer than the limit": table() + '"' + ("0" * 1023 + "\n") * 2**14,
    "line 7 is longer than the limit": table() + "0" * (source.MAX_LINE + 1),
}


@pytest.mark.parametrize("message", UNREADABLE)
def test_a_file_that_cannot_be_read_gets_no_verdict(verify_contents, message):
    status, verdict, errors = verify_contents(UNREADABLE[message])
    assert (status, verdict) == (2, None)
    assert "input: " in errors
    assert message in errors


def test_hex_that_looks_like_a_number_keeps_its_digits(tmp_path):
    (path := tmp_path / "input").write_text("pubkey,message,signature\n00,0012,12e4\n")
    assert read(path) == [(2, (b"00", b"0012", b"12e4"))]


def test_a_message_past_the_limit_is_one_invalid_row(verify_contents):
    text = with_row(NAME, PUBKEY, "a" * (_batches.MAX_MESSAGE + 1), SIGNATURE)
    _, verdict, _ = verify_contents(text, "--message-encoding=utf8")
    assert invalid(verdict, "line", "status", "reason")[0] == (
        3,
        "BAD_LENGTH",
        "message: longer than the limit of 8,388,608 bytes",
    )


def test_broken_utf16_is_no_part_of_a_message(verify_contents):
    text = with_row(NAME, PUBKEY, "\ud800", SIGNATURE).encode("utf-16", "surrogatepass")
    _, verdict, _ = verify_contents(text, "--message-encoding=utf8")
    assert invalid(verdict, "line", "reason")[0] == (3, "message: not utf8")


@pytest.mark.parametrize("seed", range(10))
def test_no_cut_into_chunks_or_parts_changes_a_row(tmp_path, seed):
    rng = random.Random(seed)
    notes = ["", "a", 'a "b"', "\ufeff", "a\nb", "\r", "\n".join(map(",".join, ROWS))]
    rows = [[rng.choices(notes, [9, 9, 3, 1, 1, 1, 1])[0], *row[1:]] for row in ROWS * 12]
    text = io.StringIO()
    csv.writer(text, quoting=rng.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL])).writerows(
        [HEADER, *rows[:30], [], ["short"], *rows[30:]]
    )
    (path := tmp_path / "input").write_bytes(f"\ufeff{text.getvalue()}".encode())
    whole = read(path)
    assert [cells for _, cells in whole if not isinstance(cells, str)] == [
        tuple(cell.encode() for cell in row[1:]) for row in rows
    ]
    for size in (1, 700):
        with pieces_of(size):
            assert read(path, threads=3) == whole
            with open_reader(path) as reader:
                parts = reader.parts(rng.randrange(1, 1000))
        assert len(parts) > 5
        assert [row for part in parts for row in read(path, part)] == whole
