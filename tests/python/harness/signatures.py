"""The project's own signature vectors."""

import json
from dataclasses import dataclass

from pairwarp import Status

from . import OWN_VECTORS

_FILE = json.loads((OWN_VECTORS / "signatures.json").read_text())
_ARGUMENTS = {"verify": ("pubkey", "message", "signature"), "pop_verify": ("pubkey", "proof")}


@dataclass(frozen=True)
class Rows:
    """A batch for the Verifier's method `call`, with the expected verdicts."""

    call: str
    scheme: str
    rows: list

    def __str__(self):
        return f"{self.call}-{self.scheme}"

    def __len__(self):
        return len(self.rows)

    @property
    def columns(self):
        return [[bytes.fromhex(row[name]) for row in self.rows] for name in _ARGUMENTS[self.call]]

    @property
    def statuses(self):
        return [Status[row["status"]] for row in self.rows]

    def having(self, rows):
        return Rows(self.call, self.scheme, list(rows))

    def named(self, *prefixes):
        chosen = self.having(row for row in self.rows if row["name"].startswith(prefixes))
        assert chosen.rows
        return chosen

    def check(self, verifier):
        """Verifies the rows, and asserts each one's status and culprit."""
        result = getattr(verifier, self.call)(*self.columns)
        verdicts = [
            (row["name"], Status(status).name, _culprit(result.reason(i)))
            for i, (row, status) in enumerate(zip(self.rows, result.status, strict=True))
        ]
        assert verdicts == [(row["name"], row["status"], row["culprit"]) for row in self.rows]
        return result


def _culprit(reason):
    return reason.partition(":")[0] if ":" in reason else "none"


def tag(call, scheme):
    """The domain separation tag of the IETF's draft, section 4.2."""
    variant, _, kind = scheme.rpartition("-")
    use = "SIG" if call == "verify" else "POP"
    group = "G2" if variant == "min-pk" else "G1"
    kind = "NUL" if kind == "basic" else kind.upper()
    return f"BLS_{use}_BLS12381{group}_XMD:SHA-256_SSWU_RO_{kind}_".encode()


SIGNATURES = {scheme: Rows("verify", scheme, rows) for scheme, rows in _FILE["verify"].items()}
PROOFS = {scheme: Rows("pop_verify", scheme, rows) for scheme, rows in _FILE["pop_verify"].items()}
BATCHES = [*SIGNATURES.values(), *PROOFS.values()]
ETHEREUM = SIGNATURES["min-pk-pop"]
