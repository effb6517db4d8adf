"""An exam's distances, as the lower triangle of their matrix."""

from tracer.model.picture import Picture, Scatter
from tracer.model.place import Place
from tracer.model.prose import joined
from tracer.model.step import Working
from tracer.practice.booklets.booklet import Booklet, Grid


class DistancesBooklet(Booklet):
    def grids(self) -> list[Grid]:
        names = [(self.subject.name(row),) for row in range(self.subject.n)]
        blanks = [[Place("distance", pair=(a, b)) for a in range(b)] for b in range(len(names))]
        return [Grid([(), *names[:-1]], [[name, *row] for name, row in zip(names, blanks, strict=True) if row])]

    def picture(self, at: Place) -> Picture:
        return Scatter(self.subject.cloud, focus=at.pair or ())

    def reminders(self, at: Place) -> list[Working]:
        subject = self.subject
        return [joined([subject.located(subject.name(row), subject.point(row)) for row in at.pair or ()], " and ")]
