"""An exam paper: its questions, the answers so far, and its marks. Every change goes to the store at once."""

from functools import cached_property
from secrets import randbelow
from time import time

from msgspec import Struct
from msgspec.structs import asdict

from tracer.model.place import Place
from tracer.practice.chance import Chance
from tracer.practice.generate import Code, read_code
from tracer.practice.marking import blanks_of, mark
from tracer.practice.marks import Blank, Marking
from tracer.practice.store import Attempt, SavedExam, Store

USUAL_MINUTES = 60
_MINUTES = {"distance": 8, "kmeans": 20, "matrix": 8, "hierarchy": 12, "elbow": 12}
"""What each topic is allowed, in the order in which a paper takes them."""


def paper_codes(seed: int, minutes: float, level: int | None) -> list[Code]:
    """As many topics as the time allows, and never fewer than two."""
    chance, codes = Chance(f"exam-{seed}"), list[Code]()
    for topic, needed in _MINUTES.items():
        code = Code(topic, chance.between(1, 2), chance.between(1000, 9999))
        if needed <= minutes or len(codes) < 2:
            codes.append(Code(topic, level or code.level, code.number))
            minutes -= needed
    return codes


class ExamQuestion(Struct, frozen=True, dict=True):
    code: Code

    @cached_property
    def blanks(self) -> list[Blank]:
        return [blank for blank in blanks_of(self.code.problem).values() if blank.in_exam]

    def key(self, place: Place) -> str:
        """What an answer is stored under. It must stay the same from release to release."""
        parts = (f"{name}={value}" for name, value in asdict(place).items() if value is not None)
        return " ".join([str(self.code), *sorted(parts)])


class Paper:
    def __init__(self, store: Store, saved: SavedExam, resumed: bool) -> None:
        self.store, self.saved, self.resumed = store, saved, resumed
        self.questions = [ExamQuestion(read_code(code)) for code in saved.codes]
        self._answers = dict(saved.answers)

    def answer(self, question: ExamQuestion, blank: Blank) -> str:
        return self._answers.get(question.key(blank.place), "")

    def write(self, question: ExamQuestion, blank: Blank, text: str) -> None:
        if text != self.answer(question, blank):
            self._answers[question.key(blank.place)] = text
            self.store.save_answer(self.saved.id, question.key(blank.place), text)

    def _given(self, question: ExamQuestion) -> dict[Place, str]:
        return {blank.place: text for blank in question.blanks if (text := self.answer(question, blank).strip())}

    def why_unreadable(self, question: ExamQuestion, blank: Blank) -> str | None:
        """About the form of an answer only. It says nothing of whether it is right."""
        text = self.answer(question, blank).strip()
        return mark(question.code.problem, {blank.place: text})[1].get(blank.place) if text else None

    def unanswered(self) -> int:
        return sum(len(question.blanks) - len(self._given(question)) for question in self.questions)

    def unreadable(self) -> int:
        return sum(len(mark(question.code.problem, self._given(question))[1]) for question in self.questions)

    def hand_in(self) -> list[Marking]:
        markings, attempts = [], []
        for question in self.questions:
            code, given = question.code, self._given(question)
            markings.append(marking := mark(code.problem, given, {blank.place for blank in question.blanks})[0])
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
