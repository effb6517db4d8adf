"""An exam paper: its questions, the answers so far, and its marks. Every change goes to the store at once."""

from functools import partial
from secrets import randbelow
from time import time

from msgspec.structs import asdict

from tracer.model.place import Place
from tracer.practice.booklets.booklet import Booklet
from tracer.practice.booklets.distances import DistancesBooklet
from tracer.practice.booklets.elbow import ElbowBooklet
from tracer.practice.booklets.hierarchy import HierarchyBooklet
from tracer.practice.booklets.kmeans import KMeansBooklet
from tracer.practice.chance import Chance
from tracer.practice.generate import Code, read_code
from tracer.practice.marking import mark
from tracer.practice.marks import Marking
from tracer.practice.store import Attempt, SavedExam, Store
from tracer.practice.weights import PARTS, worth

USUAL_MINUTES = 60
_BOOKMARK = "bookmark"
"""Stored among the answers, under a key that none of them can have. It holds the key of the blank that is open."""
_BOOKLETS: dict[str, type[Booklet]] = {
    "distances": DistancesBooklet,
    "kmeans": KMeansBooklet,
    "elbow": ElbowBooklet,
    "hierarchy": HierarchyBooklet,
}


def paper_codes(seed: int, minutes: float, level: int | None) -> list[Code]:
    """As many topics as the time allows, and never fewer than two."""
    chance, codes = Chance(f"exam-{seed}"), list[Code]()
    for topic in PARTS:
        code = Code(topic, chance.between(1, 2), chance.between(1000, 9999))
        if worth(topic) <= minutes or len(codes) < 2:
            codes.append(Code(topic, level or code.level, code.number))
            minutes -= worth(topic)
    return codes


def _key(code: Code, place: Place) -> str:
    """What an answer is stored under. It must stay the same from release to release."""
    parts = (f"{name}={value}" for name, value in asdict(place).items() if value is not None)
    return " ".join([str(code), *sorted(parts)])


class Paper:
    def __init__(self, store: Store, saved: SavedExam, resumed: bool) -> None:
        self.store, self.saved, self.resumed = store, saved, resumed
        self.questions = [read_code(code) for code in saved.codes]
        self._answers = dict(saved.answers)

    def answer(self, question: Code, place: Place) -> str:
        return self._answers.get(_key(question, place), "")

    def write(self, question: Code, place: Place, text: str) -> None:
        self._keep(_key(question, place), text)

    def is_open_at(self, question: Code, place: Place) -> bool:
        return self._answers.get(_BOOKMARK) == _key(question, place)

    def leave_open_at(self, question: Code, place: Place) -> None:
        self._keep(_BOOKMARK, _key(question, place))

    def _keep(self, key: str, text: str) -> None:
        if text != self._answers.get(key, ""):
            self._answers[key] = text
            self.store.save_answer(self.saved.id, key, text)

    def booklet(self, question: Code) -> Booklet:
        """As it stands now. An answer may bring more blanks, or put some away."""
        return _BOOKLETS[question.problem.method.name](question.problem, partial(self.answer, question))

    def why_unreadable(self, question: Code, place: Place) -> str | None:
        """About the form of an answer only. It says nothing of whether it is right."""
        text = self.answer(question, place).strip()
        return mark(question.problem, {place: text})[1].get(place) if text else None

    def unanswered(self) -> int:
        return sum(len(each.unanswered()) for each in map(self.booklet, self.questions))

    def unreadable(self) -> int:
        return sum(len(mark(each.problem, each.given())[1]) for each in map(self.booklet, self.questions))

    def hand_in(self) -> list[Marking]:
        markings, attempts = [], []
        for code in self.questions:
            booklet = self.booklet(code)
            markings.append(marking := mark(code.problem, given := booklet.given(), set(booklet.required()))[0])
            if given:
                slips = tuple(marking.slips)
                attempts.append(
                    Attempt(code.topic, str(code), code.level, marking.score, marking.out_of, slips, time())
                )
        self.store.finish_exam(self.saved.id, attempts)
        return markings


def open_paper(store: Store, seed: int | None, minutes: float | None, level: int | None) -> Paper:
    """The unfinished paper that was asked for, or the latest one, or else a new one."""
    for saved in store.unfinished_exams():
        levels = {read_code(code).level for code in saved.codes}
        fits = (minutes is None or minutes * 60 == saved.seconds) and (level is None or levels == {level})
        if fits and seed in (None, saved.seed):
            return Paper(store, saved, resumed=True)
    seed, minutes = randbelow(10_000) if seed is None else seed, minutes or USUAL_MINUTES
    codes = tuple(map(str, paper_codes(seed, minutes, level)))
    return Paper(store, store.begin_exam(seed, codes, minutes * 60), resumed=False)
