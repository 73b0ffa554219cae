"""Parquet files, whole and damaged."""

import gzip
import io

import pyarrow as arrow
import pytest
from harness.command import pairwarp_command
from harness.files import HEADER, OBJECTS, invalid, open_reader, read
from pyarrow import parquet

TEXT = {name: [row[name] for row in OBJECTS] for name in HEADER}
BINARY = {name: list(map(bytes.fromhex, TEXT[name])) for name in HEADER[1:]}


def saved(columns, **options):
    parquet.write_table(arrow.table(columns), file := io.BytesIO(), **options)
    return file.getvalue()


SAVED_AS = {
    "hex": saved(TEXT),
    "bytes": saved(BINARY),
    "small row groups": saved(BINARY, row_group_size=2, compression="zstd"),
    "gzip": gzip.compress(saved(TEXT)),
    "other names and types": saved(
        {
            "Signature": arrow.array(BINARY["signature"], arrow.binary(96)),
            "slot": range(5),
            "message": arrow.array(BINARY["message"], arrow.large_binary()),
            "pub_key": arrow.array(["0x" + key for key in TEXT["pubkey"]]).dictionary_encode(),
        }
    ),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_saved_form_changes_no_verdict(verify_contents, form):
    status, verdict, errors = verify_contents(SAVED_AS[form])
    assert (status, verdict["rows"], errors) == (1, 5, "")
    assert invalid(verdict, "row", "line", "status") == [(3, None, "MISMATCH")]


def test_through_a_pipe():
    run = pairwarp_command("verify", "-", "--scheme=ethereum", "--device=cpu", stdin=saved(TEXT))
    assert (run.returncode, run.stdout[:15]) == (1, "row 3: MISMATCH")


def test_a_null_is_not_an_empty_message(verify_contents):
    _, verdict, _ = verify_contents(saved(BINARY | {"message": [None, *BINARY["message"][1:]]}))
    assert invalid(verdict, "row", "status", "reason")[0] == (0, "BAD_ENCODING", "message: missing")


def test_parts_need_not_end_where_row_groups_do(tmp_path):
    columns = dict.fromkeys(HEADER, tuple(map(str, range(3000))))
    (path := tmp_path / "input").write_bytes(saved(columns, row_group_size=1100))
    with open_reader(path) as reader:
        parts = reader.parts(2**17)
    cells = [cells[0].decode() for part in parts for _, cells in read(path, part)]
    assert (len(parts), tuple(cells)) == (5, columns["pubkey"])


def test_nested_columns(verify_contents):
    signers = [*({"key": key} for key in BINARY["pubkey"][:4]), None]
    contents = saved({"signer": signers, "signed": OBJECTS})
    options = (f"--{name}-column=signed.{name}" for name in HEADER[2:])
    _, verdict, _ = verify_contents(contents, "--pubkey-column=signer.key", *options)
    assert invalid(verdict, "row", "status") == [(3, "MISMATCH"), (4, "BAD_ENCODING")]


LONG = bytes(2**18)
DELTA = {"use_dictionary": False, "column_encoding": {"message": "DELTA_BYTE_ARRAY"}}


@pytest.mark.parametrize(
    ("cells", "kind", "options"),
    [
        ([b"", *[LONG] * 299], arrow.binary(), {}),
        ([None, *[LONG] * 299], arrow.binary(), {}),
        ([LONG] * 300, arrow.binary(), {"use_dictionary": False}),
        ([LONG] * 300, arrow.binary(), DELTA),
        ([None, *[LONG] * 299], arrow.binary(len(LONG)), {}),
    ],
    ids=["dictionary", "after a null", "plain", "delta", "fixed"],
)
def test_long_cells_are_read_a_few_at_a_time(tmp_path, cells, kind, options):
    columns = dict.fromkeys(HEADER, [b""] * len(cells)) | {"message": arrow.array(cells, kind)}
    (path := tmp_path / "input").write_bytes(saved(columns, **options))
    with open_reader(path) as reader:
        rows, sizes = zip(*((len(block), block.size()) for block in reader.blocks()), strict=True)
    assert sum(rows) == len(cells)
    assert max(sizes) <= 2**24


CHECKSUMMED = saved(BINARY, compression="none", write_page_checksum=True, write_statistics=False)
UNREADABLE = {
    "no rows": saved(arrow.table(TEXT).slice(0, 0)),
    "no column named 'message'; the columns are 'pubkey', 'signature'": saved(
        {name: TEXT[name] for name in ("pubkey", "signature")}
    ),
    "the column 'message' holds int64": saved(TEXT | {"message": range(5)}),
    "truncated or damaged (Parquet magic": saved(TEXT)[:-1],
    "truncated or damaged (could not verify page": CHECKSUMMED.replace(b"shared", b"Shared"),
}


@pytest.mark.parametrize("message", UNREADABLE)
def test_a_file_that_cannot_be_read_gets_no_verdict(verify_contents, message):
    status, verdict, errors = verify_contents(UNREADABLE[message])
    assert (status, verdict) == (2, None)
    assert message in errors
