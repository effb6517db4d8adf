"""Marking k-means: the right route and the student's own are walked side by side."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain

import numpy as np
from msgspec.structs import replace

from tracer.algorithms.centroids import Labels, means
from tracer.explain.clusters import Clusters
from tracer.explain.outcomes import wcss_outcome
from tracer.maths.number import Number
from tracer.model.outcome import Distance, Grouping, Mean
from tracer.model.place import Place
from tracer.practice.honest import unrounded
from tracer.practice.judge import same_partition
from tracer.practice.marks import Marker, Verdict
from tracer.practice.schemes.numbering import Numbering, renumbered
from tracer.practice.schemes.parts import FINAL_CLUSTERS
from tracer.practice.schemes.route import Route
from tracer.practice.slips import Slip

WCSS = Place("wcss", part="total")


def mark_kmeans(true: Route, marker: Marker) -> None:
    own, numbering = true.copy(), Numbering(marker, true.now.k)
    answered = max((place.iteration or 0 for place in marker.answers), default=0)
    for t in range(1, answered + 1):
        _Iteration(t, true, own, marker, numbering).mark()
    # The iterations that were left out fix no tie, so the result is judged from here.
    result = _Result(true.copy(), own.copy(), marker)
    first, reached_the_end, thinks_so = len(marker.marks), true.ended, own.ended
    for t in range(answered + 1, marker.reach("iteration") + 1):
        _Iteration(t, true, own, marker, numbering).mark()
    if reached_the_end:  # A tied branch can end sooner than the one that set the marks.
        marker.amend(slice(first, None), verdict="right")
    elif not thinks_so and Place("update", answered, cluster=1) in marker.answers:
        slip = Slip("stopped-early", (f"You stopped after iteration {answered}, with no pass to confirm it.",))
        marker.amend(slice(first, first + 1), slip=slip)
    if marker.wants(FINAL_CLUSTERS) or marker.wants(WCSS):
        result.mark()


class _Iteration:
    def __init__(self, t: int, true: Route, own: Route, marker: Marker, numbering: Numbering) -> None:
        self.t, self.true, self.own, self.marker, self.numbering = t, true, own, marker, numbering
        self.clusters = range(true.now.k)
        self.updates = [Place("update", t, cluster=j + 1) for j in self.clusters]

    def mark(self) -> None:
        true, own, marker = self.true, self.own, self.marker
        likely = self._way_through_ties(self.numbering.assignments(self.t, true, own))
        for row in true.visited:
            self._assign(row, self._distances(row), int(likely[row]))
        self.numbering.line_up(self.updates, self._means, [j for j in self.clusters if own.keeps(j)], any_order=True)
        written: dict[int, Sequence[Number]] = {}
        for j, place in enumerate(self.updates):
            trivial = len(own.now.rows(j)) <= 1 < len(true.now.rows(j))
            if marker.wants(place) and (answer := marker.mark_either(place, self._means(j), trivial)) and own.keeps(j):
                # A calculator may have kept more of a wrong mean than was written down.
                most = true.subject.n + 1
                written[j] = [unrounded(part, most) if marker.erred else part.number for part in answer]
        true.update({})
        own.update(written)

    def _means(self, j: int) -> list[Mean]:
        return [route.mean(j) for route in (self.true, self.own) if route.keeps(j)]

    def _measured(self, row: int, j: int) -> list[Distance]:
        return [route.distance(row, j) for route in (self.true, self.own) if j in route.now.alive]

    def _distances(self, row: int) -> dict[int, Number]:
        """Marks a point's distances, and returns them as they were written."""
        own, marker, written = self.own, self.marker, {}
        places = [Place("distance", self.t, point=row, cluster=j + 1) for j in self.clusters]
        self.numbering.line_up(places, partial(self._measured, row), own.now.alive)
        for j, place in enumerate(places):
            if marker.wants(place):
                trivial = j in own.now.alive and not own.gap(row, j).value
                if answer := marker.mark_either(place, self._measured(row, j), trivial):
                    written[j] = answer[0].number
        return written

    def _assign(self, row: int, distances: dict[int, Number], likely: int) -> None:
        true, own, marker = self.true, self.own, self.marker
        right, chosen, answer = true.nearest(row, {}), own.nearest(row, distances), None
        if marker.wants(place := Place("assign", self.t, point=row)):
            answer = marker.mark(
                place, right, chosen, trivial=marker.erred and len(chosen.right) == len(chosen.names) > 1
            )
        true.assign(row, min(right.right, key=lambda j: (j != answer, j != likely)))
        allowed = [j for j in chosen.names if j == answer] or chosen.right
        own.assign(row, min(allowed, key=lambda j: j != likely))

    def _way_through_ties(self, given: dict[int, int]) -> Labels:
        """Where a tied choice is not written down, the numbers that follow it tell which it was."""
        ways = list(self.true.ways(given))
        return max(ways, key=self._explained) if len(ways) > 1 else ways[0]

    def _explained(self, labels: Labels) -> int:
        route, fits = self.true.copy(), self.marker.fits
        route.follow(labels)
        count = sum(any(fits(place, route.mean(j)) for place in self.updates) for j in self.clusters if route.keeps(j))
        route.update({})
        row = route.visited[0]
        following = {j: Place("distance", self.t + 1, point=row, cluster=j + 1) for j in route.now.alive}
        return count + sum(fits(place, route.distance(row, j)) for j, place in following.items())


class _Result:
    """The final clusters and the WCSS, from the last iteration that was written down."""

    def __init__(self, true: Route, own: Route, marker: Marker) -> None:
        self.true, self.own, self.marker = true, own, marker

    def mark(self) -> None:
        true, marker = self.true, self.marker
        *earlier, final = true.finished()
        theirs = list(self._own_endings(final))
        if marker.wants(FINAL_CLUSTERS):
            right = Grouping(final.labels, [each.labels for each in earlier])
            own = marker.likeliest(FINAL_CLUSTERS, [Grouping(each.labels) for each in theirs])
            labels = marker.mark(FINAL_CLUSTERS, right, own, tied=lambda: (Grouping(e.labels) for e in true.endings()))
            if marker.required is not None and len(true.history) == 1:
                labels = self._count_as_last_pass(final)
            if labels is not None and marker.erred and len(np.unique(labels)) <= final.k:
                labels = renumbered(labels, final.labels, final.k)
                theirs.append(Clusters(true.subject, labels, means(true.subject.space, labels, final.k), final.source))
        if marker.wants(WCSS):
            # Clusters of single points would make it trivial.
            sums = [wcss_outcome(each) for each in theirs if each.wcss.value]
            total = wcss_outcome(final, earlier)
            marker.mark(WCSS, total, marker.likeliest(WCSS, sums), tied=lambda: map(wcss_outcome, true.endings()))

    def _own_endings(self, final: Clusters) -> Iterator[Clusters]:
        """Only an earlier error excuses a result taken from clusters that were still changing."""
        own = self.own
        if len(own.history) > 1 and (self.marker.erred or same_partition(own.now.labels, final.labels)):
            yield own.now
        yield own.finished()[-1]

    def _count_as_last_pass(self, final: Clusters) -> Labels | None:
        """Where the marks are fixed, a program's labels stand for the assignments of the last iteration."""
        marker = self.marker
        labels: Labels | None = marker.read(FINAL_CLUSTERS, Grouping(final.labels))
        if labels is None:
            return None
        endings = chain([final], self.true.endings())
        ending = next((each for each in endings if same_partition(labels, each.labels)), final)
        given, last = renumbered(labels, ending.labels, final.k), marker.reach("iteration")
        for i, mark in enumerate(marker.marks):
            if mark.place.step == "assign" and mark.place.iteration == last:
                cluster, is_right = int(given[mark.place.point]), (given == ending.labels)[mark.place.point]
                name = self.true.subject.centroid_name(cluster).text
                verdict: Verdict = "right" if is_right else "wrong"
                marker.marks[i] = replace(mark, verdict=verdict, written=name, plain_given=cluster + 1)
                marker.erred |= not is_right
        return labels
