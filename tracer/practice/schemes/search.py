"""Where a script does not say how a tie was broken, the branch that fits its answers best is the student's."""

from collections import Counter, deque
from collections.abc import Hashable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import count
from typing import Protocol, Self, TypeVar

from tracer.practice.marks import Marker

_Option = TypeVar("_Option")
_EFFORT, _NARROWEST, _BROADEST = 20_000, 4, 256


class Forks:
    """Breaks the ties of one round by a plan, and those past its end `otherwise`."""

    def __init__(self, plan: Sequence[int], otherwise: int = 0) -> None:
        self._plan, self._otherwise = plan, otherwise
        self._taken: list[int] = []
        self.sizes: list[int] = []

    def choose(self, options: Sequence[_Option]) -> _Option:
        """The likeliest option should come first."""
        if len(options) == 1:
            return options[0]
        fork = len(self._taken)
        self._taken.append(self._plan[fork] if fork < len(self._plan) else self._otherwise)
        self.sizes.append(len(options))
        return options[self._taken[-1]]

    def departures(self) -> Iterator[Sequence[int]]:
        """The plans that keep to this one, and then break one more tie in another way."""
        for fork in range(len(self._plan), len(self._taken)):
            yield from ([*self._taken[:fork], other] for other in range(1, self.sizes[fork]))


class Walk(Protocol):
    """A script that is marked up to the end of some round: an iteration, a merge, or the result."""

    marker: Marker
    finished: bool

    @property
    def position(self) -> Hashable:
        """Walks that agree in this mark the rest of the script alike."""

    def onward(self, forks: Forks) -> Self:
        """Another walk, with one more round marked."""


def breadth(numbers: int) -> int:
    """How many ways through each round are tried, where a round takes so many numbers."""
    return min(max(_NARROWEST, _EFFORT // numbers), _BROADEST)


def best_fit(start: Walk, most: int) -> Marker:
    """Always goes on with the walk that has lost least, so a right script is seldom walked twice.

    At `most` so many ways through each round are tried. Of equal fits, the first to be tried is taken.
    """
    order, tried, seen = count(), Counter[int](), set[Hashable]()
    waiting: list[tuple[tuple[int, ...], int, int, Walk, Iterator[Walk] | None]] = []

    def put(rounds: int, walk: Walk, ways: Iterator[Walk] | None) -> None:
        heappush(waiting, (walk.marker.loss, -rounds, next(order), walk, ways))

    put(0, start, _ways(start))
    while True:
        _, depth, _, walk, ways = heappop(waiting)
        if walk.finished:
            return walk.marker
        if ways is None:
            if (position := (depth, walk.position)) in seen:
                continue
            seen.add(position)
            ways = _ways(walk)
        if tried[depth] < most and (following := next(ways, None)):
            tried[depth] += 1
            put(-depth, walk, ways)
            put(1 - depth, following, None)


def _ways(walk: Walk) -> Iterator[Walk]:
    """The likeliest way, then its opposite, which is another course's tie rule, then the others, nearest first."""
    yield walk.onward(forks := Forks(()))
    if len(forks.sizes) > 1:
        yield walk.onward(Forks((), otherwise=-1))
    plans = deque(forks.departures())
    while plans:
        yield walk.onward(forks := Forks(plans.popleft()))
        plans += forks.departures()
