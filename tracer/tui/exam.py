"""A timed paper. Nothing is marked until it is handed in."""

from functools import partial
from time import monotonic
from typing import ClassVar

from msgspec.structs import replace
from textual.binding import BindingType

from tracer.explain.opening import data_table
from tracer.explain.tables import cell
from tracer.maths.style import Style
from tracer.model.picture import Picture, Scatter
from tracer.model.place import Place
from tracer.model.prose import Name, plural
from tracer.model.step import Step
from tracer.model.table import BLANK, PENDING, Cell, Table
from tracer.plots.draw import draw
from tracer.practice.booklets.booklet import Booklet, Grid
from tracer.practice.generate import Code
from tracer.practice.marking import blank_at
from tracer.practice.paper import Paper
from tracer.practice.weights import PARTS, worth
from tracer.tui.base import StyledApp, key
from tracer.tui.dialogs import Menu
from tracer.tui.frame import View
from tracer.tui.report import ReportScreen
from tracer.tui.sheet import Entry, Page, Remark, Sheet
from tracer.tui.typed_line import TypingScreen
from tracer.typeset.characters import printable
from tracer.typeset.spans import Line, Span, fitted, space
from tracer.typeset.table import window

_CLOCK_SAVED_EVERY = 5
_COMMANDS = "jk<>?"
"""No answer needs these, and a small window needs them to show all of the data."""
_TALL = 24
"""In a shorter window the data needs the line that shares out the marks."""
_PICTURE_WIDTH, _PICTURE_HEIGHT = 18, 7
"""The least room that is worth drawing in."""


class ExamScreen(TypingScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter", "submit", "Keep this answer, and go on"),
        key("down", "blank(1)", "Next answer", "↓"),
        key("up", "blank(-1)", "Previous answer", "↑"),
        key("tab,pagedown", "question(1)", "Next question", "tab"),
        key("shift+tab,pageup", "question(-1)", "Previous question", "shift+tab"),
        key("left,right", "swap", "Swap panels (small window)", "← →"),
        key("escape", "finish", "Hand in, or stop the clock", "esc"),
    ]

    def __init__(self, app: StyledApp, paper: Paper) -> None:
        super().__init__(app)
        self.paper, self._began, self._ticks, self._done = paper, monotonic() - paper.saved.used, 0, False
        empty = next((i for i, blank in enumerate(self.blanks) if not paper.answer(*blank)), 0)
        self.at = next((i for i, blank in enumerate(self.blanks) if paper.is_open_at(*blank)), empty)
        self.typed, self._untouched = paper.answer(*self.blank), True
        self._greeting = "Your paper is as you left it, and so is the clock." if paper.resumed else ""

    @property
    def blanks(self) -> list[tuple[Code, Place]]:
        """An answer changes only which blanks come after it, so `at` keeps its meaning."""
        return [(code, place) for code in self.paper.questions for place in self.paper.booklet(code).places()]

    @property
    def blank(self) -> tuple[Code, Place]:
        return self.blanks[self.at]

    def look(self, view: View) -> None:
        """The frame keeps only a table's scrolling within bounds, and these panels are pages."""
        most = self.blank[0].problem.subject.n
        rows, columns = (min(max(0, shift), most) for shift in view.table_shift)
        super().look(replace(view, table_shift=(rows, columns)))

    def takes(self, character: str) -> bool:
        return character not in _COMMANDS

    def retype(self, text: str) -> None:
        """Typing over an earlier answer replaces it, as in a spreadsheet. Backspace edits it."""
        replaces = self._untouched and len(text) > len(self.typed)
        self._untouched = False
        super().retype(text[len(self.typed) :] if replaces else text)

    @property
    def _left(self) -> float:
        return max(0.0, self.paper.saved.seconds - (monotonic() - self._began))

    def sheet(self) -> Sheet:
        paper, (question, place) = self.paper, self.blank
        booklet, blank = paper.booklet(question), blank_at(question.problem, place)
        number, parts = paper.questions.index(question), PARTS[question.topic]
        panels = [
            Page("The data", partial(_data_lines, booklet, place, self.view.table_shift)),
            Page("Your answers", partial(_answer_lines, booklet, place, self.typed)),
        ]
        title = f"Question {number + 1} of {len(paper.questions)} ({plural(worth(question.topic), 'mark')})"
        shares = f"Marks: {', '.join(f'{part.name} {part.marks}' for part in parts)}."
        step = Step(Place(), (title,), (booklet.task(), *booklet.reminders(place)), ())
        advice = (
            "Type to replace it, or backspace to edit." if self.typed and self._untouched else f"Type {blank.form}."
        )
        remarks = [Remark((self.complaint,), "note") if self.complaint else Remark((advice,), "dim")]
        if len(parts) > 1 and self.size.height >= _TALL and not self._greeting:
            remarks.append(Remark((shares,), "dim"))
        remarks += [Remark((text,), "note") for text in (self._greeting, paper.store.trouble) if text]
        minutes, seconds = divmod(round(self._left), 60)
        ascii = self.view.style.ascii
        hints = [("enter", "next"), ("up/down" if ascii else "↑↓", "revisit"), ("tab", "question"), ("esc", "finish")]
        hints += [("j k", "scroll"), ("?", "help")]
        topics = [f"{i} {each.topic}" for i, each in enumerate(paper.questions, 1)]
        clock = self._left / paper.saved.seconds, f"{minutes}:{seconds:02} left"
        entry = Entry(blank.label, self.typed)
        return Sheet(
            f"Exam {paper.saved.seed}",
            topics,
            number,
            step,
            remarks,
            *clock,
            hints,
            entry,
            panels,
            swap_key="left" if ascii else "←→",
            says_little=True,
        )

    def on_mount(self) -> None:
        self.set_interval(1, self._tick)

    def on_unmount(self) -> None:
        self._save()

    def _tick(self) -> None:
        self._ticks += 1
        self._save(clock=self._ticks % _CLOCK_SAVED_EVERY == 0)
        self._save_place()
        if not self._left:
            self._hand_in()
        self.board.redraw()

    def _save(self, clock: bool = True) -> None:
        """Also what is half typed, so that a crash loses nothing."""
        if not self._done:
            self.paper.write(*self.blank, self.typed)
            if clock:
                self._save_place()
                self.paper.store.save_clock(self.paper.saved.id, self.paper.saved.seconds - self._left)

    def _save_place(self) -> None:
        """Not at every move, or a held arrow key would wait for the disk."""
        if not self._done:
            self.paper.leave_open_at(*self.blank)

    def _go(self, at: int) -> None:
        """The answer that is left must be saved first, since it may change what `at` is counted among."""
        self.at, self._greeting, self.complaint = at, "", ""
        self.typed, self._untouched = self.paper.answer(*self.blank), True
        self.turn_page()

    def action_submit(self) -> None:
        self._save(clock=False)
        if reason := self.paper.why_unreadable(*self.blank):
            self.complaint, self._untouched = reason, True
            self.board.redraw()
        elif self.at + 1 < len(self.blanks):
            self._go(self.at + 1)
        else:
            self.action_finish()

    def action_blank(self, direction: int) -> None:
        self._save(clock=False)
        self._go(min(max(0, self.at + direction), len(self.blanks) - 1))

    def action_question(self, direction: int) -> None:
        self._save(clock=False)
        questions = self.paper.questions
        wanted = questions[(questions.index(self.blank[0]) + direction) % len(questions)]
        self._go([code for code, _ in self.blanks].index(wanted))
        self._save_place()

    def action_finish(self) -> None:
        self._save()
        blank = self.paper.unanswered()
        options = {
            "stay": "Keep working",
            "mark": "Hand in, and see my marks",
            "leave": "Stop the clock, and resume later",
        }
        text = f"{plural(blank, 'answer')} still blank." if blank else "Every answer is filled in."
        if unreadable := self.paper.unreadable():
            text += f" {plural(unreadable, 'answer')} cannot be read, and would lose a mark."
        self.app.push_screen(Menu("Finish?", text, options), self._chose)

    def _chose(self, choice: str | None) -> None:
        if choice == "mark":
            self._hand_in()
        elif choice == "leave":
            self.app.exit()

    def _hand_in(self) -> None:
        if not self._done:
            self._save()
            self._done = True
            self.app.push_screen(ReportScreen(self.host, self.paper, self.paper.hand_in(), timed_out=not self._left))


def _data_lines(
    booklet: Booklet, at: Place, shift: tuple[int, int], cells: int, height: int, style: Style
) -> list[Line]:
    """The table, with a plane beside it. Any other picture is wide, and goes underneath if there is room."""
    subject, table, picture = booklet.subject, data_table(booklet.subject), booklet.picture(at)
    narrow = 5 * table.columns - 1
    is_flat = isinstance(picture, Scatter) and subject.features == 1 and height > table.rows + _PICTURE_HEIGHT
    beside = subject.has_points and not is_flat and cells - narrow >= _PICTURE_WIDTH
    size = narrow if subject.has_points else cells - 1
    lines, extent, _ = window(table, style, size, height - (height <= table.rows), shift)
    lines = [[space(1), *line] for line in lines]
    lines += [[space(2), Span(extent, "dim")]] if extent else []
    if not beside:
        return _above(lines, picture, cells, height, style)
    left = max(narrow + 1, len(extent) + 3)
    drawn = _picture_lines(picture, cells - left - 2, height, style)
    rule = Span(printable("│ ", style.ascii), "faint")  # Or the axis's numbers read as one more column.
    return [[*fitted(lines[i] if i < len(lines) else [], left), rule, *line] for i, line in enumerate(drawn)]


def _answer_lines(booklet: Booklet, at: Place, typed: str, cells: int, height: int, style: Style) -> list[Line]:
    """The table that is being filled, and as many of its neighbours as fit whole."""
    tables = [(grid, _table(grid, booklet, at, typed)) for grid in booklet.grids()]
    blocks = [window(table, style, cells - 1, height).lines[not grid.header :] for grid, table in tables]
    first = last = next(i for i, (_, table) in enumerate(tables) if table.focus)
    while first and sum(map(len, blocks[first - 1 : last + 1])) <= height:
        first -= 1
    while last + 1 < len(blocks) and sum(map(len, blocks[first : last + 2])) <= height:
        last += 1
    shown = blocks[first : last + 1]
    gap: list[Line] = [[]] if sum(map(len, shown)) + len(shown) - 1 <= height else []
    lines = [[space(1), *line] for block in shown for line in (*gap, *block)][len(gap) :]
    if not (sketch := booklet.sketch()) and 2 * len(lines) <= height:
        lines = [spaced for line in lines for spaced in (list[Span](), line)]
    return _above(lines, sketch, cells, height, style)


def _table(grid: Grid, booklet: Booklet, at: Place, typed: str) -> Table:
    def filled(row: int, column: int) -> Cell:
        if column >= len(grid.rows[row]):
            return BLANK
        if not isinstance(item := grid.rows[row][column], Place):
            return Cell(item)
        text = typed if item == at else booklet.written(item)
        return cell(Name(text)) if text else PENDING

    focus = next(((i, row.index(at)) for i, row in enumerate(grid.rows) if at in row), None)
    columns = max(map(len, grid.rows))
    return Table((), len(grid.rows), columns, lambda j: grid.header[j] if grid.header else (), filled, focus)


def _above(lines: list[Line], picture: Picture | None, cells: int, height: int, style: Style) -> list[Line]:
    room = height - len(lines) - 1
    if not picture or room < _PICTURE_HEIGHT:
        return lines
    return [*lines, [], *([space(2), *line] for line in _picture_lines(picture, cells - 3, room, style))]


def _picture_lines(picture: Picture, cells: int, height: int, style: Style) -> list[Line]:
    """With a caption, unless it is a plot that needs no caveat."""
    title, lines, caveat = draw(picture, style, cells, height)
    if isinstance(picture, Scatter) and not caveat:
        return lines
    both = ", ".join(filter(None, (title, caveat)))
    caption = Span(printable(both if len(both) <= cells else caveat or title, style.ascii), "dim")
    return [[caption], *draw(picture, style, cells, height - 1).lines]
