"""Verdicts on signatures and proofs of possession, on every backend."""

import random

import numpy as np
import pairwarp
import pytest
from harness import as_list
from harness.backends import on_every_backend, on_every_cpu, on_every_device
from harness.signatures import BATCHES, ETHEREUM, PROOFS, SIGNATURES, tag
from pairwarp import Status


@on_every_backend
@pytest.mark.parametrize("batch", BATCHES, ids=str)
def test_every_row_gets_its_status_and_culprit(backend, batch):
    assert batch.check(backend.verifier(batch.scheme)).device == backend.device


def among_valid_rows(batch, *names):
    """Over 30 rows. Fewer are checked one by one on a GPU, with no random scalars."""
    return batch.having(batch.named("valid").rows * 3 + batch.named("valid, 32", *names).rows)


@on_every_backend
@pytest.mark.parametrize(
    "batch", [ETHEREUM, SIGNATURES["min-sig-aug"], PROOFS["min-sig-pop"]], ids=str
)
def test_a_valid_batch_passes(backend, batch):
    assert among_valid_rows(batch).check(backend.verifier(batch.scheme)).all_valid


# In the whole batch, any other mismatch would send these rows to be checked one by one.
@on_every_backend
@pytest.mark.parametrize("trap", ["swapped with", "an error that", "swapped on,swapped back"])
def test_two_rows_whose_errors_cancel_are_both_reported(backend, trap):
    for scheme in backend.share(["min-pk-pop", "min-sig-basic"], 1):
        batch = among_valid_rows(SIGNATURES[scheme], *trap.split(","))
        assert len(batch.check(backend.verifier(scheme)).invalid_indices) == 2


@on_every_cpu
@pytest.mark.parametrize("batch", [ETHEREUM, SIGNATURES["min-sig-aug"]], ids=str)
def test_a_row_alone_gets_the_verdict_that_it_gets_in_a_batch(backend, batch):
    verifier = backend.verifier(batch.scheme)
    for row in batch.rows:
        batch.having([row]).check(verifier)


@on_every_cpu
@pytest.mark.parametrize(
    ("rows", "bad_share", "options"),
    [
        (7, 0.5, {}),
        (9, 0.5, {"security_bits": 128}),
        (65, 1.0, {"threads": 1}),
        (300, 0.01, {"threads": 3}),
        (300, 0.3, {"max_memory": 4 << 20, "security_bits": 128}),
    ],
)
def test_any_mix_of_rows_gets_the_same_verdicts(backend, rows, bad_share, options):
    chance = random.Random(rows)
    good = ETHEREUM.named("valid").rows
    bad = [row for row in ETHEREUM.rows if row not in good]
    mix = (chance.choice(bad if chance.random() < bad_share else good) for _ in range(rows))
    ETHEREUM.having(mix).check(backend.verifier("ethereum", **options))


@on_every_cpu
def test_a_few_mismatches_among_distinct_rows_are_located(backend):
    pubkeys, messages, signatures = pairwarp.testing.sample(520, "ethereum", device="cpu")
    wrong = [0, 255, 256, 519]
    messages[wrong, 0] ^= 1
    result = backend.verifier("ethereum").verify(pubkeys, messages, signatures)
    assert result.invalid_indices.tolist() == wrong
    assert set(result.status[wrong]) == {Status.MISMATCH}


@on_every_device
def test_no_rows_are_not_all_valid(backend):
    result = backend.verifier("ethereum").verify([], [], [])
    assert (len(result), result.all_valid, bool(result)) == (0, False, False)


@on_every_device
def test_a_batch_with_no_well_formed_row(backend):
    ETHEREUM.named("pubkey at infinity", "signature empty").check(backend.verifier("ethereum"))


@pytest.mark.parametrize(
    ("alias", "scheme"),
    [("ethereum", "min-pk-pop"), ("chia", "min-pk-aug"), ("filecoin", "min-pk-basic")],
)
def test_aliases(alias, scheme):
    verifier = pairwarp.Verifier(alias, device="cpu")
    assert verifier.scheme == scheme
    SIGNATURES[scheme].named("valid").check(verifier)


def test_tags_replace_those_of_the_scheme():
    basic, proofs = SIGNATURES["min-pk-basic"].named("valid"), PROOFS["min-pk-pop"].named("valid")
    verifier = pairwarp.Verifier(
        "min-pk-pop", dst=tag("verify", basic.scheme), pop_dst=b"another", device="cpu"
    )
    basic.check(verifier)
    assert not verifier.verify(*ETHEREUM.named("valid").columns).valid.any()
    assert not verifier.pop_verify(*proofs.columns).valid.any()


@pytest.mark.parametrize(
    ("scheme", "options", "error", "message"),
    [
        ("bitcoin", {}, ValueError, "min-pk-pop"),
        ("ethereum", {"dst": "text"}, TypeError, "encode"),
        ("ethereum", {"dst": b""}, ValueError, "dst must have 1 to"),
        ("ethereum", {"dst": b"same", "pop_dst": b"same"}, ValueError, "differ"),
        ("ethereum", {"dst": tag("pop_verify", "min-pk-pop")}, ValueError, "differ"),
        ("ethereum", {"security_bits": 32}, ValueError, "64 or 128"),
    ],
)
def test_a_bad_suite_is_refused(scheme, options, error, message):
    with pytest.raises(error, match=message):
        pairwarp.Verifier(scheme, device="cpu", **options)


@pytest.mark.parametrize("scheme", ["min-pk-basic", "min-sig-aug"])
def test_proofs_exist_only_in_the_pop_schemes(scheme):
    with pytest.raises(ValueError, match="pop"):
        pairwarp.Verifier(scheme, device="cpu").pop_verify([], [])


@on_every_device
def test_a_sample_is_the_same_on_every_device(backend):
    for scheme in backend.share(["min-pk-aug", "min-sig-pop"], 1):
        expected = pairwarp.testing.sample(9, scheme, seed=3, device="cpu:portable")
        sample = pairwarp.testing.sample(9, scheme, seed=3, **backend.options)
        assert list(map(as_list, sample)) == list(map(as_list, expected))


def test_samples_have_distinct_keys_and_messages():
    first, second = (pairwarp.testing.sample(20, "chia", seed=s, device="cpu") for s in (0, 1))
    assert [(column.shape, column.dtype) for column in first] == [
        ((20, width), np.uint8) for width in (48, 32, 96)
    ]
    for ours, theirs in zip(first, second, strict=True):
        assert len({*as_list(ours), *as_list(theirs)}) == 40
