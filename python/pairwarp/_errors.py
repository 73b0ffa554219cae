"""The package's exceptions. The extension raises them by these names."""

from collections.abc import Sequence

import numpy as np


class PairwarpError(Exception):
    """The base of pairwarp's own errors."""

    __module__ = "pairwarp"


class DeviceError(PairwarpError):
    """A device cannot run, or failed while running. No row has a verdict."""

    __module__ = "pairwarp"


class InvalidPointError(PairwarpError, ValueError):
    """Bad rows in a call that has no Result to report them in. `indices` lists them, ascending."""

    __module__ = "pairwarp"

    def __init__(self, message: str, indices: Sequence[int] = ()) -> None:
        super().__init__(message)
        self.indices = np.array(indices, dtype=np.intp)
