"""Recognises the keys and proofs of other provers, so that a refusal can name its cause."""

from collections.abc import Mapping

_FIELDS = {  # Those of a key, and those of a proof.
    "gnark's": ({"G1", "G2"}, {"Ar", "Bs", "Krs"}),
    "ZoKrates's or arkworks's": ({"gamma_abc"}, {"gamma_abc_g1"}, {"a", "b", "c"}),
    "a Solidity verifier's": ({"pA", "pB", "pC"}, {"_pA", "_pB", "_pC"}),
    "RISC Zero's": ({"seal"},),
}


def other_format(value: object) -> str | None:
    """What a key or a proof seems to be, if it is not snarkjs's for Groth16."""
    if not isinstance(value, Mapping):
        return None
    for owner, shapes in _FIELDS.items():
        if any(fields <= value.keys() for fields in shapes):
            return f"this looks like {owner} format, and only snarkjs's JSON is read"
    if value.get("protocol") in ("plonk", "fflonk"):
        return f'its protocol is {value["protocol"]!r}, not "groth16"'
    return None
