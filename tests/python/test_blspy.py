"""Agreement with blst, through blspy, which this file needs."""

import random

import pytest
from harness.backends import on_every_cpu
from harness.blst import PEERS, blspy_accepts
from harness.signatures import PROOFS, SIGNATURES
from pairwarp import Status


def verdicts_of_blspy(scheme, call, rows):
    return [
        blspy_accepts(scheme, call, (key,), tuple(message), signature)
        for key, *message, signature in rows
    ]


@pytest.mark.parametrize("batch", [*map(SIGNATURES.get, PEERS), PROOFS["min-pk-pop"]], ids=str)
def test_blspy_confirms_our_vectors(batch):
    verdicts = verdicts_of_blspy(batch.scheme, batch.call, zip(*batch.columns, strict=True))
    assert verdicts == [status == Status.VALID for status in batch.statuses]


@on_every_cpu
@pytest.mark.parametrize("scheme", PEERS)
def test_verdicts_on_flipped_bits_are_those_of_blspy(backend, scheme):
    peer, chance = PEERS[scheme], random.Random(scheme)
    rows = []
    for _ in range(70):
        secret, message = (
            peer.key_gen(chance.randbytes(32)),
            chance.randbytes(chance.randint(1, 99)),
        )
        row = [bytes(secret.get_g1()), message, bytes(peer.sign(secret, message))]
        if chance.random() < 0.5:
            cell = chance.randrange(3)
            row[cell] = bytearray(row[cell])
            row[cell][chance.choice([0, -1])] ^= 1 << chance.randrange(8)
        rows.append(list(map(bytes, row)))
    expected = verdicts_of_blspy(scheme, "verify", rows)
    assert 20 < sum(expected) < 50
    assert backend.verifier(scheme).verify(*zip(*rows, strict=True)).valid.tolist() == expected
