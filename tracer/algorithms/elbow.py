"""The elbow: the K after which another cluster stops paying."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

from msgspec import Struct

from tracer.algorithms.centroids import wcss
from tracer.algorithms.kmeans import Rules, Run, kmeans
from tracer.algorithms.space import Space
from tracer.algorithms.starts import Start, Strategy, choose_start
from tracer.maths.number import Number, least
from tracer.model.progress import counted

CLEAR_BEND = Number(Fraction(7, 2))


class Elbow(Struct, frozen=True, eq=False, dict=True):
    """K-means for K = 1, 2, and so on; position 0 of each sequence is K = 1."""

    starts: Sequence[Start]
    runs: Sequence[Run]
    curve: Sequence[Number]
    points: int

    def drop(self, k: int) -> Number:
        return self.curve[k - 2] - self.curve[k - 1]

    @cached_property
    def candidates(self) -> list[int]:
        """From 2 to n/2, and short of the last K, whose next drop is not known."""
        return list(range(2, min(self.points // 2, len(self.curve) - 1) + 1))

    def ratio(self, k: int) -> Number | None:
        """The drop to K over the drop after it. None unless the WCSS falls both times."""
        falls = self.drop(k).value > 0 and self.drop(k + 1).value > 0
        return self.drop(k) / self.drop(k + 1) if falls else None

    @cached_property
    def ratios(self) -> dict[int, Number]:
        return {k: ratio for k in self.candidates if (ratio := self.ratio(k))}

    @cached_property
    def best(self) -> list[int]:
        """Every K that ties for the greatest ratio."""
        return [list(self.ratios)[i] for i in least(-r for r in self.ratios.values())] if self.ratios else []

    @property
    def k(self) -> int:
        return self.best[0] if self.best else min(2, len(self.curve))

    @property
    def clear(self) -> bool:
        return bool(self.best) and not self.ratios[self.k] < CLEAR_BEND


def elbow(space: Space, max_k: int, strategy: Strategy, rules: Rules, seed: int) -> Elbow:
    ks = counted(range(1, max_k + 1), "Trying each K", max_k)
    starts = [choose_start(strategy, space, k, rules, seed) for k in ks]
    runs = [kmeans(space, start.state, rules) for start in counted(starts, "Running each K", max_k)]
    return Elbow(starts, runs, [wcss(space, run.final.labels, run.final.centroids) for run in runs], len(space))
