"""k-means beside a hierarchy."""

from tracer.course.options import CompareOptions
from tracer.course.solvers import hierarchy, kmeans
from tracer.course.solvers.checks import check_kmeans
from tracer.explain.compare import explain_comparison
from tracer.explain.subject import Subject
from tracer.model.trace import Trace


def solve(subject: Subject, options: CompareOptions) -> Trace:
    """Whichever method is told how many clusters to find passes that on to the other."""
    check_kmeans(subject)
    hierarchy.check_hierarchy(subject, options)
    if options.cut is None:
        first = kmeans.solve(subject, options)
        k = len(first.findings.record["centroids"]())
        second = hierarchy.solve(subject, options.having(k=k))
    else:
        second = hierarchy.solve(subject, options)
        k = int(second.findings.labels["cluster"]().max())
        first = kmeans.solve(subject, options.having(k=k))
    return explain_comparison(subject, first, second, k, options.seed)
