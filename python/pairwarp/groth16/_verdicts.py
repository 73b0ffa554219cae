"""Has the library judge proofs that have been read."""

from .. import _core
from .._columns import as_column
from .._errors import InvalidPointError
from .._options import Progress
from .._result import Result
from . import _contract_order
from ._rows import Rows
from ._snarkjs import Key


def verdicts(
    verifier: _core.ProofVerifier, key: Key, rows: Rows, allow_unsound_key: bool, progress: Progress
) -> Result:
    try:
        found = verifier.groth16(
            key.curve,
            (key.alpha, key.beta, key.gamma, key.delta),
            as_column("IC", key.ic),
            rows.a,
            rows.b,
            rows.c,
            rows.inputs,
            allow_unsound_key,
            progress,
        )
    except InvalidPointError as error:
        if _contract_order.in_contract_order(key.curve, [key.beta, key.gamma, key.delta]):
            error.args = (f"{error}; {_contract_order.CAUSE}",)
        raise
    return rows.explained(Result(*found))
