"""The supersingular curves of Estibals, in characteristic 2 and 3."""

import math
from dataclasses import dataclass

from .. import _reference
from ._curve import Curve


@dataclass(frozen=True)
class AttackCosts:
    """The base-2 logarithms of what the attacks known in 2010 cost, without hidden constants.

    The last two need a composite extension, and are None without one.
    """

    __module__ = "pairwarp.reference"

    pollard_rho: float
    function_field_sieve: float
    gaudry_hess_smart: float | None
    static_diffie_hellman: float | None


class SupersingularCurve(Curve):
    """y^2 + y = x^3 + x + b (p = 2) or y^2 = x^3 - x + b (p = 3) over F_q, with q = p^(mn).

    An element of F_{p^m} is the int whose base-p digits are its coefficients. An element of F_q is
    a list of n of those, and a pairing's value is a list of k elements of F_q. G2 is G1.
    """

    __module__ = "pairwarp.reference"

    _native: _reference.SupersingularCurve

    @property
    def attack_costs_2010(self) -> AttackCosts:
        """The estimates of Estibals (sections 2.2 and 3). For today's, see `security`."""
        p, m, n, k = (self.parameters[key] for key in "pmnk")
        automorphisms = 24 if p == 2 else 12
        base_bits = m * math.log2(p)
        log_size = k * m * n * math.log(p)
        sieve = (32 / 9 * log_size * math.log(log_size) ** 2) ** (1 / 3)
        return AttackCosts(
            pollard_rho=(math.log2(self.r) + math.log2(math.pi / (2 * automorphisms * m * n))) / 2,
            function_field_sieve=sieve / math.log(2),
            gaudry_hess_smart=base_bits * (2 - 2 / n) if n > 1 else None,
            static_diffie_hellman=base_bits * (1 - 1 / (n + 1)) if n > 1 else None,
        )
