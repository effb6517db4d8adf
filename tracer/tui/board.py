"""The widget that paints a frame. A key only marks it stale, so a held key never builds a backlog."""

from collections.abc import Callable, Hashable
from itertools import groupby
from operator import attrgetter

from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tracer.tui.palette import Palette, style_of
from tracer.typeset.spans import Line, fitted, text_of, text_width


class Board(Widget):
    ALLOW_SELECT = False

    def __init__(self, draw: Callable[[int, int], list[Line]], palette: Callable[[], Palette]) -> None:
        super().__init__()
        self._draw, self._palette = draw, palette
        self._lines: list[Line] | None = None
        self._strips: list[Strip] = []
        self._drawn_at = (0, 0)

    def redraw(self) -> None:
        self._lines = None
        # Textual would paint the top screen again for a board that lies unseen beneath it.
        if self.is_attached and (self.screen.is_active or self.app.screen.is_modal):
            self.refresh()

    @property
    def lines(self) -> list[Line]:
        cells, height = size = self.size.width, self.size.height
        if self._lines is None or size != self._drawn_at:
            lines = self._draw(cells, height)
            self._lines = [fitted(lines[y] if y < len(lines) else [], cells) for y in range(height)]
            self._strips, self._drawn_at = [self._strip(line, cells) for line in self._lines], size
        return self._lines

    @property
    def text(self) -> str:
        return "\n".join(text_of(line).rstrip() for line in self.lines)

    def _strip(self, line: Line, cells: int) -> Strip:
        palette = self._palette()
        runs = groupby((span for span in line if span.text), key=attrgetter("role", "tone"))
        return Strip([Segment(text_of(spans), style_of(palette, *look)) for look, spans in runs], cells)

    def render_lines(self, crop: Region) -> list[Strip]:
        """Every cell has its colours already, so Textual's own pass over styles and padding is not needed."""
        count = len(self.lines)
        return [
            self._strips[y].crop(crop.x, crop.right) if y < count else Strip.blank(crop.width) for y in crop.line_range
        ]

    def link_at(self, x: int, y: int) -> Hashable:
        for span in self.lines[y] if 0 <= y < len(self.lines) else ():
            if (x := x - text_width(span.text)) < 0:
                return span.link
        return None
