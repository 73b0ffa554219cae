"""The beacons of drand's randomness networks."""

import hashlib
import reprlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from ._devices import DeviceIds, Progress
from ._fields import FieldError, Fields
from ._records import Row, verify_records
from ._result import Finding, Result, Status, amended
from ._verifier import Verifier

__all__ = ["verify_beacons"]


@dataclass(frozen=True)
class _Scheme:
    suite: str
    chained: bool = False
    dst: bytes | None = None


_SCHEMES = {
    "pedersen-bls-chained": _Scheme("min-pk-basic", chained=True),
    "pedersen-bls-unchained": _Scheme("min-pk-basic"),
    "bls-unchained-g1-rfc9380": _Scheme("min-sig-basic"),
    # This one hashes to G1 with the tag that was meant for G2.
    "bls-unchained-on-g1": _Scheme(
        "min-sig-basic", dst=b"BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_NUL_"
    ),
}

_CHAINS = {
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
}


def verify_beacons(
    chain: str | Mapping[str, object],
    beacons: Iterable[Mapping[str, object]],
    *,
    security_bits: int = 64,
    device: DeviceIds = "auto",
    layout: str = "auto",
    threads: int | None = None,
    max_memory: int | None = None,
    progress: Progress = None,
) -> Result:
    """Checks each beacon's signature, its `randomness`, and its link to the round before.

    `chain` is "mainnet", "quicknet", or a chain's info as drand serves it; a ValueError if its key
    or scheme cannot be used. Beacons may come in any order, with gaps and repeats. A signed beacon
    that contradicts itself or a valid one is INCONSISTENT, and an invalid beacon changes no other's
    verdict. The options are those of `Verifier`.
    """
    scheme, key = _read_chain(chain)
    verifier = Verifier(
        scheme.suite,
        dst=scheme.dst,
        security_bits=security_bits,
        device=device,
        layout=layout,
        threads=threads,
        max_memory=max_memory,
    )
    links = _Links()

    def read(fields: Fields, row: Row) -> None:
        row.pubkey = key
        number = fields.uint64("round")
        previous = fields.octets("previous_signature") if scheme.chained else b""
        row.message = _sha256(previous + number.to_bytes(8, "big"))
        row.signature = fields.octets("signature")
        randomness = _sha256(row.signature)
        if "randomness" in fields and fields.octets("randomness", 32) != randomness:
            row.contradiction = "randomness: not the SHA-256 of the signature"
        if scheme.chained:
            links.add(row.index, number, _sha256(previous), randomness)

    result = verify_records(verifier, beacons, read, progress)
    return amended(result, links.broken(result.valid))


class _Links:
    """What a chained history keeps of each beacon. A signature is known by its hash."""

    _LINK = np.dtype([("row", ">u8"), ("round", ">u8"), ("previous", "V32"), ("own", "V32")])

    def __init__(self) -> None:
        self._packed = bytearray()

    def add(self, row: int, number: int, previous: bytes, own: bytes) -> None:
        self._packed += row.to_bytes(8, "big") + number.to_bytes(8, "big") + previous + own

    def broken(self, valid: NDArray[np.bool_]) -> dict[int, Finding]:
        """The rows among the `valid` that show that the chain's key has signed a fork.

        Rounds are judged in ascending order, each against what is left standing of the one before.
        """
        links = np.frombuffer(self._packed, self._LINK)
        order = np.argsort(links["round"], kind="stable")
        in_order = (links[i].item() for i in order[valid[links["row"]][order]])
        reasons: dict[int, str] = {}
        tip_round, tip = None, None
        for number, beacons in groupby(in_order, key=lambda link: link[1]):
            standing = {}
            for row, _, previous, own in beacons:
                if tip_round == number - 1 and previous != tip:
                    reasons[row] = f"previous_signature: not the signature of round {tip_round}"
                else:
                    standing[row] = own
            signatures = set(standing.values())
            if len(signatures) == 1:
                tip_round, tip = number, signatures.pop()
            else:
                reason = f"signature: the key has signed different beacons for round {number}"
                reasons.update(dict.fromkeys(standing, reason))
        return {row: Finding(Status.INCONSISTENT, reason) for row, reason in reasons.items()}


def _read_chain(chain: object) -> tuple[_Scheme, bytes]:
    """A chain's scheme and its key, which is checked."""
    info = _CHAINS.get(chain.lower()) if isinstance(chain, str) else chain
    if not isinstance(info, Mapping):
        raise ValueError(
            f"the chain must be {', '.join(_CHAINS)}, or a chain's info as a dict, "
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
        cause = "needs hashing to BN254, which pairwarp lacks" if "bn254" in name else "is unknown"
        raise ValueError(
            f"the chain's scheme {name[:40]!r} {cause}; the schemes are {', '.join(_SCHEMES)}"
        )
    # The key is the first argument, so its fault is reported before that of the null signature.
    reason = Verifier(_SCHEMES[name].suite, device="cpu").verify(key, b"", [None]).reason(0)
    culprit, _, fault = reason.partition(": ")
    if culprit == "pubkey":
        raise ValueError(f"the chain's public_key is no key of {name}: {fault}")
    return _SCHEMES[name], key


def _sha256(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()
