"""The few roots of SSZ's hash_tree_root that signatures need."""

import hashlib


def node(left: bytes, right: bytes) -> bytes:
    """The parent of two chunks in a Merkle tree. A short chunk is padded with zeros."""
    return hashlib.sha256(left.ljust(32, b"\0") + right.ljust(32, b"\0")).digest()


def pubkey_root(pubkey: bytes) -> bytes:
    return node(pubkey[:32], pubkey[32:])


def signature_root(signature: bytes) -> bytes:
    return node(node(signature[:32], signature[32:64]), node(signature[64:], b""))
