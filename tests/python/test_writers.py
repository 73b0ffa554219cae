"""Whatever text Python's csv and json write is read back, byte for byte and on its line."""

import csv
import io
import json
import random

import pytest
from harness.files import HEADER, ROWS, pieces_of, read

ON_ONE_LINE = [*"\"',;\t| \\{}[]:#=é😀\x85\u2028\ufeff\x1a\x0c", '""', ", ", "null", "0012", "NA"]
BREAKS = ["\n", "\r", "\r\n", "\n\n", "\n" + ",".join(ROWS[1]) + "\n", "\n" + ",".join(HEADER)]
SIZES = [64, 2**20]


def awkward_rows(seed):
    """Even seeds have no line break in a cell, so that pyarrow gets to parse them."""
    rng = random.Random(seed)
    parts = ON_ONE_LINE + BREAKS * (seed % 2)

    def text():
        return "".join(rng.choices(parts, k=rng.randrange(5)))

    return [[text(), "k" + text(), text(), text()] for _ in range(100)]


def assert_read_back(path, texts, rows, first_line):
    """`texts` has each row as it was written."""
    expected, line = [], first_line
    for text, row in zip(texts, rows, strict=True):
        expected.append((line, tuple(cell.encode() for cell in row[1:])))
        line += len(text.encode().splitlines())
    for size in SIZES:
        with pieces_of(size):
            assert read(path) == expected


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("seed", range(4))
def test_csv(tmp_path, seed, delimiter, quoting):
    def written(row):
        csv.writer(text := io.StringIO(), delimiter=delimiter, quoting=quoting).writerow(row)
        return text.getvalue()

    rows = awkward_rows(seed)
    texts = list(map(written, rows))
    (path := tmp_path / "input").write_bytes("".join([written(HEADER), *texts]).encode())
    assert_read_back(path, texts, rows, first_line=2)


@pytest.mark.parametrize("ensure_ascii", [True, False])
@pytest.mark.parametrize(
    ("start", "between", "end", "indent"),
    [("", "\n", "", None), ("", "\r\n", "", None), ("[", ",\n", "]", None), ("", "\n", "", 1)],
    ids=["lines", "CRLF", "array", "indented"],
)
@pytest.mark.parametrize("seed", range(2))
def test_json(tmp_path, seed, start, between, end, indent, ensure_ascii):
    rows = awkward_rows(seed)
    objects = (dict(zip(HEADER, row, strict=True)) for row in rows)
    texts = [json.dumps(row, indent=indent, ensure_ascii=ensure_ascii) for row in objects]
    (path := tmp_path / "input").write_bytes((start + between.join(texts) + end).encode())
    assert_read_back(path, texts, rows, first_line=1)
