"""The paste box: a question's table, how it was read, and a form made from the method's options."""

from collections.abc import Mapping
from typing import Any, ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Grid, Horizontal
from textual.widget import Widget
from textual.widgets import Button, Input, Label, Select, TextArea

from tracer.course.lesson import Lesson, lesson_of
from tracer.course.methods import METHODS, Problem, reading
from tracer.course.option import Option, configure, in_reading_order, options_of
from tracer.course.options import KMeansOptions, ReadingOptions
from tracer.data.read import read_text
from tracer.explain.opening import data_table, how_it_was_read
from tracer.explain.subject import Subject
from tracer.model.dataset import Dataset
from tracer.model.errors import InputError
from tracer.tui.background import in_background
from tracer.tui.base import StyledApp
from tracer.tui.board import Board
from tracer.tui.boxes import boxed
from tracer.tui.dialogs import Dialog
from tracer.typeset.characters import printable
from tracer.typeset.spans import Line, Span, space, wrap
from tracer.typeset.table import window
from tracer.typeset.working import WorkingText

_EXAMPLE = "A(1,1) B(2,1) C(4,3) D(5,4)\n\nor a table, or a distance matrix"
_ADVICE = "Paste or type the data. Tab moves on; esc closes."


class PasteScreen(Dialog[Lesson]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+r", "run", priority=True)]
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (76, "-wide")]  # noqa: RUF012

    def __init__(self, app: StyledApp) -> None:
        super().__init__()
        self.style = app.style
        self.preview = Board(self._draw, lambda: app.palette)
        self.read: Dataset | InputError | None = None
        self.filled: dict[str, str] = {}
        self.options: dict[str, Option] = {}
        for method in METHODS.values():
            for name, option in options_of(method.options).items():
                self.options.setdefault(name, option)  # Methods share a field, which the first of them defines.

    def compose(self) -> ComposeResult:
        with Horizontal(id="data"):
            box = TextArea(placeholder=_EXAMPLE, highlight_cursor_line=False)
            box.border_title = "Your data"
            yield box
            yield self.preview
        with Grid(id="form"):
            yield Label("method")
            yield Select([(name, name) for name in METHODS], allow_blank=False, compact=True, id="method")
            for option in in_reading_order(self.options.values()):
                yield Label(option.name, classes=option.name)
                yield _field(option)
        with Horizontal(id="finish"):
            yield Label(_ADVICE, id="status")
            yield Button("Step through (ctrl+r)", "primary", compact=True)

    def _draw(self, cells: int, height: int) -> list[Line]:
        lines: list[Line] = []
        footer = ""
        if isinstance(self.read, InputError):
            lines = wrap([Span(printable(str(self.read), self.style.ascii), "bad")], cells - 4)
        elif self.read:
            subject = Subject(self.read)
            lines = WorkingText(how_it_was_read(self.read), self.style).lines(cells - 4)
            table, footer, _ = window(data_table(subject), self.style, cells - 4, max(2, height - 2 - len(lines)))
            lines += table
        body = [[space(1), *line] for line in lines]
        return boxed([Span("How it is read")], body, (max(cells, 4), height), self.style, footer)

    @property
    def _method(self) -> Select[str]:
        return self.query_one("#method", Select)

    def _given(self, kind: type) -> dict[str, Any]:
        fields: dict[str, Any] = {name: self.query_one(f"#{name}") for name in options_of(kind)}
        return {name: field.value.strip() or None for name, field in fields.items()}

    def _read_data(self, text: str, given: dict[str, Any]) -> Dataset:
        return read_text(text, "pasted data", **reading(configure(ReadingOptions, given)))

    @on(TextArea.Changed)
    @on(Input.Changed)
    @on(Select.Changed)
    def _changed(self) -> None:
        known = options_of(METHODS[str(self._method.value)].options)
        for name in self.options:
            self.query(f".{name}").set(display=name in known)
        text, given = self.query_one(TextArea).text, self._given(ReadingOptions)
        in_background(self, lambda: self._read_data(text, given) if text.strip() else None, self._show, self._status)

    def _show(self, read: Dataset | InputError | None) -> None:
        was_matrix = isinstance(self.read, Dataset) and self.read.holds != "points"
        self.read = read
        is_matrix = isinstance(read, Dataset) and read.holds != "points"
        if is_matrix and not was_matrix and not METHODS[str(self._method.value)].takes_a_matrix:
            self._method.value = next(name for name, method in METHODS.items() if method.takes_a_matrix)
        if not isinstance(read, InputError):
            self._fill(read.stated if read else {})
        self.preview.redraw()

    def _fill(self, stated: Mapping[str, str]) -> None:
        """Put what the question states in the form, in the fields that the user has not changed."""
        for name in {*self.filled, *stated}:
            field: Any = self.query_one(f"#{name}")
            unset = "" if isinstance(field, Input) else self.options[name].default
            if field.value == self.filled.get(name, unset):
                field.value = stated.get(name, unset)
        self.filled = dict(stated)

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        name = next((node.id for node in event.widget.ancestors_with_self if node.id), None)
        texts = {name: option.help for name, option in self.options.items()}
        self._status((texts | {"method": "The method to work. Enter opens the list."}).get(name or "", _ADVICE))

    def _status(self, text: str, error: bool = False) -> None:
        self.query_one("#status", Label).set_class(error, "error").update(self.as_text(text))

    @on(Button.Pressed)
    @on(Input.Submitted)
    def action_run(self) -> None:
        method, text = METHODS[str(self._method.value)], self.query_one(TextArea).text
        given, how = self._given(method.options), self._given(ReadingOptions)
        if not issubclass(method.options, KMeansOptions) and given.get("start") == self.filled.get("start"):
            given.pop("start", None)  # The elbow starts each K afresh.

        def solve() -> Lesson:
            return lesson_of(Problem(method, self._read_data(text, how), configure(method.options, given)))

        in_background(self, solve, self._finish, self._status, "solve")

    def _finish(self, outcome: Lesson | InputError) -> None:
        if isinstance(outcome, InputError):
            self._status(str(outcome), error=True)
        else:
            self.dismiss(outcome)


def _field(option: Option) -> Widget:
    if not option.reader.choices:
        hint = str("auto" if option.default is None else option.default)
        return Input(placeholder=hint, compact=True, id=option.name, classes=option.name)
    choices = [(choice, choice) for choice in option.reader.choices]
    choices = choices if option.default else [("auto", ""), *choices]
    return Select(
        choices, allow_blank=False, value=option.default or "", compact=True, id=option.name, classes=option.name
    )
