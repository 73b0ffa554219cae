"""Pairings in their general form, on GMP: for choosing a curve or an algorithm, and for tests.

Nothing here is constant-time, and several of the curves are broken or toys: see `Curve.security`.
"""

import importlib as _importlib

try:
    _importlib.import_module(".._reference", __name__)
except ImportError as _error:
    raise ImportError(
        "pairwarp.reference needs GMP with its C++ interface, which "
        + (
            "was not found when pairwarp was built. Install it (libgmp-dev on Debian and Ubuntu, "
            "gmp-devel on Fedora, gmp on Arch and Homebrew), then install pairwarp again with "
            "pip's --force-reinstall --no-cache-dir."
            if isinstance(_error, ModuleNotFoundError)
            else f"could not be loaded (libgmpxx4ldbl on Debian and Ubuntu): {_error}"
        ),
        name=__name__,
    ) from _error

from ._bn import BnCurve
from ._catalog import curve, curve_names
from ._coprocessor import Coprocessor, CoprocessorProgram, CoprocessorRun
from ._counting import count_operations
from ._curve import Curve, Security
from ._ordinary import Family, OrdinaryCurve, cocks_pinch, ordinary_curve
from ._supersingular import AttackCosts, SupersingularCurve

__all__ = [
    "AttackCosts",
    "BnCurve",
    "Coprocessor",
    "CoprocessorProgram",
    "CoprocessorRun",
    "Curve",
    "Family",
    "OrdinaryCurve",
    "Security",
    "SupersingularCurve",
    "cocks_pinch",
    "count_operations",
    "curve",
    "curve_names",
    "ordinary_curve",
]
