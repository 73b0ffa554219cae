"""Any mix of good and bad rows, however the work is divided, gets blspy's verdicts row by row."""

import random
import re
from functools import cache

import pairwarp
import pytest
from harness.backends import CPUS
from harness.blst import G1, G2, PEERS, blspy, blspy_accepts
from harness.curves import load
from harness.signatures import ETHEREUM

SEEDS = range(8)

# Each secret has its negative beside it, so that sums meet infinity as well as doublings.
ORDER = load("bls12-381").r
SECRETS = [
    blspy.PrivateKey.from_bytes((sign * pow(7, 100 + k, ORDER) % ORDER).to_bytes(32, "big"))
    for k in range(12)
    for sign in (1, -1)
]
KEYS = [bytes(secret.get_g1()) for secret in SECRETS]
MESSAGES = [random.Random(k).randbytes(k * k % 131) for k in range(24)]
BAD_KEYS, BAD_SIGNATURES = (
    [bytes.fromhex(row[name]) for row in ETHEREUM.rows if row["culprit"] == name]
    for name in ("pubkey", "signature")
)


@cache
def signed(scheme, signer, message):
    return PEERS[scheme].sign(SECRETS[signer], message)


class Mix:
    """A batch whose size, sharing and share of bad rows all follow from a seed."""

    def __init__(self, scheme, call, seed):
        self.scheme, self.call = scheme, call
        self.chance = chance = random.Random(f"{scheme} {call} {seed}")
        self._signers = range(chance.choice([1, 2, 5, len(KEYS)]))
        self._messages = chance.sample(MESSAGES, chance.choice([1, 3, len(MESSAGES)]))
        size = chance.choice([1, 9, 70, 400] if call == "verify" else [1, 9, 30, 70])
        self.rows = [self._good_row() for _ in range(size)]
        density = chance.choice([0, 0, 0.05, 0.3, 1])
        for _ in range(max(round(density * size), seed % 2)):
            self._spoil(chance.choice(self.rows), chance.choice(self.rows))

    def _good_row(self):
        """Honestly signed, though its keys may cancel and its messages may repeat."""
        count = 1 if self.call == "verify" else self.chance.choice([1, 1, 2, 3, 9])
        signers = self.chance.choices(self._signers, k=count)
        messages = self.chance.choices(self._messages, k=count)
        if self.call == "fast_aggregate_verify":
            signers = self.chance.choices(self._signers, k=self.chance.choice([count, 8 * count]))
            messages = messages[:1] * len(signers)
        parts = (signed(self.scheme, *pair) for pair in zip(signers, messages, strict=True))
        return {
            "keys": [KEYS[signer] for signer in signers],
            "messages": messages,
            "signature": bytes(sum(parts, G2())),
        }

    def _spoil(self, row, other):
        chance, at = self.chance, self.chance.randrange(max(len(row["keys"]), 1))
        if not row["keys"]:
            return
        match chance.randrange(8):
            case 0:
                row["signature"], other["signature"] = other["signature"], row["signature"]
            case 1 if not {row["signature"], other["signature"]} & set(BAD_SIGNATURES):
                for each, signer in (row, 0), (other, 1):  # two errors that cancel in a plain sum
                    error = signed("min-pk-pop", signer, b"error")
                    each["signature"] = bytes(G2.from_bytes(each["signature"]) + error)
            case 2:
                row["keys"][at] = chance.choice(KEYS)
            case 3:
                row["keys"][at] = chance.choice(BAD_KEYS)
            case 4:
                row["signature"] = chance.choice([bytes(G2()), chance.choice(BAD_SIGNATURES)])
            case 5:
                row.update(keys=[bytes(G1())], messages=row["messages"][:1], signature=bytes(G2()))
            case 6 if self.call != "verify":
                row.update(keys=[], signature=bytes(G2()))
            case _:
                row["messages"][0] += b"\0"

    def expected(self):
        return [
            blspy_accepts(
                self.scheme, self.call, tuple(r["keys"]), tuple(r["messages"]), r["signature"]
            )
            for r in self.rows
        ]

    def verify(self, verifier, with_key_set):
        keys, options = [row["keys"] for row in self.rows], {}
        if with_key_set:
            registry = KEYS + BAD_KEYS
            options["keys"] = verifier.load_keys(registry[:5])
            options["keys"].extend(registry[5:])
            keys = [[registry.index(key) for key in row] for row in keys]
        if self.call == "aggregate_verify":
            messages = [row["messages"][: len(row["keys"])] for row in self.rows]
        else:
            messages = [row["messages"][0] for row in self.rows]
        if self.call == "verify":
            keys = [key for [key] in keys]
        signatures = [row["signature"] for row in self.rows]
        return getattr(verifier, self.call)(keys, messages, signatures, **options)


def in_little_memory(mix, with_key_set, slack, **options):
    """Verifies in `slack` times the memory that the call says it needs."""
    memory = 1
    while True:
        try:
            verifier = pairwarp.Verifier(mix.scheme, max_memory=memory, **options)
            return mix.verify(verifier, with_key_set)
        except ValueError as error:
            least = re.search(r"needs at least (\d+) bytes", str(error))
            if least is None or int(least[1]) <= memory:
                raise
            memory = int(int(least[1]) * slack)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("scheme", "call", "with_key_set"),
    [
        *((scheme, "verify", False) for scheme in PEERS),
        *((scheme, "verify", True) for scheme in ("min-pk-aug", "min-pk-pop")),
        *((scheme, "aggregate_verify", False) for scheme in PEERS),
        ("min-pk-pop", "fast_aggregate_verify", False),
        ("min-pk-pop", "fast_aggregate_verify", True),
    ],
)
def test_a_mix_gets_the_verdicts_of_its_rows_alone(scheme, call, with_key_set, seed):
    mix = Mix(scheme, call, seed)
    plain = mix.verify(pairwarp.Verifier(scheme, device="cpu"), with_key_set)
    assert plain.valid.tolist() == mix.expected()

    paths = [cpu.device for cpu in CPUS if cpu.why_unusable() is None]
    divided = in_little_memory(
        mix,
        with_key_set,
        slack=mix.chance.choice([1, 1.3, 2, 5, 20]),
        device=mix.chance.choice(paths),
        threads=mix.chance.choice([1, 2, 3, 7]),
        security_bits=mix.chance.choice([64, 128]),
    )
    assert divided.status.tolist() == plain.status.tolist()
