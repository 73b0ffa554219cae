"""The BN curves, with the algorithms of Aranha et al. and of Azarderakhsh et al."""

from collections import Counter

from .. import _reference
from ._curve import Choice, spelled
from ._ordinary import OrdinaryCurve


class BnCurve(OrdinaryCurve):
    """A Barreto-Naehrig curve. `choices("optimal_ate")` lists the two papers' algorithms."""

    __module__ = "pairwarp.reference"

    _native: _reference.BnCurve

    def step_costs(self, **choices: Choice) -> dict[str, Counter[str]]:
        """Runs each step of the optimal ate pairing once, and gives its counts by its name.

        "pairing" is "miller_loop" and "final_exponentiation" together. With "fuentes_castaneda"
        that gives a power of the exact value, as in the papers, and "exact_root" undoes it.
        """
        costs = self._native.step_costs(spelled(choices))
        return {step: Counter(counts) for step, counts in costs.items()}
