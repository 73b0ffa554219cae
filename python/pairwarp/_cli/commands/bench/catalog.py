"""The workloads by name."""

from .sums import Kzg, Msm
from .workloads import SIGNATURE_CURVE, Pairings, Place, Verification

Workload = Pairings | Verification | Msm | Kzg

PAIRING_PARTS = ("pairing", "miller-loop", "final-exponentiation")
SCHEMES = {"verify-min-pk": "min-pk-pop", "verify-min-sig": "min-sig-pop"}
#: With the most rows of each, which take half a gigabyte.
KZG_ROWS = {"verify-blobs": 2**12, "verify-cells": 2**18}
NAMES = (*PAIRING_PARTS, "msm", *SCHEMES, *KZG_ROWS)


def runs_on(name: str, curve: str) -> bool:
    return curve == SIGNATURE_CURVE or name not in (*SCHEMES, *KZG_ROWS)


def workload(name: str, curve: str, place: Place) -> Workload:
    if name in SCHEMES:
        return Verification(SCHEMES[name], place)
    if name in KZG_ROWS:
        return Kzg(place, of_cells=name == "verify-cells")
    return Msm(curve, place) if name == "msm" else Pairings(name, curve, place)
