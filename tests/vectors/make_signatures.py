"""Writes signatures.json, the signature vectors that every backend is tested on.

    python tests/vectors/make_signatures.py

All arithmetic is py_ecc's. A row's status follows from how the row was made, and
tests/python/test_peers.py has blspy and arkworks confirm which rows are valid.

The file is {"verify": {scheme: [row]}, "pop_verify": {scheme: [row]}}. A row has a `name`, its
arguments in hex (`pubkey`, `message`, `signature`, or `pubkey`, `proof`), a `status` and a
`culprit`. Some rows only bite together, so run each list as one batch.
"""

import hashlib
import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import count
from math import isqrt
from pathlib import Path

from py_ecc.bls import g2_primitives, hash_to_curve
from py_ecc.optimized_bls12_381 import (
    G1,
    G2,
    add,
    curve_order,
    field_modulus,
    is_inf,
    multiply,
    neg,
)

FIELD_BYTES = 48
COMPRESSED, INFINITY, SIGN = 0x80, 0x40, 0x20
FLAG_BITS = 3
U = -0xD201000000010000
G1_COFACTOR = (U - 1) ** 2 // 3
G2_COFACTOR = (U**8 - 4 * U**7 + 5 * U**6 - 4 * U**4 + 6 * U**3 - 4 * U**2 - 4 * U + 13) // 9


@dataclass(frozen=True, eq=False)
class Group:
    name: str
    generator: tuple
    width: int
    cofactor: int
    small_orders: tuple[int, ...]
    encode: Callable
    decode: Callable
    hash: Callable

    @property
    def infinity(self):
        return bytes([COMPRESSED | INFINITY]).ljust(self.width, b"\0")

    def with_x(self, x):
        """The encoding of a small abscissa, whether or not the curve has a point there."""
        return bytes([COMPRESSED]) + x.to_bytes(self.width - 1, "big")

    def lift(self, x):
        try:
            return self.decode(self.with_x(x))
        except ValueError:
            return None

    def curve_points(self):
        return filter(None, map(self.lift, count(1)))


GROUP_1 = Group(
    "G1",
    G1,
    FIELD_BYTES,
    G1_COFACTOR,
    (3, 11, 10177, 859267, 52437899),
    g2_primitives.G1_to_pubkey,
    g2_primitives.pubkey_to_G1,
    hash_to_curve.hash_to_G1,
)
GROUP_2 = Group(
    "G2",
    G2,
    2 * FIELD_BYTES,
    G2_COFACTOR,
    (13, 23, 2713, 11953, 262069),
    g2_primitives.G2_to_signature,
    g2_primitives.signature_to_G2,
    hash_to_curve.hash_to_G2,
)


@cache
def point_of_order(group, prime):
    assert group.cofactor % prime == 0
    assert all(prime % divisor for divisor in range(2, isqrt(prime) + 1))
    others = group.cofactor * curve_order
    while others % prime == 0:
        others //= prime
    multiples = (multiply(point, others) for point in group.curve_points())
    point = next(point for point in multiples if not is_inf(point))
    while not is_inf(smaller := multiply(point, prime)):
        point = smaller
    return point


def outside_subgroup(group, good) -> Iterator[tuple[str, bytes]]:
    """Points of the curve that are not in the group. The pairing is blind to some of them."""
    yield "with no cofactor cleared", group.encode(next(group.curve_points()))
    for prime in group.small_orders:
        small = point_of_order(group, prime)
        yield f"of order {prime}", group.encode(small)
        yield f"plus a point of order {prime}", group.encode(add(good, small))


def plus_modulus(encoded, start):
    """`encoded` with p added to the coefficient at `start`, or None if that does not fit."""
    end = start + FIELD_BYTES
    value = int.from_bytes(encoded[start:end], "big")
    room = 8 * FIELD_BYTES - FLAG_BITS
    if (value + field_modulus) >> room != value >> room:
        return None
    return encoded[:start] + (value + field_modulus).to_bytes(FIELD_BYTES, "big") + encoded[end:]


def malformed(group, good) -> Iterator[tuple[str, bytes, str]]:
    """Byte strings that are no point of the curve, most of them close to the bytes `good`."""

    def first_byte(value, rest):
        return bytes([value]) + rest[1:]

    yield "empty", b"", "BAD_LENGTH"
    yield "a byte short", good[:-1], "BAD_LENGTH"
    yield "a byte long", good + b"\0", "BAD_LENGTH"
    yield "all zeros", bytes(group.width), "BAD_ENCODING"
    yield "not flagged compressed", first_byte(good[0] ^ COMPRESSED, good), "BAD_ENCODING"
    yield "flagged infinite", first_byte(good[0] | INFINITY, good), "BAD_ENCODING"
    zero = group.infinity
    yield "infinite with a sign", first_byte(zero[0] | SIGN, zero), "BAD_ENCODING"
    yield "infinite and not compressed", first_byte(INFINITY, zero), "BAD_ENCODING"
    yield "infinite with its last bit set", zero[:-1] + b"\1", "BAD_ENCODING"
    for start in range(0, group.width, FIELD_BYTES):
        yield f"with p at byte {start}", plus_modulus(group.with_x(0), start), "BAD_ENCODING"
    if group is GROUP_2:
        flagged = good[:FIELD_BYTES] + first_byte(good[FIELD_BYTES] | 0x80, good[FIELD_BYTES:])
        yield "with a flag in its second half", flagged, "BAD_ENCODING"
    off_curve = next(x for x in count(1) if group.lift(x) is None)
    yield "off the curve", group.with_x(off_curve), "NOT_ON_CURVE"


@cache
def secret(index):
    digest = hashlib.sha256(f"pairwarp test key {index}".encode()).digest()
    return int.from_bytes(digest, "big") % curve_order


@cache
def hashed(group, message, tag):
    return group.hash(message, tag, hashlib.sha256)


class Suite:
    """Makes the rows of one ciphersuite, for signatures or for proofs of possession."""

    def __init__(self, scheme, *, proofs=False):
        variant, _, self.kind = scheme.rpartition("-")
        self.proofs = proofs
        self.keys, self.signatures = (
            (GROUP_1, GROUP_2) if variant == "min-pk" else (GROUP_2, GROUP_1)
        )
        self.argument = "proof" if proofs else "signature"

    def tag(self, proofs):
        use = "POP" if proofs else "SIG"
        kind = {"basic": "NUL", "aug": "AUG", "pop": "POP"}[self.kind]
        return f"BLS_{use}_BLS12381{self.signatures.name}_XMD:SHA-256_SSWU_RO_{kind}_".encode()

    def pubkey(self, key):
        return self.keys.encode(multiply(self.keys.generator, key))

    def sign(self, key, message, pubkey=None, tag=None):
        """The signature as a point. `pubkey` is what the row will say that the key is."""
        pubkey = self.pubkey(key) if pubkey is None else pubkey
        if self.proofs:
            message = pubkey
        elif self.kind == "aug":
            message = pubkey + message
        return multiply(hashed(self.signatures, message, tag or self.tag(self.proofs)), key)

    def row(self, name, key, message, *, pubkey=None, signature=None, status="VALID", culprit=None):
        """A row signed by `key`, with its key's or its signature's bytes replaced if given."""
        pubkey = self.pubkey(key) if pubkey is None else pubkey
        signature = self.sign(key, message, pubkey) if signature is None else signature
        if not isinstance(signature, bytes):
            signature = self.signatures.encode(signature)
        return {
            "name": name,
            "pubkey": pubkey.hex(),
            **({} if self.proofs else {"message": message.hex()}),
            self.argument: signature.hex(),
            "status": status,
            "culprit": culprit or "none",
        }

    def valid_rows(self):
        # SHA-256 is padded differently on either side of these lengths, with the tag appended.
        for length in (0, 1, 8, 9, 17, 32, 200):
            message = bytes(range(length))
            yield self.row(f"valid, {length} bytes", secret(length), message)
        yield self.row("valid, the generator as key", 1, b"shared")
        yield self.row("valid, a shared message", secret(0), b"shared")
        yield self.row("valid, the same row again", secret(0), b"shared")
        yield self.row("valid, a key that cancels the last", curve_order - secret(0), b"shared")

    def mismatched_rows(self):
        a, b = secret(2), secret(3)
        first, second = self.sign(a, b"first"), self.sign(b, b"second")
        error = multiply(self.signatures.generator, secret(4))
        for name, key, message, signature in (
            ("swapped with the next", a, b"first", second),
            ("swapped with the last", b, b"second", first),
            ("an error that the next cancels", a, b"first", add(first, error)),
            ("an error that cancels the last", b, b"second", add(second, neg(error))),
            ("negated", a, b"first", neg(first)),
            ("by another key", b, b"first", first),
            (
                "under another tag",
                a,
                b"first",
                self.sign(a, b"first", tag=self.tag(not self.proofs)),
            ),
            (f"{self.argument} at infinity", a, b"first", self.signatures.infinity),
            ("swapped on a shared message", a, b"shared", self.sign(b, b"shared")),
            ("swapped back on a shared message", b, b"shared", self.sign(a, b"shared")),
        ):
            yield self.row(name, key, message, signature=signature, status="MISMATCH")
        if not self.proofs:
            yield self.row("another message", a, b"firsT", signature=first, status="MISMATCH")

    def bad_point_rows(self):
        key, message = secret(5), b"bad"
        good_key, good_signature = multiply(self.keys.generator, key), self.sign(key, message)

        def bad_key(name, pubkey, status, signature=None):
            return self.row(
                f"pubkey {name}",
                key,
                message,
                pubkey=pubkey,
                signature=signature,
                status=status,
                culprit="pubkey",
            )

        def bad_signature(name, signature, status):
            name = f"{self.argument} {name}"
            return self.row(
                name, key, message, signature=signature, status=status, culprit=self.argument
            )

        yield bad_key("at infinity", self.keys.infinity, "INFINITY")
        yield bad_key(
            "at infinity, like the rest", self.keys.infinity, "INFINITY", self.signatures.infinity
        )
        stray = self.keys.encode(next(self.keys.curve_points()))
        yield bad_key("is the first of two faults", stray, "NOT_IN_SUBGROUP", b"short")
        for name, point in outside_subgroup(self.keys, good_key):
            yield bad_key(name, point, "NOT_IN_SUBGROUP")
        for name, point in outside_subgroup(self.signatures, good_signature):
            yield bad_signature(name, point, "NOT_IN_SUBGROUP")
        if self.kind == "pop":  # Decoding is the same in a variant's three schemes.
            for fault in malformed(self.keys, self.keys.encode(good_key)):
                yield bad_key(*fault)
            for fault in malformed(self.signatures, self.signatures.encode(good_signature)):
                yield bad_signature(*fault)

    def unreduced_rows(self):
        """Rows that would be valid if a coordinate were read modulo p."""
        for key in map(secret, count()):
            if pubkey := plus_modulus(self.pubkey(key), 0):
                yield self.row(
                    "pubkey plus p",
                    key,
                    b"",
                    pubkey=pubkey,
                    status="BAD_ENCODING",
                    culprit="pubkey",
                )
                break
        for key in map(secret, count()):
            if signature := plus_modulus(self.signatures.encode(self.sign(key, b"")), 0):
                yield self.row(
                    f"{self.argument} plus p",
                    key,
                    b"",
                    signature=signature,
                    status="BAD_ENCODING",
                    culprit=self.argument,
                )
                break

    def rows(self):
        return [
            *self.valid_rows(),
            *self.mismatched_rows(),
            *self.bad_point_rows(),
            *self.unreduced_rows(),
            self.row("valid, after all the bad rows", secret(6), b"last"),
        ]


def main():
    variants = ("min-pk", "min-sig")
    schemes = [f"{variant}-{kind}" for variant in variants for kind in ("basic", "aug", "pop")]
    vectors = {
        "verify": {scheme: Suite(scheme).rows() for scheme in schemes},
        "pop_verify": {f"{v}-pop": Suite(f"{v}-pop", proofs=True).rows() for v in variants},
    }
    Path(__file__).with_name("signatures.json").write_text(json.dumps(vectors, indent=1) + "\n")


if __name__ == "__main__":
    main()
