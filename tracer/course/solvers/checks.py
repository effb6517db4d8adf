"""What every method checks before it runs, and the limits."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, get_args

from tracer.algorithms.starts import Strategy
from tracer.course.options import DataOptions, ReadingOptions
from tracer.data.limits import PointLimit
from tracer.explain.subject import Subject
from tracer.model.dataset import Dataset
from tracer.model.errors import InputError, flag_for
from tracer.model.place import Place
from tracer.model.prose import plural

Picks = Mapping[Place, Any]
"""How a student broke ties: a cluster for an assignment, or two clusters' points for a merge."""

STRATEGIES: tuple[str, ...] = get_args(Strategy)
ONLINE_LIMIT, SINGLE_LIMIT, LINKAGE_LIMIT = 2_000, 50_000, 5_000


def subject_of(dataset: Dataset, options: DataOptions) -> Subject:
    for name, value, usual in (("scale", options.scale, "none"), ("metric", options.metric, "euclidean")):
        if dataset.holds != "points" and value != usual:
            raise InputError(f"--{name} needs points, but this is a matrix of {dataset.holds}. Drop it.", option=name)
    for limit in point_limits(options):
        limit.check(len(dataset))
    return Subject(dataset, options.scale, options.metric)


@contextmanager
def blaming(name: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"--{name}: {error}", option=name) from None


def check_count(subject: Subject, count: int | None, name: str) -> None:
    if count and count > subject.n:
        flag, points = flag_for(name), plural(subject.n, "point")
        raise InputError(f"{flag} is {count}, but the data has only {points}. Use {subject.n} or less.", option=name)


def point_limits(options: ReadingOptions) -> list[PointLimit]:
    """Those that these options bring."""
    limits = []
    if getattr(options, "update", "") == "online":
        limits.append(PointLimit(ONLINE_LIMIT, "Online k-means", "Use --update batch.", "update"))
    if (linkage := getattr(options, "linkage", None)) == "single":
        limits.append(PointLimit(SINGLE_LIMIT, "Single linkage", "Use kmeans, or a sample of the rows.", "data"))
    elif linkage:
        limits.append(PointLimit(LINKAGE_LIMIT, f"--linkage {linkage}", "Use single linkage, or kmeans.", "linkage"))
    return limits


def check_kmeans(subject: Subject) -> None:
    if not subject.has_points:
        raise InputError(
            f"k-means needs points to take means of, but the data ({subject.dataset.source}) is a matrix of "
            f"{subject.dataset.holds}. Use hierarchy, or --as points if the rows are points.",
            option="data",
        )
