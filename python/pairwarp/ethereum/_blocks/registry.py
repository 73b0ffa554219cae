"""The validators' keys, loaded once for all the states of a run."""

import numpy as np

from ..._keys import KeySet
from ..._options import Progress
from ..._verifier import Verifier
from .state import State


class Registry:
    """A validator keeps its index and its key for ever, so a later state only adds keys."""

    def __init__(self, verifier: Verifier) -> None:
        self._pubkeys = np.zeros((0, 48), np.uint8)
        self.keys: KeySet = verifier.load_keys(self._pubkeys)

    def add(self, state: State, progress: Progress) -> None:
        shared = min(len(self._pubkeys), len(state.pubkeys))
        if not np.array_equal(self._pubkeys[:shared], state.pubkeys[:shared]):
            raise ValueError("the state gives a validator another key than an earlier state does")
        if len(state.pubkeys) > shared:
            self.keys.extend(state.pubkeys[shared:], progress=progress)
            self._pubkeys = state.pubkeys
