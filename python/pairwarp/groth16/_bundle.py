"""A bundle is an object that holds a proof and its public inputs."""

import re
from collections.abc import Mapping, Set
from typing import Any

from .._formats.fields import FieldError
from .._records import agreed
from .._result import Status
from ._snarkjs import PROOF_POINTS, is_list, number

# snarkjs's fullProve gives publicSignals. The others are what tools around it write.
_INPUTS = frozenset(
    {"publicsignals", "pubsignals", "publicinputs", "pubinputs", "inputs", "public"}
)


def is_bundle(record: object) -> bool:
    """Whether a record has a proof inside it. One with points of its own is itself the proof."""
    return (
        isinstance(record, Mapping)
        and not any(name in record for name in PROOF_POINTS)
        and bool(_members(record, {"proof"}))
    )


def proof_in(record: Any) -> object:
    """A bundle's proof. Any other record stands for itself."""
    return agreed(_members(record, {"proof"})) if is_bundle(record) else record


def inputs_in(record: object) -> object:
    """A bundle's inputs, under whichever names it gives them."""
    given = _members(record, _INPUTS) if is_bundle(record) else {}
    if not given:
        raise FieldError(
            Status.BAD_ENCODING,
            "public_inputs: missing; a bundle has them as publicSignals, beside its proof",
        )
    return agreed(
        {name: [*map(number, each)] if is_list(each) else None for name, each in given.items()}
    )


def _members(record: Any, names: Set[str]) -> dict[str, Any]:
    """Those with one of the names, in any case and with any separators. A null is no member."""
    return {
        name: value
        for name, value in record.items()
        if value is not None and re.sub("[-_ ]", "", str(name)).lower() in names
    }
