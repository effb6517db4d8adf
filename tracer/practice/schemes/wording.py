"""What a question states. Unlike a solution, it shows all that the key uses, and nothing else."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from tracer.algorithms.centroids import Labels
from tracer.algorithms.kmeans import Rules
from tracer.course.methods import Problem
from tracer.explain.formulas import METRIC_NAMES
from tracer.explain.opening import data_table
from tracer.explain.subject import Subject
from tracer.model.prose import Prose, Sayable, joined, listed, plural
from tracer.model.table import Table

_Z_SCORES = "Work with each feature as z-scores, whose standard deviation divides by"
_SCALINGS = {
    "none": "",
    "zscore": f"{_Z_SCORES} n. ",
    "zscore-sample": f"{_Z_SCORES} n − 1. ",
    "minmax": "Work with each feature scaled from 0 to 1. ",
}


def question_table(problem: Problem) -> Table:
    """The data, without the columns that only describe it, or the known classes."""
    return data_table(Subject(replace(problem.dataset, described_by={}, truth=None)))


def scaling(problem: Problem) -> str:
    """A sentence to open a question with, if it has any scaling."""
    return _SCALINGS[problem.subject.scale]


def measure(problem: Problem) -> str:
    return f"{METRIC_NAMES[problem.subject.metric]} distance"


def wcss_measure(problem: Problem) -> str:
    """The WCSS is Euclidean under any metric, which a student cannot be left to guess."""
    return "" if problem.subject.metric == "euclidean" else ", from squared Euclidean distances"


def conventions(rules: Rules) -> list[str]:
    """Those that differ from the usual ones, apart from when to stop."""
    tied = "A point that is equally near to several centroids"
    sentences = {
        "Take the points in order, and move a centroid as soon as it gains or loses one.": rules.update == "online",
        f"{tied} joins the highest-numbered of them.": rules.ties == "last",
        f"{tied} stays where it is if it can, or else joins the lowest-numbered.": rules.ties == "stay",
        "Drop any cluster that becomes empty.": rules.empty == "drop",
        f"Use centroids rounded to {plural(rules.round_centroids or 0, 'place')}.": rules.round_centroids is not None,
    }
    return [sentence for sentence, applies in sentences.items() if applies]


def when_to_stop(rules: Rules) -> str:
    if rules.iterations == 1:
        return "for one iteration"
    limit = f" or you have done {rules.iterations} iterations" if rules.iterations else ""
    return f"until nothing changes{limit}"


def all_of(things: Sequence[Sayable]) -> Prose:
    return listed(things, room=len(things))


def whole_partition(subject: Subject, labels: Labels) -> Prose:
    """`{A, B, C} and {D, E, F}`, however many they are."""

    def members(j: int) -> Prose:
        return ("{", *joined([subject.name(row, j + 1) for row in np.flatnonzero(labels == j).tolist()], ", "), "}")

    return all_of([members(j) for j in np.unique(labels).tolist()])
