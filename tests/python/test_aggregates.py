"""Aggregate signatures, and rows that share a key or a message."""

import numpy as np
import pairwarp
import pytest
from harness import needs
from harness.arkworks import Signer
from harness.backends import on_every_backend, on_every_cpu, on_every_device
from harness.signatures import SIGNATURES
from pairwarp import Ragged, Status

POP = Signer("min-pk-pop")


def check(call, rows):
    """Each row is (keys, messages, signature, status, culprit). All get theirs, in one call."""
    result = call(*zip(*(row[:3] for row in rows), strict=True))
    found = [
        (Status(status).name, result.reason(i).rpartition(":")[0])
        for i, status in enumerate(result.status)
    ]
    assert found == [row[3:] for row in rows]


def bad_cell(scheme, name, column):
    return SIGNATURES[scheme].named(name).columns[column][0]


def aggregate_rows(scheme):
    s = Signer(scheme)
    stray = bad_cell(scheme, "pubkey plus a point", 0)
    keys, texts = s.keys([3, 4, 5]), [b"a", b"", b"c"]
    signature = s.sign(*zip([3, 4, 5], texts, strict=True))
    repeat = ("DUPLICATE_MESSAGE", "message") if "basic" in scheme else ("VALID", "")
    many = [(k, b"%d" % k) for k in range(1, 12)]
    return [
        (keys, texts, signature, "VALID", ""),
        (s.keys(range(1, 12)), [m for _, m in many], s.sign(*many), "VALID", ""),
        (s.keys([3, 3]), [b"a", b"b"], s.sign((3, b"a"), (3, b"b")), "VALID", ""),
        (s.keys([3, 4]), [b"a", b"a"], s.sign((3, b"a"), (4, b"a")), *repeat),
        (s.keys([3, -3]), [b"a", b"a"], s.sign((3, b"a"), (-3, b"a")), *repeat),
        (keys[::-1], texts, signature, "MISMATCH", ""),
        (keys[:2], texts[:2], signature, "MISMATCH", ""),
        (keys, texts, s.sign(), "MISMATCH", ""),
        ([], [], s.sign(), "EMPTY", "pubkey"),
        (None, texts, signature, "BAD_ENCODING", "pubkey"),
        ([*keys, s.key(0)], [*texts, b"d"], signature, "INFINITY", "pubkey"),
        ([keys[0], stray, b""], None, b"", "NOT_IN_SUBGROUP", "pubkey"),
        (keys[:2], texts, s.sign((3, b"a"), (4, b"")), "BAD_LENGTH", "message"),
        (keys, texts[:2], s.sign((3, b"a"), (4, b"")), "BAD_LENGTH", "message"),
        (keys, None, signature, "BAD_ENCODING", "message"),
        (keys, [b"a", None, b"c"], signature, "BAD_ENCODING", "message"),
        (keys, texts, signature[1:], "BAD_LENGTH", "signature"),
    ]


def fast_rows(scheme):
    s = Signer(scheme)
    stray = bad_cell(scheme, "pubkey plus a point", 0)

    def signed(secrets, message=b"m"):
        return s.keys(secrets), message, s.sign((sum(secrets), message))

    keys, _, signature = signed([3, 4, 5])
    return [
        (*signed([3]), "VALID", ""),
        (*signed([3, 4, 5]), "VALID", ""),
        (*signed([5, 7], b"the same sum"), "VALID", ""),
        (*signed([3, 3, 6, -12, 1]), "VALID", ""),  # doublings, and infinity on the way
        (*signed([2] * 8 + [-2] * 8 + [1] * 57), "VALID", ""),
        (keys[:2], b"m", signature, "MISMATCH", ""),
        ([*keys, keys[0]], b"m", signature, "MISMATCH", ""),
        (keys, b"n", signature, "MISMATCH", ""),
        (*signed([3, -3]), "INFINITY", "sum of pubkeys"),
        (*signed([3, 0]), "INFINITY", "pubkey"),
        (*signed([]), "EMPTY", "pubkey"),
        ([*keys, stray, None], None, None, "NOT_IN_SUBGROUP", "pubkey"),
        (keys, None, None, "BAD_ENCODING", "message"),
        (keys, b"m", None, "BAD_ENCODING", "signature"),
    ]


@on_every_backend
def test_each_aggregate_gets_its_status_and_culprit(backend):
    for scheme in backend.share(list(SIGNATURES), 2):
        check(backend.verifier(scheme).aggregate_verify, aggregate_rows(scheme))


@on_every_backend
def test_each_fast_aggregate_gets_its_status_and_culprit(backend):
    for scheme in backend.share(["min-pk-pop", "min-sig-pop"], 1):
        check(backend.verifier(scheme).fast_aggregate_verify, fast_rows(scheme))


@on_every_device
def test_aggregates_keep_their_verdicts_in_a_batch_check(backend):
    verifier = backend.verifier("min-sig-pop")
    check(verifier.aggregate_verify, aggregate_rows("min-sig-pop") * 4)
    check(verifier.fast_aggregate_verify, fast_rows("min-sig-pop") * 4)


def test_a_row_alone_or_in_small_chunks_gets_the_same_verdict():
    verifier = pairwarp.Verifier("ethereum", device="cpu", max_memory=100_000)
    for call, rows in [
        (verifier.aggregate_verify, aggregate_rows("min-pk-pop")),
        (verifier.fast_aggregate_verify, fast_rows("min-pk-pop")),
    ]:
        check(call, rows)
        for row in rows:
            check(call, [row])


@on_every_cpu
@pytest.mark.parametrize("scheme", ["min-pk-pop", "min-sig-basic", "min-pk-aug"])
@pytest.mark.parametrize(("keys", "messages"), [(1, 140), (140, 1), (3, 47)])
def test_swapped_rows_are_found_among_those_that_share(backend, scheme, keys, messages):
    signer = Signer(scheme)
    statements = [(1 + i % keys, b"%d" % (i % messages)) for i in range(140)]
    columns = signer.keys(k for k, _ in statements), [message for _, message in statements]
    signatures = list(map(signer.sign, statements))
    verifier = backend.verifier(scheme, threads=1)
    assert verifier.verify(*columns, signatures).all_valid
    signatures[4], signatures[7] = signatures[7], signatures[4]
    assert verifier.verify(*columns, signatures).invalid_indices.tolist() == [4, 7]


@pytest.mark.parametrize("scheme", ["min-pk-basic", "min-sig-aug"])
def test_fast_aggregation_needs_a_scheme_with_proofs(scheme):
    with pytest.raises(ValueError, match="rogue key"):
        pairwarp.Verifier(scheme).fast_aggregate_verify([], [], [])


def test_every_form_of_ragged_column_reads_alike():
    arrow = needs("pyarrow")
    secrets = [[1, 2], [], [3, 4, 5], [6]]
    lists = list(map(POP.keys, secrets))
    signatures = [POP.sign((k, b"m")) for k in (3, 0, 12, 7)]
    flat = np.frombuffer(b"".join(POP.keys(range(1, 7))), np.uint8).reshape(6, 48)
    verify = pairwarp.Verifier("ethereum").fast_aggregate_verify
    for form in [
        lists,
        map(iter, lists),
        [flat[:2], [], flat[2:5], flat[5:]],
        [flat[:2], (), lists[2], flat[5:]],
        Ragged(flat, [0, 2, 2, 5, 6]),
        Ragged(POP.keys(range(1, 7)), np.array([0, 2, 2, 5, 6], np.int32)),
        arrow.array([lists[2], *lists])[1:],
        arrow.chunked_array([lists[:1], lists[1:]], arrow.large_list(arrow.binary(48))),
    ]:
        statuses = verify(form, b"m", signatures).status.tolist()
        assert statuses == [Status.VALID, Status.EMPTY, Status.VALID, Status.MISMATCH]
    assert verify(flat[:2].reshape(1, 2, 48), b"m", signatures[:1]).all_valid
    nulls = verify(arrow.array([None, [None], lists[0]]), b"m", signatures[:1] * 3)
    assert nulls.status.tolist() == [Status.BAD_ENCODING, Status.BAD_ENCODING, Status.VALID]
    assert len(verify([], [], [])) == 0


@pytest.mark.parametrize(
    ("lists", "error", "words"),
    [
        ([POP.key(1)], TypeError, r"pubkeys\[0\] must be a list"),
        (POP.key(1), TypeError, "must be a list"),
        ([["a0"]], TypeError, "fromhex"),
        ([[], []], ValueError, "differ in length"),
        (Ragged([b"", b""], [0, 1]), ValueError, "offsets"),
        (Ragged([b"", b""], [1, 2]), ValueError, "offsets"),
        (Ragged([b""], [0, 2]), ValueError, "offsets"),
        (Ragged([b""], []), ValueError, "offsets"),
        (Ragged([b""], [0, -1]), ValueError, "offsets"),
    ],
)
def test_a_misshapen_ragged_column_is_an_error(lists, error, words):
    with pytest.raises(error, match=words):
        pairwarp.Verifier("ethereum").fast_aggregate_verify(lists, b"m", [b""])


def test_a_row_past_the_limits_is_refused_alone():
    verifier, signatures = pairwarp.Verifier("ethereum"), [POP.sign((1, b""))] * 2
    keys = verifier.load_keys([POP.key(1)])

    def one_long_row(values):
        return Ragged(values, [0, len(values) - 1, len(values)])

    many = one_long_row(np.zeros(2**22 + 2, int))
    result = verifier.fast_aggregate_verify(many, b"", signatures, keys=keys)
    assert result.status.tolist() == [Status.BAD_LENGTH, Status.VALID]
    lists = map(one_long_row, [np.zeros(2**18 + 2, int), np.zeros((2**18 + 2, 0), np.uint8)])
    result = verifier.aggregate_verify(*lists, signatures, keys=keys)
    assert result.status.tolist() == [Status.BAD_LENGTH, Status.VALID]


def test_progress_counts_rows_however_long_they_are():
    reports = []
    verifier = pairwarp.Verifier("ethereum")
    verifier.fast_aggregate_verify(
        [[POP.key(1)] * 100] * 3, b"", [b""] * 3, progress=lambda *report: reports.append(report)
    )
    assert reports[-1] == (3, 3)
    assert reports == sorted(reports)
