"""The table that a student fills in on paper. Its cells are made only when they are looked at."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from msgspec import Struct

from tracer.model.prose import Prose


class Cell(NamedTuple):
    text: Prose = ()
    mark: Literal["", "best", "pending"] = ""
    """The least of its row or matrix, or not worked out yet."""


PENDING = Cell(mark="pending")
BLANK = Cell()


class Table(Struct, frozen=True, eq=False):
    """Column 0 names the rows."""

    title: Prose
    rows: int
    columns: int
    header: Callable[[int], Prose]
    cell: Callable[[int, int], Cell]
    focus: tuple[int, int] | None = None
    """The cell being worked, which a view keeps in sight. Column 0 is the whole row, row -1 the header."""
    notes: tuple[Prose, ...] = ()
    """Lines under the table, the most useful first."""
    pinned: int = 0
    """How many of the last columns stay in sight."""
    is_triangle: bool = False
    """Whether each column after the first is headed by the name of the row above its first cell."""
