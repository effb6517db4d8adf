"""The words on the screen: the working, any line being typed, and what is said about them."""

from typing import NamedTuple

from msgspec.structs import replace

from tracer.maths.style import Style
from tracer.model.prose import Name
from tracer.tui.boxes import boxed
from tracer.tui.sheet import Entry, Remark, Sheet
from tracer.typeset.characters import printable
from tracer.typeset.prose import set_prose
from tracer.typeset.spans import Line, Span, in_role, space, split_at, width, wrap
from tracer.typeset.working import WorkingText

_PROSE_WIDTH = 110


class Box(NamedTuple):
    lines: list[Line]
    entry_line: int
    """The line being typed on, or 0."""


def working_box(sheet: Sheet, style: Style, cells: int, wanted: int, most: int) -> Box:
    """Lines are joined to keep it to the height wanted. It is padded to that, but not past `most`."""
    entry = [_entry(sheet.entry, style, cells - 4)] if sheet.entry else []
    working = WorkingText(sheet.step.working, style).lines(cells - 4, max(wanted - 2, 1) - len(entry)) + entry
    title, size = in_role(set_prose(sheet.step.title, style), "strong"), max(len(working) + 2, min(wanted, most))
    lines = boxed(title, [[space(1), *line] for line in working], (cells, size), style, role="accent")
    return Box(lines, len(working) if entry else 0)


def narration_lines(sheet: Sheet, style: Style, cells: int) -> list[Line]:
    measure = min(cells - 4, _PROSE_WIDTH)
    return [
        *(line for remark in sheet.remarks if remark.first for line in _remark(remark, style, measure)),
        *([space(2), *line] for line in wrap(set_prose(sheet.step.narration, style), measure)),
        *(line for remark in sheet.remarks if not remark.first for line in _remark(remark, style, measure)),
    ]


def _remark(remark: Remark, style: Style, cells: int) -> list[Line]:
    bar = Span(printable("  " if remark.role == "dim" else "┃ ", style.ascii), remark.role or "note")
    lines = WorkingText([remark.line], style).lines(cells)
    return [[bar, *(span if span.tone else replace(span, role=remark.role) for span in line)] for line in lines]


def _entry(entry: Entry, style: Style, cells: int) -> Line:
    """The end of a long answer stays in sight."""
    label = split_at(set_prose(entry.label, style, "strong"), cells // 2)[0]
    text = set_prose((Name(entry.text),), style, "strong")
    text = split_at(text, max(0, width(label) + width(text) + 5 - cells))[1]
    return [*label, Span(" > ", "accent"), *text, Span("_", "focus")]
