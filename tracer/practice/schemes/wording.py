"""What a question states. Unlike a solution, it shows all that the key uses, and nothing else."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from tracer.algorithms.centroids import Labels
from tracer.algorithms.kmeans import Rules
from tracer.course.methods import Problem
from tracer.explain.formulas import METRIC_NAMES
from tracer.explain.kmeans import rules_fact
from tracer.explain.opening import SCALE_NAMES, data_table
from tracer.explain.subject import Subject
from tracer.model.prose import Prose, Sayable, joined, listed
from tracer.model.table import Table


def question_table(problem: Problem) -> Table:
    """The data, without the columns that only describe it, or the known classes."""
    return data_table(Subject(replace(problem.dataset, described_by={}, truth=None)))


def scaling(problem: Problem) -> str:
    scale = problem.subject.scale
    return "" if scale == "none" else f", after scaling ({SCALE_NAMES[scale]})"


def measure(problem: Problem) -> str:
    return f"{METRIC_NAMES[problem.subject.metric]} distance{scaling(problem)}"


def wcss_measure(problem: Problem) -> str:
    """The WCSS is Euclidean under any metric, which a student cannot be left to guess."""
    return "" if problem.subject.metric == "euclidean" else ", from squared Euclidean distances"


def conventions(rules: Rules) -> list[Prose]:
    return [("Use ", *fact.text, ".") for fact in rules_fact(rules)]


def all_of(things: Sequence[Sayable]) -> Prose:
    return listed(things, room=len(things))


def whole_partition(subject: Subject, labels: Labels) -> Prose:
    """`{A, B, C} and {D, E, F}`, however many they are."""

    def members(j: int) -> Prose:
        return ("{", *joined([subject.name(row, j + 1) for row in np.flatnonzero(labels == j).tolist()], ", "), "}")

    return all_of([members(j) for j in np.unique(labels).tolist()])
