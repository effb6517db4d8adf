"""Where a program stands at one step of a trace, and how its variables' values are written."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import SupportsInt

from msgspec import Struct

from tracer.algorithms.centroids import Centroids, Labels
from tracer.explain.subject import Subject
from tracer.maths.number import add_up
from tracer.model.place import Place
from tracer.model.prose import Prose, Sayable, say
from tracer.programs.text import Inputs


class Moment(Struct, frozen=True):
    lines: Sequence[str] = ()
    """Text found in just the lines that do the step, in either language; or a data line's name."""
    variables: Mapping[str, Sayable] = {}
    """Their values once those lines have done it. Both languages use the same names."""


class Walk(Struct, frozen=True):
    """A program set to one problem."""

    inputs: Inputs
    at: Callable[[Place], Moment]


def point_index(subject: Subject, row: int) -> Prose:
    return say("{row} (point {name})", row=row, name=subject.name(row))


def centroid_index(subject: Subject, cluster: int) -> Prose:
    return say("{j} (centroid {name})", j=cluster, name=subject.centroid_name(cluster))


def point(subject: Subject, row: int) -> Sayable:
    return subject.coordinates(subject.point(row))


def centroid(subject: Subject, centroids: Centroids, cluster: int) -> Sayable:
    return subject.coordinates(subject.vector(centroids.position(cluster)))


def array(numbers: Iterable[SupportsInt]) -> str:
    return str([int(number) for number in numbers])


def mean_moment(subject: Subject, labels: Labels, centroids: Centroids, j: int, loop: Mapping[str, int]) -> Moment:
    """Centroid j moves to its members' mean. `loop` is the counter of the loop around it."""
    size = int((labels == j).sum())
    lines = ["members = [points", "size = len", "if (cluster[i] == j) {", "size++", "sum[f] +=", "size > 0"]
    return Moment(
        [*lines, "centroids[j][f] = sum"] if size else lines,
        {
            **loop,
            "j": centroid_index(subject, j),
            "cluster": array(labels),
            "size": size,
            "centroids[j]": centroid(subject, centroids, j),
        },
    )


def term_moment(
    subject: Subject, labels: Labels, centroids: Centroids, i: int, total: str, loop: Mapping[str, int]
) -> Moment:
    """Point i adds its squared distance to the variable named by `total`."""
    space, j = subject.space, int(labels[i])
    terms = [space.squared_distance(space.position(row), centroids.position(labels[row])) for row in range(i + 1)]
    return Moment(
        ["term = ", "+= term"],
        {
            **loop,
            "i": point_index(subject, i),
            "points[i]": point(subject, i),
            "cluster[i]": centroid_index(subject, j),
            "centroids[cluster[i]]": centroid(subject, centroids, j),
            "term": terms[i],
            total: add_up(terms),
        },
    )
