"""`pairwarp blobs`, on sidecars as the beacon API gives them and as users save them."""

import codecs
import gzip
import json
import tracemalloc
from pathlib import Path

import pytest
from harness.blobs import blob_row, cell_rows, shifted
from harness.files import invalid, pieces_of
from harness.public import FOLDER, needs_folder
from hypothesis import given, settings
from hypothesis import strategies as st
from pairwarp._cli import main
from pairwarp._cli.commands import blobs
from pairwarp._formats.json_responses import response_items
from pairwarp._formats.source import InputError, open_source
from pairwarp.kzg._sidecars import is_sidecar


def text(value):
    return "0x" + value.hex()


def blob_sidecar(seed, error=0):
    blob, commitment, proof = blob_row(seed)
    return {
        "index": "0",
        "blob": text(shifted(blob, 9, error)),
        "kzg_commitment": text(commitment),
        "kzg_proof": text(proof),
        "signed_block_header": {"message": {"slot": "1"}, "signature": "0x"},
    }


def column_sidecar(index):
    commitments, _, cells, proofs = zip(*(cell_rows(seed)[index] for seed in (2, 3)), strict=True)
    lists = {"column": cells, "kzg_commitments": commitments, "kzg_proofs": proofs}
    return {"index": str(index)} | {name: list(map(text, rows)) for name, rows in lists.items()}


def response(*sidecars, **options):
    return json.dumps({"version": "fulu", "data": sidecars, "finalized": True}, **options)


@pytest.fixture
def run(tmp_path, capsys):
    def on_files(*contents):
        paths = [tmp_path / f"{i}.json" for i in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        status = main(["blobs", "--device=cpu", "--json", *map(str, paths)])
        output = capsys.readouterr()
        return status, json.loads(output.out or "null"), output.err

    return on_files


SHAPES = {
    "one response": lambda items: response(*items),
    "indented": lambda items: response(*items, indent=2).replace("\n", "\r\n"),
    "a response a line": lambda items: "".join(response(item) + "\n" for item in items),
    "joined by cat": lambda items: "".join("\ufeff" + response(item) for item in items),
    "an array of responses": lambda items: f"[{', '.join(map(response, items))}]",
    "an array": json.dumps,
    "a sidecar a line": lambda items: "\n".join(map(json.dumps, items)),
    "UTF-16": lambda items: codecs.BOM_UTF16_LE + response(*items).encode("utf-16-le"),
    "gzip": lambda items: gzip.compress(response(*items).encode(), 1),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_gives_the_same_rows(run, shape):
    items = [blob_sidecar(2), column_sidecar(3), blob_sidecar(3, 1), column_sidecar(127)]
    items[3]["kzg_proofs"][1] = items[3]["kzg_proofs"][0]
    status, verdict, _ = run(SHAPES[shape](items))
    assert (status, verdict["rows"]) == (1, 6)
    assert invalid(verdict, "row", "reason") == [
        (3, "the pairing equation does not hold"),
        (5, "cell 1: the pairing equation does not hold"),
    ]


def test_a_bad_sidecar_is_a_row_with_its_line_and_cause(run):
    blob, column = blob_sidecar(2), column_sidecar(3)
    rows = [
        (blob | {"kzg_proof": None}, "BAD_ENCODING", "kzg_proof: missing"),
        (blob | {"blob": "0xzz"}, "BAD_ENCODING", "blob: not hex"),
        (blob | {"blob": "0x00"}, "BAD_LENGTH", "blob: wrong length"),
        (blob | {"kzgProof": "0x"}, "INCONSISTENT", "kzg_proof: given twice"),
        (blob | column, "INCONSISTENT", "it has both"),
        (column | {"kzg_proofs": []}, "BAD_LENGTH", "its lists differ in length"),
        (column | {"column": "0x"}, "BAD_ENCODING", "column: not a list"),
        ({name: [] for name in column} | {"index": 1}, "EMPTY", "column: empty"),
        (column | {"index": "-1"}, "BAD_ENCODING", "index: not a whole number"),
        ({"code": 404, "message": "NOT_FOUND"}, "BAD_ENCODING", "blob: missing"),
        (7, "BAD_ENCODING", "the record is not an object"),
    ]
    lines = [json.dumps(row) for row, _, _ in rows]
    lines += [json.dumps(blob)[:-1] + ', "blob": "0x"}', json.dumps(column)]
    rows.append((None, "BAD_ENCODING", "the key 'blob' is there twice"))
    status, verdict, _ = run("\n".join(lines))
    assert (status, verdict["valid"]) == (1, 2)
    for line, (found, (_, name, reason)) in enumerate(
        zip(verdict["invalid"], rows, strict=True), 1
    ):
        assert (found["line"], found["status"], found["reason"][: len(reason)]) == (
            line,
            name,
            reason,
        )


def test_a_bad_cell_leaves_the_others_of_its_column(run):
    column, beyond = column_sidecar(3), column_sidecar(0) | {"index": "128"}
    column["column"][0] = 5
    _, verdict, _ = run(response(column), response(beyond))
    assert invalid(verdict, "file_row", "reason") == [
        (0, "cell 0: column: not hex"),
        (0, "cell 0: cell_index: bad encoding"),
        (1, "cell 1: cell_index: bad encoding"),
    ]


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        ('{"data": []}', "no sidecars"),
        ('{"data": [SIDECAR', "the file ends before ']'"),
        ('{"data": [SIDECAR] "x": 1}', "expecting ',' or '}'"),
        ('{"data": [SIDECAR], 5: 1}', "expecting a key"),
        ('{"data": [SIDECAR], "data": []}', "'data' is there twice"),
        ('{"data": [SIDECAR], "more": [SIDECAR]}', 'one list, under "data"'),
        ('{"data": [SIDECAR], "blob": "0x"}', 'one list, under "data"'),
        ('{"result": SIDECAR}', 'one list, under "data"'),
    ],
)
def test_a_file_that_could_hide_a_sidecar_is_refused(run, contents, message):
    status, _, error = run(contents.replace("SIDECAR", json.dumps(column_sidecar(1))))
    assert (status, message in error, "0.json" in error) == (2, True, True)


def test_a_sidecar_has_a_limit_though_each_of_its_members_is_within_it(run):
    status, _, error = run(json.dumps({str(i): "0" * 2**22 for i in range(5)}))
    assert (status, "is over 16,777,216 characters" in error) == (2, True)


def test_memory_does_not_grow_with_one_long_response(run, monkeypatch):
    monkeypatch.setattr(blobs, "_MOST_BYTES", 2**20)
    contents = response(*[blob_sidecar(2)] * 150).encode()
    tracemalloc.start()
    try:
        status, verdict, _ = run(contents)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert (status, verdict["valid"]) == (0, 150)
    assert peak < len(contents) / 2


VALUES = st.recursive(
    st.none() | st.integers() | st.text(max_size=4),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["data", "x", "]}"]), inner, max_size=3)
    ),
    max_leaves=8,
)


@settings(max_examples=150, deadline=None, database=None, derandomize=True)
@given(st.lists(VALUES, min_size=1, max_size=3), st.integers(0, 99), st.integers(1, 9))
def test_the_items_are_those_that_json_gives_or_the_file_is_refused(
    tmp_path_factory, items, cut, size
):
    whole, path = (
        response(*items, indent=size % 2 or None),
        tmp_path_factory.getbasetemp() / "items",
    )

    def read(contents):
        path.write_text(contents)
        with pieces_of(size), open_source(str(path)) as source:
            return [value for _, value, _ in response_items(source, is_sidecar)]

    assert read(whole) == items
    with pytest.raises(InputError):
        read(whole[: 1 + cut * (len(whole) - 1) // 100])


@needs_folder
def test_real_sidecars(run):
    status, verdict, _ = run(Path(FOLDER, "beacon", "blob-sidecars.json.gz").read_bytes())
    assert (status, verdict["valid"]) == (0, 2)
