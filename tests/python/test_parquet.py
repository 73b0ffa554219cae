"""Parquet files, whole and damaged."""

import gzip
import io
import sys

import pytest
from harness import needs
from harness.command import pairwarp_command
from harness.files import HEADER, OBJECTS, invalid
from pairwarp._formats.readers import reader_for
from pairwarp._formats.source import open_source

arrow, parquet = needs("pyarrow"), needs("pyarrow.parquet")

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
    with open_source(str(path)) as source:
        reader = reader_for(source, HEADER[1:])
        parts = reader.parts(2**17)
        cells = [cell for part in parts for block in reader.blocks(part) for cell in block[1][0]]
    assert (len(parts), tuple(cells)) == (5, columns["pubkey"])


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


def test_without_pyarrow_it_says_what_to_install(verify_contents, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    status, _, errors = verify_contents(SAVED_AS["hex"])
    assert (status, errors[-20:]) == (2, "pip install pyarrow\n")
