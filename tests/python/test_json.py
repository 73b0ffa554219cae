"""JSON and JSON Lines, as rows for `verify` and as whole values for the other commands."""

import gzip
import json
import sys

import pytest
from harness.command import in_new_process
from harness.files import HEADER, OBJECTS, invalid, read
from pairwarp._formats import json_text
from pairwarp._formats.json_value import MAX_NESTING, Parser
from pairwarp._formats.source import MAX_LINE, InputError

LINES = [json.dumps(row) for row in OBJECTS]
JSON_LINES = "\n".join(LINES) + "\n"
ROWS = ",\n".join(LINES)

# Each with the line of row 3.
SAVED_AS = {
    "lines": (JSON_LINES, 4),
    "lines with CRLF and gaps": (JSON_LINES.replace("\n", "\r\n\r\n"), 7),
    "lines in UTF-16 and gzip": (gzip.compress(JSON_LINES.encode("utf-16")), 4),
    "lines of two files joined": ("\n".join(LINES[:2]) + "\ufeff" + "\n".join(LINES[2:]), 3),
    "lines with other spellings": (JSON_LINES.replace('"pubkey": "', '"Pub_Key": "0x', 2), 4),
    "an array": (json.dumps(OBJECTS), 1),
    "an array with a mark": (json.dumps(OBJECTS).encode("utf-8-sig"), 1),
    "an array with a row on each line": ("[\n" + ROWS + ",\n]", 5),
    "an indented array": (json.dumps(OBJECTS, indent=2), 20),
    "indented objects": ("\n".join(json.dumps(row, indent=2) for row in OBJECTS), 19),
    "an envelope": (json.dumps({"count": 5, "data": OBJECTS}), None),
    "an envelope over lines": ('{"data": [\n' + ROWS + "\n]}", None),
    "an envelope with its count first": ('{\n"count": 5,\n"data": [\n' + ROWS + "\n]\n}", None),
    "an envelope that opens on a row's line": ('{"data":[' + ROWS + "]}", None),
    "an envelope with a message": (json.dumps({"meta": {"message": "ok"}, "data": OBJECTS}), None),
    "two spellings that agree": (
        "\n".join(json.dumps(row | {"PubKey": row["pubkey"]}) for row in OBJECTS),
        4,
    ),
    "columns": (json.dumps({key: [row[key] for row in OBJECTS] for key in HEADER}), None),
    "pandas' columns": (
        json.dumps({key: {i: row[key] for i, row in enumerate(OBJECTS)} for key in HEADER}),
        None,
    ),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_saved_form_changes_no_verdict(verify_contents, form):
    contents, line = SAVED_AS[form]
    status, verdict, errors = verify_contents(contents)
    assert (status, verdict["rows"], errors) == (1, 5, "")
    assert invalid(verdict, "row", "line", "status") == [(3, line, "MISMATCH")]


BROKEN_LINES = {
    "broken JSON: unterminated string": LINES[1][:-9],
    "broken JSON: expecting value": "a title",
    "broken JSON: nested deeper than the limit of 64 levels": '{"a": ' + "[" * 10**5,
    "not a JSON object": "null",
    "pubkey: missing": "{}",
    "message: missing": json.dumps(OBJECTS[1] | {"message": None}),
    "signature: not hex": json.dumps(OBJECTS[1] | {"signature": [1, 2]}),
    "the key 'message' is there twice": '{"message": "00", ' + LINES[1][1:],
    "several keys could be 'message'": '{"MESSAGE": "", ' + LINES[1][1:],
    "there are other rows inside this one, under 'a'": json.dumps(OBJECTS[1] | {"a": [OBJECTS[3]]}),
}


@pytest.mark.parametrize("reason", BROKEN_LINES)
@pytest.mark.parametrize("row", [0, 2])
def test_a_broken_line_is_one_invalid_row(verify_contents, reason, row):
    _, verdict, _ = verify_contents("\n".join([*LINES[:row], BROKEN_LINES[reason], *LINES[row:]]))
    assert (verdict["rows"], verdict["valid"]) == (6, 4)
    assert invalid(verdict, "line", "status", "reason")[0] == (row + 1, "BAD_ENCODING", reason)


UNREADABLE = {
    "no rows": "[]",
    "JSON seems to start on line 2": "// a comment\n" + json.dumps(OBJECTS, indent=2),
    "no column named 'pubkey'; the columns are 'name', 'key', ": JSON_LINES.replace("pubk", "k"),
    "is a row, and has more under 'data'": json.dumps(OBJECTS[0] | {"data": OBJECTS}),
    "under both 'a' and 'last'": json.dumps({"a": OBJECTS[:3], "last": {"row": OBJECTS[3]}}),
    "the columns are 'row', 'row.name', 'row.pubkey'": json.dumps({"row": OBJECTS[0]}),
    "the columns are 'name', 'key'": json.dumps({"data": OBJECTS}).replace("pubk", "k"),
    "under both 'a' and 'b'": json.dumps({"a": OBJECTS[:3], "b": OBJECTS[3:]}),
    "line 1: each row must be a JSON object": json.dumps([list(OBJECTS[0].values())]),
    "line 1: broken JSON: the file ends inside the array": json.dumps(OBJECTS)[:-1],
    "line 2: broken JSON: expecting ',' or ']'": f"[{LINES[0]}\n{LINES[1]}]",
    "line 28: broken JSON: unterminated string": json.dumps(OBJECTS, indent=2)[:-260],
    "different numbers of rows": json.dumps({"pubkey": [], "message": [""], "signature": []}),
    "nested deeper than the limit": "[" * 10**6,
    "longer than the limit": '["' + "0" * MAX_LINE,
}


@pytest.mark.parametrize("message", UNREADABLE)
def test_a_file_that_cannot_be_read_gets_no_verdict(verify_contents, message):
    status, verdict, errors = verify_contents(UNREADABLE[message])
    assert (status, verdict) == (2, None)
    assert message in errors


def test_a_line_of_many_values_is_one_invalid_row(verify_contents):
    _, verdict, _ = verify_contents(f"{LINES[0]}\n{'0 ' * 10**6}\n")
    assert (verdict["rows"], invalid(verdict, "line", "reason")) == (2, [(2, "not a JSON object")])


def test_braces_in_a_string_do_not_hide_deep_nesting(verify_contents):
    status, _, errors = verify_contents('{"a": {"b": "}}", "c": ' + "[" * 10**5)
    assert (status, "nested deeper than the limit" in errors) == (2, True)


def test_a_lone_row_with_two_spellings_is_invalid(verify_contents):
    _, verdict, _ = verify_contents(json.dumps(OBJECTS[1] | {"Message": "00"}))
    assert invalid(verdict, "reason") == [("several keys could be 'message'",)]


@pytest.mark.parametrize("form", ["lines", "array"])
def test_nested_columns(verify_contents, form):
    rows = [{"signer": {"Key": row["pubkey"]}, "data": {"signed": row}} for row in OBJECTS]
    rows.append(rows[0] | {"signer": None})
    _, verdict, _ = verify_contents(
        "\n".join(map(json.dumps, rows)) if form == "lines" else json.dumps(rows),
        "--pubkey-column=signer.key",
        "--message-column=data.signed.message",
        "--signature-column=data.signed.signature",
    )
    assert invalid(verdict, "row", "status") == [(3, "MISMATCH"), (5, "BAD_ENCODING")]
    assert verdict["invalid"][1]["reason"] == "pubkey: missing"


def test_a_number_in_a_row_is_read_as_it_is_spelled(tmp_path):
    (path := tmp_path / "input").write_text('{"a": 12e4, "b": 1200}\n' * 2)
    assert read(path, names="ab") == [(1, (b"12e4", b"1200")), (2, (b"12e4", b"1200"))]


def test_a_read_may_end_anywhere_in_a_record():
    values = [{"a": ["😀\\", -1.5e-7, None, True]}, 123456, "]é", False, -1.25e30, {}] * 2
    lines = (json.dumps(value, ensure_ascii=i < 6) for i, value in enumerate(values))
    text = ("[\n" + ",\n".join(lines) + "]").encode()
    for size in range(1, 70):
        pieces = (text[start : start + size] for start in range(0, len(text), size))
        records = list(json_text.Scanner(pieces, Parser()).records())
        assert records == [(line, value, None) for line, value in enumerate(values, start=2)]


def test_a_whole_value_may_be_padded_with_zero_bytes(tmp_path):
    (path := tmp_path / "input").write_text('{"a": 1}\n\0\0\0')
    assert json_text.load_json(str(path)) == {"a": 1}


# The starts of objects whose strings could pass for brackets, or hide them.
DECOYS = ['{"a": ', '{"}": ', r'{"\"}": ', r'{"\\": ', '{"' + "[{" * MAX_NESTING + '": ']


@pytest.mark.parametrize("start", DECOYS, ids=lambda text: text[:8])
def test_a_value_may_nest_as_deep_as_the_limit_and_no_deeper(tmp_path, start):
    lists = "[" * (MAX_NESTING - 1) + "]" * (MAX_NESTING - 1)
    (path := tmp_path / "input").write_text(f"{start}{lists}}}", "utf-16")
    assert json_text.load_json(str(path)) == json.loads(path.read_bytes())
    path.write_text(f"{start}[{lists}]}}")
    with pytest.raises(InputError, match="nested deeper"):
        json_text.load_json(str(path))


def load_with_no_limit_on_recursion(path):
    sys.setrecursionlimit(10**9)
    with pytest.raises(InputError, match="nested deeper"):
        json_text.load_json(path)


def test_deep_nesting_cannot_overflow_the_stack(tmp_path):
    (path := tmp_path / "input").write_text("[" * 10**6)
    in_new_process(load_with_no_limit_on_recursion, str(path))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" ", "the file is empty"),
        ("{}\n{}", "line 2: there is more"),
        ("{}\0{}", "line 1: there is more"),
        ('{"a": {"b": 1, "b": 2}}', "line 1: the key 'b' is there twice"),
        ("[" * 65 + "]" * 65, "line 1: broken JSON: nested deeper"),
        ("1" * 641, "line 1: a number has more than 640 digits"),
    ],
    ids=lambda value: value[:20],
)
def test_a_whole_value_that_is_refused(tmp_path, text, message):
    (path := tmp_path / "input").write_text(text)
    with pytest.raises(InputError, match=f"input: {message}"):
        json_text.load_json(str(path))
