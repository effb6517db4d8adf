"""k-means part-way through, along any choices: the right ones, or a student's."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping, Sequence
from copy import copy
from functools import lru_cache
from itertools import islice, product
from math import inf
from typing import NamedTuple

import numpy as np

from tracer.algorithms.centroids import Centroids, Labels, sole_members
from tracer.algorithms.grid import Position
from tracer.algorithms.history import State
from tracer.algorithms.kmeans import Rules, relabel, update, visits
from tracer.algorithms.nearest import nearest
from tracer.explain.clusters import Clusters
from tracer.explain.outcomes import distance_outcome, mean_outcome
from tracer.explain.subject import Subject
from tracer.maths.expression import Value
from tracer.maths.number import Number, least
from tracer.model.outcome import Distance, Mean, Nearest
from tracer.model.place import Place

_WAYS = 64
_WORKED = Place("update")
"""Marks a centroid as an earlier result, which a student may have rounded."""


class _Spot(NamedTuple):
    """A position that can be a cache's key: both routes, and most scripts of a class, measure the same distances."""

    tops: tuple[int, ...]
    bottom: int

    @property
    def position(self) -> Position:
        return Position(np.array(self.tops, dtype=object), self.bottom)


def _spot(clusters: Clusters, j: int) -> _Spot:
    tops, bottom = clusters.position(j)
    return _Spot(tuple(tops), bottom)


@lru_cache(4096)
def _gap(subject: Subject, row: int, centroid: _Spot) -> Number:
    return subject.space.distance(subject.space.position(row), centroid.position)


@lru_cache(4096)
def _distance(subject: Subject, row: int, j: int, centroid: _Spot, stale: _Spot | None) -> Distance:
    name = subject.gap(subject.name(row), subject.centroid_name(j))
    ends = subject.point(row), subject.vector(centroid.position, _WORKED)
    before = subject.vector(stale.position, _WORKED) if stale else None
    return distance_outcome(subject, name, ends, _gap(subject, row, centroid), before)


class Route:
    """Changed in place as the working goes on."""

    def __init__(self, subject: Subject, start: State, rules: Rules) -> None:
        self.subject, self.rules, self.online = subject, rules, rules.update == "online"
        self.history = [self._clusters(start)]
        """The start, and the clusters after each iteration so far."""
        self.now = self.history[0]

    def _clusters(self, state: State) -> Clusters:
        return Clusters(self.subject, state.labels, state.centroids, lambda _: _WORKED)

    @property
    def state(self) -> State:
        return State(self.now.labels, self.now.centroids)

    @property
    def visited(self) -> list[int]:
        """The points of the coming pass."""
        return np.flatnonzero(visits(self.state)).tolist() if self.online else list(range(self.subject.n))

    @property
    def converged(self) -> bool:
        """Whether the last iteration moved no point."""
        return len(self.history) > 1 and np.array_equal(self.history[-2].labels, self.history[-1].labels)

    @property
    def ended(self) -> bool:
        """Whether it has converged, come round in a cycle, or used up its iterations."""
        *before, last = self.history
        if self.converged or len(before) >= (self.rules.iterations or inf):
            return True
        repeats = (each for each in before[1:] if np.array_equal(each.labels, last.labels))
        return any(np.array_equal(each.places, last.places) for each in repeats)

    @property
    def position(self) -> Hashable:
        """All that the rest of the route depends on."""
        return self.now.labels.tobytes(), tuple(_spot(self.now, j) for j in self.now.alive), self.ended

    def keeps(self, j: int) -> bool:
        """Whether a cluster has a centroid after the update."""
        return self.rules.empty == "keep" or bool(len(self.now.rows(j)))

    def gap(self, row: int, j: int) -> Number:
        return _gap(self.subject, row, _spot(self.now, j))

    def distance(self, row: int, j: int) -> Distance:
        earlier = self.history[-1:] if self.online else self.history[-2:-1]
        return _distance(self.subject, row, j, _spot(self.now, j), _spot(earlier[0], j) if earlier else None)

    def nearest(self, row: int, written: Mapping[int, Number]) -> Nearest:
        """`written` are the student's own distances, which take the place of the real ones."""
        subject, alive, labels = self.subject, self.now.alive, self.now.labels
        gaps = {j: written.get(j) or self.gap(row, j) for j in alive}
        right = [alive[i] for i in least(gaps.values())]
        if self.online and sole_members(labels)[row]:
            right = [int(labels[row])]
        elif len(right) > 1:
            ruled = int(nearest(subject.space, self.now.centroids, self.rules.ties, labels[row : row + 1], row)[0])
            right.sort(key=lambda j: j != ruled)
        names = {j: subject.centroid_name(j) for j in alive}
        return Nearest(subject.name(row), names, {j: Value(gap) for j, gap in gaps.items()}, right)

    def assign(self, row: int, j: int) -> None:
        labels = self.now.labels.copy()
        labels[row] = j
        if self.online:
            self.now = self._clusters(relabel(self.subject.space, self.state, labels, self.rules))
        else:
            self.now = self.now.relabelled(labels)

    def mean(self, j: int) -> Mean:
        """An empty cluster's centroid stays where it was."""
        old = self.history[-1].centroid(j)
        if len(self.now.rows(j)):
            return mean_outcome(self.now, j, old, self.rules.round_centroids)
        kept = [old(feature) for feature in range(self.subject.features)]
        return Mean(self.subject.centroid_name(j), kept, (), (), 1, self.subject.n, self.now.k)

    def update(self, written: Mapping[int, Sequence[Number]]) -> None:
        """Ends the iteration. `written` are the student's own centroids."""
        space = self.subject.space
        centroids = update(space, self.now.labels, self.now.centroids, self.rules)
        if self.online:  # Its centroids have moved already, and one that never did is not rounded.
            centroids = self.now.centroids.where(centroids.counts > 0, centroids)
        if written:
            cells = np.zeros(centroids.sums.shape, dtype=object)
            for j, point in written.items():
                cells[j] = [space.cell_of_scaled(value.value, feature) for feature, value in enumerate(point)]
            given = np.array([j in written for j in range(len(centroids))])
            centroids = Centroids(cells, np.ones(len(centroids), dtype=np.intp)).where(given, centroids)
        self.now = self._clusters(State(self.now.labels, centroids))
        self.history.append(self.now)

    def copy(self) -> Route:
        other = copy(self)
        other.history = list(self.history)
        return other

    def ways(self, given: Mapping[int, int]) -> Iterator[Labels]:
        """The ways that the coming pass can go through its ties, keeping to the given choices that are right."""
        if self.online:
            return islice(self.copy()._online_ways(self.visited, given), _WAYS)
        choices = [self._choices(row, given) for row in self.visited]
        return (np.array(labels, dtype=self.now.labels.dtype) for labels in islice(product(*choices), _WAYS))

    def _choices(self, row: int, given: Mapping[int, int]) -> Sequence[int]:
        right = self.nearest(row, {}).right
        return [given[row]] if given.get(row) in right else right

    def _online_ways(self, rows: Sequence[int], given: Mapping[int, int]) -> Iterator[Labels]:
        for done, row in enumerate(rows, 1):
            *others, last = self._choices(row, given)
            for j in others:
                (branch := self.copy()).assign(row, j)
                yield from branch._online_ways(rows[done:], given)
            self.assign(row, last)
        yield self.now.labels
