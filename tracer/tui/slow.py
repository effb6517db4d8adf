"""Steps that take more than a frame to make or to draw, such as the distance between two huge clusters."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import lru_cache

from msgspec.structs import replace

from tracer.course.lesson import Stage
from tracer.model.picture import Scatter
from tracer.model.progress import Meter, listening
from tracer.model.step import Step
from tracer.tui.background import in_background
from tracer.tui.base import SheetScreen
from tracer.tui.frame import compose
from tracer.typeset.spans import Line

_FRAME = 0.01
_GROUP = "step"
_At = tuple[Stage, int]


class _TooSlow(Exception):
    pass


@contextmanager
def _hurried() -> Iterator[None]:
    def give_up(_: str, share: float | None) -> None:
        if share:  # Work that comes in one piece is small.
            raise _TooSlow

    with listening(Meter(give_up, patience=_FRAME)):
        yield


class StepMaker:
    """Gives a stand-in for a slow step, and finishes it off the app's thread unless the reader moves on."""

    def __init__(self) -> None:
        self._make: Callable[[Stage, int], Step] = lru_cache(4)(lambda stage, index: stage.trace[index])
        self._slow: _At | None = None
        self._started: tuple[SheetScreen, _At] | None = None
        self._finished: _At | None = None
        self._progress = ""

    def step(self, stage: Stage, index: int) -> Step:
        if (stage, index) != self._slow:
            try:
                with self._haste((stage, index)):
                    return self._make(stage, index)
            except _TooSlow:
                self._slow = stage, index
        narration = ("So many points take a while. You need not wait: any key moves on.",)
        pictures = (Scatter(stage.subject.cloud),) if stage.subject.has_points else ()
        return Step(
            stage.trace.place(index), ("Working this step out",), ((self._progress,),), narration, None, pictures
        )

    def drawn(self, screen: SheetScreen, stage: Stage, index: int, draw: Callable[[], list[Line]]) -> list[Line]:
        """A table's cells are worked out only as they are drawn, so drawing may be slow too."""
        at = stage, index
        if self._started and self._started != (screen, at):
            screen.workers.cancel_group(self._started[0], _GROUP)
            self._started, self._progress = None, ""
        try:
            with self._haste(at):
                lines = draw()
        except _TooSlow:
            self._slow = at
            lines = draw()
        if self._slow == at and not self._started:
            self._finish(screen, at)
        return lines

    def _haste(self, at: _At) -> AbstractContextManager[None]:
        return nullcontext() if at == self._finished else _hurried()

    def _finish(self, screen: SheetScreen, at: _At) -> None:
        self._started = screen, at
        sheet, view, size = screen.sheet(), screen.view, screen.board.size

        def report(progress: str) -> None:
            self._progress = progress
            screen.board.redraw()

        def show(_: object) -> None:
            self._slow, self._started, self._finished = None, None, at
            report("")

        # The trace keeps the distances that it has measured, so the same frame is quick the second time.
        in_background(screen, lambda: compose(replace(sheet, step=self._make(*at)), view, *size), show, report, _GROUP)
