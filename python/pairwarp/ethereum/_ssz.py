"""The Merkle trees of SSZ's hash_tree_root."""

import hashlib
import struct

_PAIR = struct.Struct("64s")


def node(left: bytes, right: bytes) -> bytes:
    """The parent of two chunks in a Merkle tree. A short chunk is padded with zeros."""
    return hashlib.sha256(left.ljust(32, b"\0") + right.ljust(32, b"\0")).digest()


def pubkey_root(pubkey: bytes) -> bytes:
    return node(pubkey[:32], pubkey[32:])


def signature_root(signature: bytes) -> bytes:
    return node(node(signature[:32], signature[32:64]), node(signature[64:], b""))


_ZERO_ROOTS = [bytes(32)]  # of a tree of each depth whose leaves are all zero
while len(_ZERO_ROOTS) < 64:
    _ZERO_ROOTS.append(node(_ZERO_ROOTS[-1], _ZERO_ROOTS[-1]))


def merkleize(chunks: bytes, limit: int) -> bytes:
    """The root of at most `limit` chunks, in a tree with room for that many."""
    sha256, depth = hashlib.sha256, (limit - 1).bit_length()
    if not chunks:
        return _ZERO_ROOTS[depth]
    level, height = chunks + bytes(-len(chunks) % 32), 0
    while len(level) > 32:
        if len(level) % 64:
            level += _ZERO_ROOTS[height]
        level = b"".join([sha256(pair).digest() for (pair,) in _PAIR.iter_unpack(level)])
        height += 1
    for zero in _ZERO_ROOTS[height:depth]:
        level = sha256(level + zero).digest()
    return level


def mix_in_length(root: bytes, length: int) -> bytes:
    return hashlib.sha256(root + length.to_bytes(32, "little")).digest()
