"""Agreement with blst, through blspy, which this file needs."""

import random

import pytest
from harness import needs
from harness.backends import on_every_cpu
from harness.signatures import PROOFS, SIGNATURES
from pairwarp import Status

blspy = needs("blspy")

PEERS = {
    "min-pk-basic": blspy.BasicSchemeMPL,
    "min-pk-aug": blspy.AugSchemeMPL,
    "min-pk-pop": blspy.PopSchemeMPL,
}


def blspy_accepts(check, pubkey, *rest):
    try:
        key, signature = blspy.G1Element.from_bytes(pubkey), blspy.G2Element.from_bytes(rest[-1])
    except (ValueError, RuntimeError):
        return False
    # blspy leaves the draft's refusal of the key at infinity to its caller.
    return key != blspy.G1Element() and check(key, *rest[:-1], signature)


@pytest.mark.parametrize("batch", [*map(SIGNATURES.get, PEERS), PROOFS["min-pk-pop"]], ids=str)
def test_blspy_confirms_our_vectors(batch):
    check = getattr(PEERS[batch.scheme], batch.call)
    verdicts = [blspy_accepts(check, *row) for row in zip(*batch.columns, strict=True)]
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
    expected = [blspy_accepts(peer.verify, *row) for row in rows]
    assert 20 < sum(expected) < 50
    assert backend.verifier(scheme).verify(*zip(*rows, strict=True)).valid.tolist() == expected
