"""Marks for written working, in which an error is paid for once."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from copy import copy
from typing import Any, Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from tracer.course.document import Node
from tracer.course.form import Form
from tracer.course.methods import Problem
from tracer.explain.subject import Subject
from tracer.model.errors import InputError
from tracer.model.outcome import Outcome
from tracer.model.place import Place
from tracer.model.prose import Prose
from tracer.practice.answers import Given, text_of
from tracer.practice.judge import Answer, Judge
from tracer.practice.slips import Slip

Verdict = Literal["right", "carried", "wrong", "missing"]


class Blank(Struct, frozen=True):
    """One thing that a full answer gives, worth one mark."""

    place: Place
    label: Prose
    form: str
    """How to write it."""


class Scheme(Struct, frozen=True):
    """How the written working of one method is asked for, read and marked."""

    task: Callable[[Problem], Prose]
    blanks: Callable[[Problem], list[Blank]]
    keys: tuple[str, ...]
    read: Callable[[Form, Mapping[str, Node], Problem], dict[Place, Node]]
    template: Callable[[Problem], list[str]]
    mark: Callable[[Problem, "Marker"], "Marker"]
    """Given a marker with no marks, returns one with them all."""


class Mark(Struct, frozen=True):
    place: Place
    verdict: Verdict
    written: str | None
    expected: Prose
    plain_given: Any
    plain_expected: Any
    slip: Slip | None = None
    trivial: bool = False
    """Whether it is wrong only because an earlier error made the step trivial."""


class Marking(Struct, frozen=True):
    problem: Problem
    marks: Sequence[Mark]

    @property
    def score(self) -> int:
        return sum(mark.verdict in ("right", "carried") for mark in self.marks)

    @property
    def out_of(self) -> int:
        return len(self.marks)

    @property
    def first_wrong(self) -> Mark | None:
        return next((mark for mark in self.marks if mark.verdict == "wrong"), None)

    @property
    def slips(self) -> list[str]:
        return [mark.slip.name for mark in self.marks if mark.slip]


class Marker:
    """A scheme walks through the working, and gives this each place's true outcome and the student's own.

    `required` fixes what is marked. Without it, only what was answered is. Answers that come from `lists` do not
    say which cluster each is about, so their order is the student's own.
    """

    def __init__(
        self, subject: Subject, answers: Mapping[Place, Given], required: Collection[Place] | None, lists: bool
    ) -> None:
        self.judge = Judge(subject, lenient=True)
        self.answers, self.required, self.lists = dict(answers), required, lists
        self.marks: list[Mark] = []
        self.unreadable: dict[Place, str] = {}
        self.erred = False
        self.misfits = 0
        """How many answers were not simply right, whether or not they cost a mark."""
        self._strays = 0
        """How many were about a centroid that had been dropped, and so went unmarked."""

    def copy(self) -> Self:
        other = copy(self)
        other.answers, other.marks, other.unreadable = dict(self.answers), list(self.marks), dict(self.unreadable)
        return other

    @property
    def loss(self) -> tuple[int, ...]:
        """How badly the answers fit so far. Of equal fits, the one that stays right for longer is the better."""
        wrong = [i for i, mark in enumerate(self.marks) if mark.verdict == "wrong"]
        return len(wrong) + self._strays, self._strays, self.misfits, -min(wrong, default=0)

    def wants(self, place: Place) -> bool:
        return place in self.answers or place in (self.required or ())

    def reach(self, counter: str) -> int:
        """The last iteration or merge that is answered or required."""
        return max((getattr(place, counter) or 0 for place in (*self.answers, *(self.required or ()))), default=0)

    def require_only(self, iterations: int) -> None:
        self.required = {place for place in self.required or () if (place.iteration or 0) <= iterations}

    def read(self, place: Place, outcome: Outcome) -> Answer:
        """None if it is missing or cannot be read."""
        with suppress(InputError):
            return self.judge.read(outcome, self.answers[place]) if place in self.answers else None
        return None

    def fits(self, place: Place, outcome: Outcome) -> bool:
        """Whether the answer would be right for this outcome. Nothing is marked."""
        return (answer := self.read(place, outcome)) is not None and self.judge.is_right(outcome, answer)

    def likeliest(self, place: Place, outcomes: Iterable[Outcome]) -> Outcome | None:
        """The first that the answer fits, or else the first."""
        first = None
        for outcome in outcomes:
            if self.fits(place, outcome):
                return outcome
            first = first or outcome
        return first

    def mark(self, place: Place, true: Outcome, own: Outcome | None = None, trivial: bool = False) -> Answer:
        """Returns the student's answer as read, or None.

        `own` follows from their earlier answers, unless those made it `trivial`.
        """
        own = None if own is true else own
        judge, answer, slip = self.judge, self._read_or_report(place, own, true), None
        verdict: Verdict = "wrong" if place in self.answers else "missing"
        follows = False
        if answer is not None:
            if judge.is_right(true, answer):
                verdict = "right"
            elif (follows := own is not None and judge.is_right(own, answer)) and not trivial:
                verdict = "carried" if self.erred else "right"
            elif not follows:
                slip = (judge.slip(own, answer) if own else None) or judge.slip(true, answer)
        self.misfits += verdict in ("wrong", "carried")
        if not self._counts(place):
            # An error that costs no mark must not be carried into one.
            return None if verdict == "wrong" else answer
        self.erred |= verdict == "wrong"
        written = text_of(self.answers[place]) if place in self.answers else None
        given = written if answer is None else judge.plain(own or true, answer)
        expected, trivial = judge.expected(true), follows and verdict == "wrong"
        self.marks.append(Mark(place, verdict, written, expected, given, judge.plain(true), slip, trivial))
        return answer

    def mark_either(self, place: Place, outcomes: Sequence[Outcome], trivial: bool) -> Answer:
        """The true outcome and the student's own, less any that their routes have dropped."""
        if outcomes:
            return self.mark(place, outcomes[0], outcomes[-1], trivial)
        self._strays += place in self.answers
        if place in (self.required or ()):
            self.marks.append(Mark(place, "right", None, ("not needed",), None, None))
        return None

    def _counts(self, place: Place) -> bool:
        return place in (self.answers if self.required is None else self.required)

    def _read_or_report(self, place: Place, own: Outcome | None, true: Outcome) -> Answer:
        answer = self.read(place, own) if own else None
        try:
            return self.judge.read(true, self.answers[place]) if answer is None and place in self.answers else answer
        except InputError as error:
            self.unreadable[place] = str(error)
            return None

    def amend(self, which: slice, **changes: Any) -> None:
        """Change those of some marks that are missing."""
        self.marks[which] = [replace(m, **changes) if m.verdict == "missing" else m for m in self.marks[which]]
