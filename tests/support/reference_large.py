"""The conventions again, for thousands of points with whole coordinates, where fractions would be too slow."""

from math import lcm

import numpy as np
from scipy.sparse.csgraph import minimum_spanning_tree
from scipy.spatial.distance import cdist


def kmeans_states(points, start, ties, empty, power=2):
    """The labels and centroids after each batch iteration. A dropped centroid is None. Power 1 is Manhattan."""
    distinct, group = np.unique(points, axis=0, return_inverse=True)
    means = {j: (np.array(place, dtype=object), 1) for j, place in enumerate(start)}
    labels = np.full(len(points), -1)
    while True:
        tied = _nearest(distinct.astype(object), means, len(start), power)[group.ravel()]
        chosen = len(start) - 1 - tied[:, ::-1].argmax(axis=1) if ties == "last" else tied.argmax(axis=1)
        if ties == "stay" and labels.min() >= 0:
            chosen = np.where(tied[np.arange(len(points)), labels], labels, chosen)
        means = means if empty == "keep" else {}
        for j in np.unique(chosen).tolist():
            means[j] = points[chosen == j].sum(axis=0).astype(object), int((chosen == j).sum())
        yield chosen, [(means[j][0] / means[j][1]).tolist() if j in means else None for j in range(len(start))]
        if np.array_equal(chosen, labels):
            return
        labels = chosen


def _nearest(points, means, k, power):
    """Points by centroids: whether it is a nearest one. Distances are put over one denominator."""
    common = lcm(*(count**power for _, count in means.values()))
    lengths = np.full((len(points), k), np.inf, dtype=object)
    for j, (total, count) in means.items():
        lengths[:, j] = (abs(points * count - total) ** power).sum(axis=1) * (common // count**power)
    return lengths == lengths.min(axis=1, keepdims=True)


def single_joins(points, ties):
    """The two points behind each merge. Once tied pairs are ranked in data order, there is one spanning tree."""
    n, squares = len(points), cdist(points, points, "sqeuclidean")
    low, high = np.triu_indices(n, 1)
    ranks = np.zeros((n, n))
    ranks[low, high] = (squares[low, high] + 1) * n * n + (low * n + high) * (-1 if ties == "last" else 1)
    tree = minimum_spanning_tree(ranks).tocoo()
    return np.sort(np.column_stack([tree.row, tree.col]), axis=1)[tree.data.argsort()].tolist()


def matrix_joins(points, linkage, ties):
    """The first points of each merge, by searching the whole matrix. Complete and average are Manhattan.

    Each cell is one division of whole numbers, so equal values give equal floats.
    """
    n, gaps = len(points), cdist(points, points, "cityblock")
    sums, sizes, alive = points.astype(float), np.ones(n), np.ones(n, dtype=bool)

    def row(a):
        if linkage in ("complete", "average"):
            return gaps[a] / (sizes[a] * sizes if linkage == "average" else 1)
        squares = ((sums[a] * sizes[:, None] - sums * sizes[a]) ** 2).sum(axis=1)
        return squares / (sizes[a] * sizes * (sizes[a] + sizes if linkage == "ward" else sizes[a] * sizes))

    cells = np.array([row(a) for a in range(n)])
    cells[np.tril_indices(n)] = np.inf
    joins = []
    for _ in range(n - 1):
        a, b = divmod(int(np.flatnonzero(cells == cells.min())[-1 if ties == "last" else 0]), n)
        joins.append([a, b])
        gaps[a] = gaps[:, a] = np.maximum(gaps[a], gaps[b]) if linkage == "complete" else gaps[a] + gaps[b]
        sums[a], sizes[a], alive[b] = sums[a] + sums[b], sizes[a] + sizes[b], False
        new = np.where(alive, row(a), np.inf)
        cells[:a, a], cells[a, a + 1 :] = new[:a], new[a + 1 :]
        cells[b] = cells[:, b] = np.inf
    return joins
