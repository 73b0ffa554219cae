"""The readers against Python's csv and json, on text that nobody would write."""

import csv
import io
import json
import tempfile
from pathlib import Path

from harness.files import pieces_of, read
from pairwarp._formats.cells import Cells, Flaw
from pairwarp._formats.decoding import decoded
from pairwarp._formats.source import InputError

from . import damaged, fuzzer, st

SIZES = st.sampled_from([1, 7, 40, 2**20])


def rows_of(data, size):
    """The columns a and b, or None for a bad file."""
    with tempfile.TemporaryDirectory() as folder, pieces_of(size):
        (path := Path(folder, "input")).write_bytes(data)
        try:
            return read(path, names="ab")
        except InputError:
            return None


def csv_rows(text):
    """What `rows_of` must give, with `str` in place of each fault."""
    reader, rows = csv.reader(io.StringIO(text, newline=""), strict=True), []
    line = 1
    try:
        for cells in reader:
            if "".join(cells).strip():
                fits = len(cells) >= 2 and not "".join(cells[2:]).strip()
                rows.append((line, tuple(cell.encode() for cell in cells[:2]) if fits else str))
            line = reader.line_num + 1
    except csv.Error:
        return None
    return rows[1:]


def without_reasons(rows):
    return rows and [(line, str if isinstance(row, str) else row) for line, row in rows]


@fuzzer
def test_any_text_gives_the_rows_of_pythons_csv(draw):
    cell = st.lists(st.sampled_from(["x", "x", "é", " ", '"', '""', "\\", "\ufeff", ",", "\n"]))
    cell = st.builds(str.format, st.sampled_from(["{}", '"{}"']), cell.map("".join))
    line = st.builds("{},{}{}".format, cell, cell, st.sampled_from(["\n", "\r\n", "\r", ""]))
    text = "a,b\n" + "".join(draw(st.lists(line, max_size=4)))
    assert without_reasons(rows_of(text.encode(), draw(SIZES))) == csv_rows(text)


JSON_TOKENS = [
    *(character.encode() for character in '"{}[]:, \\\0\t\r\n'),
    *(b"null", b"1", b'"a":"z",', b'"A":"z",', b'"\\u0061":"z",', b"\\ud800", b"\\udc00", b"\xff"),
    *(b"}{", b"}]{", b"}\0{", b'"c":{"a":"","b":""},'),
]


def json_row(line):
    """The cells of a line that is one object, with each key once and no other row inside."""

    def unique(pairs):
        if len(dict(pairs)) < len(pairs):
            raise ValueError
        return dict(pairs)

    try:
        text = line.decode(errors="surrogateescape")
        row = json.loads(text, object_pairs_hook=unique, parse_int=str, parse_float=str)
        return row["a"].encode(), row["b"].encode()
    except (ValueError, TypeError, KeyError, AttributeError):
        return None


@fuzzer
def test_json_lines_give_the_same_rows_by_the_column_as_one_by_one(draw):
    line = b'{"a":"x\\n","b":"\\u00e9","c":{"d":[1]}}\n'
    lines = b"".join(damaged(draw, line, JSON_TOKENS) for _ in range(draw(st.integers(1, 2))))
    data = line * 2 + lines
    rows = rows_of(data, draw(SIZES))
    one_by_one = rows_of(line + b'{"a":1,"b":1}\n' + lines, 2**20)  # Numbers are for Python.
    assert [(number, is_whole(row) and row) for number, row in rows[2:]] == [
        (number, is_whole(row) and row) for number, row in one_by_one[2:]
    ]
    for number, text in enumerate(data.splitlines(), 1):
        found = [row for its, row in rows if its == number]
        assert found or not text.strip(b" \t\x1a")
        if (expected := json_row(text)) and is_whole(found[0]):
            assert found == [expected]


def is_whole(row):
    return not isinstance(row, str) and Flaw not in map(type, decoded(text_cells(row), "utf8"))


def text_cells(values):
    return Cells.of(values, is_text=True)


@fuzzer
def test_a_column_decodes_as_its_cells_would_alone(draw):
    parts = st.sampled_from([b"0", b"0x", b"aF", b"12", b"x0", b"\xc3", b"\xa9"])
    cells = draw(st.lists(st.lists(parts, max_size=3).map(b"".join), min_size=1, max_size=3))
    oracles = {
        "hex": lambda cell: bytes.fromhex(cell.decode().removeprefix("0x")),
        "utf8": lambda cell: cell.decode().encode(),
    }
    for encoding, oracle in oracles.items():
        for cell, value in zip(cells, decoded(text_cells(cells), encoding), strict=True):
            try:
                assert value == oracle(cell)
            except ValueError:
                assert value is Flaw.UNDECODABLE
