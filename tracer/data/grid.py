"""Rows of cells, from text or a spreadsheet, before it is known what they mean."""

from collections.abc import Sequence

from msgspec import Struct

Row = Sequence[str]


class Grid(Struct, frozen=True):
    """The rows that hold anything: titles, headers, data and notes."""

    source: str
    rows: Sequence[Row]
    lines: Sequence[int]
    """Where each row is in the source, from 1."""
    separator: str = ""
    commented: Row = ()
    """The cells of a comment just above the rows, which is where numpy writes a header."""
    remarks: tuple[str, ...] = ()
    unit: str = "line"
    """What `lines` counts: the lines of a text, or the rows of a sheet or a list."""

    def place(self, row: int) -> str:
        """Where a row is, for a message."""
        return self.source + (":" if self.unit == "line" else f", {self.unit} ") + str(self.lines[row])


def filled(row: Row) -> list[str]:
    """The cells of a row that are not blank."""
    return list(filter(None, map(str.strip, row)))
