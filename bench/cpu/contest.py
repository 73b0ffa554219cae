"""Two ways to do some work, timed in turn. A machine's speed drifts, so only neighbours pair."""

import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from pairwarp._cli.commands.bench.workloads import Timed, WrongResultError


@dataclass(eq=False)
class Side:
    """One way. `prepare` makes its inputs, which only a side that runs needs."""

    name: str
    rows: int
    prepare: Callable[[], Timed]
    _timed: Timed | None = field(default=None, init=False)

    def prepare_once(self) -> Timed:
        self._timed = self._timed or self.prepare()
        return self._timed

    def seconds_a_row(self) -> float:
        try:
            return self.prepare_once()() / self.rows
        except WrongResultError as error:
            raise WrongResultError(f"{self.name}: {error}") from None


@dataclass(eq=False)
class Contest:
    """How many times as fast as `baseline` is `subject`, or with `cost`, how many times as dear?

    The ratio is of times a row, multiplied by `scale`. `target` is a floor for a speed, and a
    ceiling for a cost.
    """

    work: str
    subject: Side
    baseline: Side
    target: float | None = None
    cost: bool = False
    scale: int = 1
    pairs_a_round: int = 1
    pairs: list[tuple[float, float]] = field(default_factory=list)  # subject's time, baseline's

    @property
    def ratios(self) -> list[float]:
        return [self.scale * (s / b if self.cost else b / s) for s, b in self.pairs]

    @property
    def ratio(self) -> float:
        return statistics.median(self.ratios)

    @property
    def met(self) -> bool | None:
        if self.target is None:
            return None
        return self.ratio <= self.target if self.cost else self.ratio >= self.target


def run_round(contests: Sequence[Contest], *, backwards: bool) -> None:
    """Adds pairs to every contest. Where neighbours share a side, one run between them serves both.

    Going backwards reverses the order within each pair, so that neither side is always first.
    """
    turns = [contest for contest in contests for _ in range(contest.pairs_a_round)]
    sides = [[contest.subject, contest.baseline] for contest in turns]
    runs: list[Side] = []
    starts = []  # of each turn's two runs
    for own, following in zip(sides, [*sides[1:], []], strict=True):
        first, second = sorted(own, key=lambda side: (side not in runs[-1:], side in following))
        runs += [second] if first in runs[-1:] else [first, second]
        starts.append(len(runs) - 2)

    step = -1 if backwards else 1
    times = [side.seconds_a_row() for side in runs[::step]][::step]
    for contest, start in zip(turns, starts, strict=True):
        pair = {runs[i]: times[i] for i in (start, start + 1)}
        contest.pairs.append((pair[contest.subject], pair[contest.baseline]))
