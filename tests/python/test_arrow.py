"""Arrow columns."""

import pairwarp
import pytest
from harness import needs
from harness.signatures import ETHEREUM
from pairwarp import Status

pa = needs("pyarrow")

VERIFIER = pairwarp.Verifier("ethereum", device="cpu")
BATCH = ETHEREUM.named("valid", "negated", "pubkey at infinity")

TYPES = {
    "binary": lambda width: pa.binary(),
    "large": lambda width: pa.large_binary(),
    "view": lambda width: pa.binary_view(),
    "fixed": lambda width: pa.binary(width or -1),
    "dictionary": lambda width: pa.dictionary(pa.int32(), pa.binary()),
}
SHAPES = {
    "whole": pa.array,
    "sliced": lambda rows, kind: pa.array([None, *rows[:2], *rows, None], kind)[3:-1],
    "one chunk": lambda rows, kind: pa.chunked_array([pa.array(rows[-1:] + rows, kind)])[1:],
    "chunks": lambda rows, kind: pa.chunked_array(
        [pa.array(part, kind) for part in (rows[-1:] + rows[:4], [], rows[4:])]
    )[1:],
}


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("kind", TYPES)
def test_arrow_columns_with_nulls(kind, shape):
    columns, expected = BATCH.columns, BATCH.statuses
    for column, row in zip(columns, (9, 0, 5), strict=True):
        column[row], expected[row] = None, Status.BAD_ENCODING
    arrays = [
        SHAPES[shape](column, TYPES[kind](width))
        for column, width in zip(columns, (48, None, 96), strict=True)
    ]
    assert VERIFIER.verify(*arrays).status.tolist() == expected


def test_arrow_columns_with_no_data():
    pubkeys, _, signatures = ETHEREUM.named("valid, 0").columns
    assert VERIFIER.verify(pubkeys, pa.array([b""]), signatures)
    assert VERIFIER.verify(pubkeys, pa.array([b""], pa.binary(0)), signatures)
    assert VERIFIER.verify(pubkeys, pa.nulls(1), signatures).status[0] == Status.BAD_ENCODING
    assert len(VERIFIER.verify([], pa.chunked_array([], pa.binary()), [])) == 0


@pytest.mark.parametrize(
    ("array", "message"),
    [
        (pa.array(["ab"]), "bytes.fromhex"),
        (pa.array(["ab"]).dictionary_encode(), "bytes.fromhex"),
        (pa.array([1]), "not int64"),
        (pa.array([[b"ab"]]), "not list"),
    ],
)
def test_other_arrow_types_are_explained(array, message):
    with pytest.raises(TypeError, match=message):
        VERIFIER.verify(array, b"", [b""])
