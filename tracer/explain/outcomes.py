"""Builds the outcomes that both a trace's questions and the marker of written working need."""

from collections.abc import Sequence

from tracer.algorithms.space import Metric
from tracer.explain.clusters import Clusters
from tracer.explain.formulas import distance_equation, mean_of
from tracer.explain.subject import Subject, Vector
from tracer.maths.expression import Expression, Value, plus
from tracer.maths.number import Number
from tracer.model.outcome import Distance, Mean, Wcss
from tracer.model.prose import Name, Prose, joined, say
from tracer.model.step import Equation

_FEW = 40


def values_of(subject: Subject, vector: Vector | None) -> list[Value]:
    return [vector(j) for j in range(subject.features)] if vector else []


def stated(subject: Subject, name: Name, vector: Vector) -> Prose:
    return say("{name} {at:=}", name=name, at=subject.coordinates(vector))


def ends_stated(subject: Subject, names: Sequence[Name], vectors: Sequence[Vector]) -> list[Prose]:
    """Where two things lie, unless the step's title has said so."""
    lines = [stated(subject, name, vector) for name, vector in zip(names, vectors, strict=True)]
    return [] if subject.fits_a_title else [joined(lines, " and ")]


def distance_outcome(
    subject: Subject,
    name: Prose,
    ends: tuple[Vector, Vector],
    gap: Number,
    stale: Vector | None = None,
    metric: Metric | None = None,
) -> Distance:
    """`metric` is given only for a term of the WCSS."""
    equation = distance_equation(subject, name, *ends, gap, metric)
    a, b = (values_of(subject, end) for end in ends)
    return Distance(equation, metric or subject.metric, a, b, values_of(subject, stale), metric is not None)


def mean_outcome(clusters: Clusters, cluster: int, old: Vector | None, places: int | None) -> Mean:
    subject, rows = clusters.subject, clusters.rows(cluster)
    mean = subject.vector(subject.space.mean(rows))

    def coordinate(j: int) -> Expression:
        return mean_of(len(rows), lambda i: subject.point(int(rows[i]))(j), mean(j).number)

    members = [values_of(subject, subject.point(row)) for row in rows.tolist()] if len(rows) <= _FEW else []
    coordinates = [coordinate(j) for j in range(subject.features)]
    name = subject.centroid_name(cluster)
    return Mean(name, coordinates, members, values_of(subject, old), len(rows), subject.n, clusters.k, places)


def wcss_outcome(clusters: Clusters, earlier: Sequence[Clusters] = ()) -> Wcss:
    subject, space = clusters.subject, clusters.subject.space

    def term(row: int, j: int) -> Expression:
        gap = space.squared_distance(space.position(row), clusters.position(j))
        return distance_equation(subject, (), subject.point(row), clusters.centroid(j), gap, "sqeuclidean").expression

    def measure(row: int, j: int) -> Expression:
        gap = space.distance(space.position(row), clusters.position(j))
        return distance_equation(subject, (), subject.point(row), clusters.centroid(j), gap).expression

    members = list(enumerate(clusters.labels.tolist())) if subject.n <= _FEW else []
    terms = [term(*each) for each in members]
    measured = [] if subject.metric == "euclidean" else [measure(*each) for each in members]
    equation = Equation(("WCSS",), plus(*terms) if terms else Value(clusters.wcss))
    before = [wcss_outcome(each) for each in earlier[:_FEW]]
    return Wcss(equation, terms, subject.n, clusters.k, before, subject.metric, measured)
