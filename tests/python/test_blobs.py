"""Ethereum's blobs and cells, against c-kzg and its vectors."""

import gzip
import json
import random
import threading
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from harness import assert_rows
from harness.backends import on_every_cpu, on_every_device
from harness.blobs import ORDER, blob_row, call, cell_rows, scalars, shifted, verdict
from harness.command import in_new_process
from harness.curves import load
from harness.public import FOLDER, assert_verdicts, columns, needs_folder
from pairwarp import Engine, Status, kzg

CURVE = load("bls12-381")
NON_MEMBER = CURVE.encode(1, CURVE.outside_subgroup(1)[1], "zcash")
ANSWERS = {Status.VALID: True, Status.MISMATCH: False}


def verify(rows, **options):
    function = kzg.verify_blobs if len(rows[0]) == 3 else kzg.verify_cells
    return function(*zip(*rows, strict=True), **{"device": "cpu"} | options)


def answers(result):
    return [ANSWERS.get(status) for status in result.status.tolist()]


def replaced(row, place, value):
    return (*row[:place], value, *row[place + 1 :])


def spoiled(row, other, generator):
    """With one value changed, or taken from another row."""
    place = generator.randrange(len(row))
    value = row[place]
    if isinstance(value, int):
        choices = [value ^ 1, value ^ 64, 128, 2**40]
    elif len(value) == 48:
        choices = [b"\xc0" + bytes(47), NON_MEMBER, value[:-1], bytes([value[0] ^ 32]) + value[1:]]
    else:
        number = generator.randrange(len(value) // 32)
        choices = [shifted(value, number, 1), value[:-32] + scalars([ORDER]), value + bytes(32)]
    return replaced(row, place, generator.choice([*choices, other[place]]))


def mix(rows, count, bad_share, seed):
    generator = random.Random(seed)
    pairs = ((generator.choice(rows), generator.choice(rows)) for _ in range(count))
    return [
        spoiled(*pair, generator) if generator.random() < bad_share else pair[0] for pair in pairs
    ]


@on_every_cpu
def test_mixes_of_blobs_get_the_verdicts_of_c_kzg(backend):
    rows = mix([blob_row(seed) for seed in range(4)], 20, 0.4, seed=1)
    expected = list(map(verdict, rows))
    assert set(expected) == {True, False, None}
    assert answers(verify(rows, **backend.options, threads=1)) == expected


@on_every_cpu
@pytest.mark.parametrize(("count", "bad_share"), [(12, 1), (150, 0.06)])
def test_mixes_of_cells_get_the_verdicts_of_c_kzg(backend, count, bad_share):
    rows = mix([*cell_rows(1)[:20], *cell_rows(2), *cell_rows(3)], count, bad_share, seed=count)
    expected = list(map(verdict, rows))
    assert set(expected) >= {False, None}
    assert answers(verify(rows, **backend.options, threads=1)) == expected


@pytest.mark.parametrize("options", [{"security_bits": 128}, {"max_memory": 3_000_000}], ids=str)
def test_whole_extended_blobs_and_whole_columns(options):
    assert verify(cell_rows(2) + cell_rows(3), **options)
    assert verify([cell_rows(seed)[77] for seed in (1, 2, 3)] * 9, **options)
    assert verify([blob_row(seed % 4) for seed in range(40)], **options)


def test_rows_whose_errors_cancel_are_both_reported():
    rows = [*cell_rows(2)[:30], cell_rows(2)[7]]
    rows[7], rows[30] = (replaced(rows[7], 2, shifted(rows[7][2], 5, by)) for by in (1, -1))
    assert verify(rows, threads=1).invalid_indices.tolist() == [7, 30]

    # The commitments of two cells are swapped, so their sum is right.
    rows = cell_rows(2)[:10] + cell_rows(3)[:10]
    rows[0], rows[10] = replaced(rows[0], 0, rows[10][0]), replaced(rows[10], 0, rows[0][0])
    assert verify(rows, threads=1).invalid_indices.tolist() == [0, 10]

    # Under the zero polynomial, two opposite proofs of one blob.
    zero, point = blob_row(0), CURVE.generator[1]
    proofs = [CURVE.encode(1, p, "zcash") for p in (point, CURVE.negate(point))]
    rows = [zero] * 10 + [replaced(zero, 2, proof) for proof in proofs]
    assert verify(rows, threads=1).invalid_indices.tolist() == [10, 11]


def test_each_fault_has_its_status_and_its_argument():
    blob, cell = blob_row(2), cell_rows(2)[0]
    for row, faults in {
        blob: [
            (0, blob[0][:-1], Status.BAD_LENGTH, "blob: "),
            (0, scalars([ORDER]) + blob[0][32:], Status.BAD_ENCODING, "blob: "),
            (0, None, Status.BAD_ENCODING, "blob: "),
            (1, NON_MEMBER, Status.NOT_IN_SUBGROUP, "commitment: "),
            (2, b"", Status.BAD_LENGTH, "proof: "),
        ],
        cell: [
            (0, bytes(48), Status.BAD_ENCODING, "commitment: "),
            *((1, index, Status.BAD_ENCODING, "cell_index: ") for index in (128, -1, 2**32, None)),
            (2, cell[2] * 2, Status.BAD_LENGTH, "cell: "),
            (2, cell[2][32:] + b"\xff" * 32, Status.BAD_ENCODING, "cell: "),
            (3, NON_MEMBER, Status.NOT_IN_SUBGROUP, "proof: "),
        ],
    }.items():
        rows = [replaced(row, place, value) for place, value, _, _ in faults]
        _, _, statuses, reasons = zip(*faults, strict=True)
        assert_rows(verify([*rows, row]), [*statuses, Status.VALID], [*reasons, "valid"])
        assert_rows(verify(rows), statuses, reasons)


def test_columns_as_users_hold_them():
    commitments, indices, cells, proofs = zip(*cell_rows(2)[:3], strict=True)
    array = np.frombuffer(b"".join(cells), np.uint8).reshape(3, -1)
    assert kzg.verify_cells(commitments[0], np.arange(3, dtype=np.uint8), array, proofs)
    assert not kzg.verify_cells([], [], [], [])
    assert not kzg.verify_blobs([], [], [])
    with pytest.raises(TypeError, match="cells cannot be an"):
        kzg.verify_cells(commitments, indices, np.array(cells), proofs)
    with pytest.raises(TypeError, match=r"^cell_indices must hold indices"):
        kzg.verify_cells(commitments, [0.0, 1.0, 2.0], cells, proofs)
    with pytest.raises(ValueError, match="cell_indices has 2"):
        kzg.verify_cells(commitments, [0, 1], cells, proofs)


def test_an_opening_is_under_ethereums_setup_by_default():
    blob, commitment, _ = blob_row(2)
    z = scalars([12345])
    proof, y = call("compute_kzg_proof", blob, z)
    assert kzg.verify(commitment, z, [y, z], [proof] * 2).valid.tolist() == [True, False]


def single_rows_on_a_small_stack():
    infinity, engine = b"\xc0" + bytes(47), Engine("bls12-381", device="cpu")
    cell = scalars(range(ORDER - 64, ORDER))

    def calls():
        print(kzg.verify_cells(infinity, [1], [cell], [infinity]).status[0])
        print(kzg.verify_blobs([cell * 64], infinity, [infinity]).status[0])
        print(len(engine.g2_msm([-3], engine.g2_mul([1]))))

    threading.stack_size(48 * 1024)
    threading.Thread(target=calls).start()


def test_a_single_row_needs_little_of_its_callers_stack():
    assert in_new_process(single_rows_on_a_small_stack).split() == ["2", "2", "1"]


def vectors(name):
    return json.loads(gzip.decompress(Path(FOLDER, f"{name}.json.gz").read_bytes()))


@needs_folder
@on_every_device
def test_the_vectors_of_eip_4844(backend):
    file = vectors("eip4844-verify-blob")
    cases = backend.share(file["cases"], 8)
    blobs = [bytes.fromhex(file["blobs"][case["blob"]]) for case in cases]
    result = kzg.verify_blobs(blobs, *columns(cases, "commitment", "proof"), **backend.options)
    assert_verdicts(cases, answers(result))


@needs_folder
@on_every_device
def test_the_vectors_of_eip_7594(backend):
    """A case is a batch with one verdict. Here the rows of all of them are checked together."""
    cases, rows, ends = [], [], [0]
    for case in backend.share(vectors("eip7594-verify-cells")["cases"], 5):
        points, cells, proofs = (
            list(map(bytes.fromhex, case[key])) for key in ("commitments", "cells", "proofs")
        )
        lists = points, case["indices"], cells, proofs
        if len(set(map(len, lists))) > 1:
            assert case["valid"] is None
            with pytest.raises(ValueError, match="different numbers of rows"):
                kzg.verify_cells(*lists)
        else:
            cases.append(case)
            rows += zip(*lists, strict=True)
            ends.append(len(rows))
    found = answers(verify(rows, **backend.options))
    batches = (found[begin:end] for begin, end in pairwise(ends))
    assert_verdicts(cases, [None if None in batch else all(batch) for batch in batches])
