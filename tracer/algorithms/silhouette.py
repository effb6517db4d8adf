"""Silhouettes: how much nearer each point is to its own cluster than to the next."""

from collections.abc import Sequence
from random import Random

import numpy as np
from msgspec import Struct

from tracer.algorithms.centroids import Labels
from tracer.algorithms.pairs import Pairs, blocks
from tracer.model.dataset import Floats, Ints

SAMPLE = 5000


class Silhouettes(Struct, frozen=True, eq=False):
    rows: Ints
    """The points that were scored: all, or a sample that is then compared only with itself."""
    labels: Labels
    inside: Floats
    """a: each point's mean distance to the rest of its own cluster."""
    outside: Floats
    """b: its mean distance to the nearest other cluster, which is its neighbour."""
    neighbours: Labels
    values: Floats

    @property
    def mean(self) -> float:
        return float(self.values.mean())


def sample_rows(points: int, seed: int) -> Ints:
    if points <= SAMPLE:
        return np.arange(points)
    chance = Random(seed).random
    return np.sort(np.argsort([chance() for _ in range(points)])[:SAMPLE])


def silhouettes(pairs: Pairs, partitions: Sequence[Labels], seed: int) -> list[Silhouettes | None]:
    """For each partition; None where it has a single cluster. A point alone in its cluster scores 0."""
    rows = sample_rows(len(pairs), seed)
    tallies = [_Tally(labels[rows]) for labels in partitions]
    if scored := [tally for tally in tallies if len(tally.sizes) > 1]:
        for part, block in blocks(pairs, rows, rows, "Silhouettes"):
            for tally in scored:
                tally.add(part, block)
    return [tally.finish(rows) if tally in scored else None for tally in tallies]


class _Tally:
    """One partition's mean distances, gathered a block of rows at a time."""

    def __init__(self, labels: Labels) -> None:
        self.labels = labels
        self.clusters, self.own, self.sizes = np.unique(labels, return_inverse=True, return_counts=True)
        self.order = np.argsort(self.own, kind="stable")
        self.inside, self.outside = np.zeros(len(labels)), np.zeros(len(labels))
        self.neighbours = np.zeros_like(labels)

    def add(self, part: slice, block: Floats) -> None:
        totals = np.add.reduceat(block.take(self.order, axis=1), np.cumsum(self.sizes) - self.sizes, axis=1)
        at_own = np.arange(len(block)), self.own[part]
        self.inside[part] = totals[at_own] / np.maximum(self.sizes[self.own[part]] - 1, 1)
        means = totals / self.sizes
        means[at_own] = np.inf
        self.outside[part], self.neighbours[part] = means.min(axis=1), self.clusters[means.argmin(axis=1)]

    def finish(self, rows: Ints) -> Silhouettes:
        a, b = self.inside, self.outside
        defined = (self.sizes[self.own] > 1) & (np.maximum(a, b) > 0)
        values = np.divide(b - a, np.maximum(a, b), out=np.zeros(len(a)), where=defined)
        return Silhouettes(rows, self.labels, a, b, self.neighbours, values)
