"""drand's schemes, its well-known chains, and the info that describes any other."""

import reprlib
from collections.abc import Mapping
from dataclasses import dataclass

from .._formats.fields import FieldError, Fields
from .._result import Status, meaning
from .._verifier import Verifier


@dataclass(frozen=True)
class Scheme:
    suite: str
    chained: bool = False
    dst: bytes | None = None
    uses_keccak: bool = False  # in place of SHA-256, for what a round signs


_SCHEMES = {
    "pedersen-bls-chained": Scheme("min-pk-basic", chained=True),
    "pedersen-bls-unchained": Scheme("min-pk-basic"),
    "bls-unchained-g1-rfc9380": Scheme("min-sig-basic"),
    "bls-bn254-unchained-on-g1": Scheme("bn254-keccak", uses_keccak=True),
    # This one hashes to G1 with the tag that was meant for G2.
    "bls-unchained-on-g1": Scheme(
        "min-sig-basic", dst=b"BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_NUL_"
    ),
}

KNOWN_CHAINS = {
    "mainnet": {
        "scheme": "pedersen-bls-chained",
        "public_key": "868f005eb8e6e4ca0a47c8a77ceaa5309a47978a7c71bc5c"
        "ce96366b5d7a569937c529eeda66c7293784a9402801af31",
    },
    "quicknet": {
        "scheme": "bls-unchained-g1-rfc9380",
        "public_key": "83cf0f2896adee7eb8b5f01fcad3912212c437e0073e911f"
        "b90022d3e760183c8c4b450b6a0a6c3ac6a5776a2d106451"
        "0d1fec758c921cc22b0e17e63aaf4bcb5ed66304de9cf809"
        "bd274ca73bab4af5a6e9c76a4bc09e76eae8991ef5ece45a",
    },
    "evmnet": {
        "scheme": "bls-bn254-unchained-on-g1",
        "public_key": "07e1d1d335df83fa98462005690372c643340060d205306a9aa8106b6bd0b382"
        "0557ec32c2ad488e4d4f6008f89a346f18492092ccc0d594610de2732c8b808f"
        "0095685ae3a85ba243747b1b2f426049010f6b73a0cf1d389351d5aaaa1047f6"
        "297d3a4f9749b33eb2d904c9d9ebf17224150ddd7abd7567a9bec6c74480ee0b",
    },
}


def read_chain(chain: object) -> tuple[Scheme, bytes]:
    """A chain's scheme and its key, which is checked."""
    info = KNOWN_CHAINS.get(chain.lower()) if isinstance(chain, str) else chain
    if not isinstance(info, Mapping):
        raise ValueError(
            f"the chain must be {', '.join(KNOWN_CHAINS)}, or a chain's info as a dict, "
            f"not {reprlib.repr(chain)}"
        )
    try:
        fields = Fields(info)
        key = fields.octets("public_key")
        names = {fields.text(field) for field in ("schemeID", "scheme") if field in fields}
    except FieldError as error:
        raise ValueError(f"the chain's {error}") from None
    if len(names) > 1:
        raise ValueError("the chain's schemeID and scheme differ")
    # Info from before drand had a second scheme names none.
    name = names.pop() if names else "pedersen-bls-chained"
    if name not in _SCHEMES:
        raise ValueError(
            f"the chain's scheme {name[:40]!r} is unknown; the schemes are {', '.join(_SCHEMES)}"
        )
    verdict = Verifier(_SCHEMES[name].suite, device="cpu").load_keys([key]).result
    if not verdict:
        fault = meaning(Status(verdict.status[0]))
        raise ValueError(f"the chain's public_key is no key of {name}: {fault}")
    return _SCHEMES[name], key
