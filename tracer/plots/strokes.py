"""Lines between cells, rasterised by plotext. No other module imports it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from threading import Lock
from typing import NamedTuple

from tracer.plots.canvas import Canvas

_PIECE = re.compile(r"\x1b\[38;5;(\d+)m|\x1b\[[\d;]*m|([^\x1b]+)")
_ONE_FIGURE = Lock()
"""plotext draws on one figure, whichever thread calls it."""


class Path(NamedTuple):
    """Places are (column, row), and may lie between cells."""

    places: tuple[tuple[float, float], ...]
    tone: int = 0
    faint: bool = False


def draw_paths(canvas: Canvas, paths: Sequence[Path]) -> None:
    paths = [path for path in paths if len(set(path.places)) > 1][-255:]
    if paths:
        with _ONE_FIGURE:
            cells = _raster(tuple(path.places for path in paths), canvas.ascii)
        for column, row, character, index in cells:
            tone, faint = paths[index][1:]
            canvas.paint(column, row, character, "faint" if faint else "" if tone else "accent", tone)


@lru_cache(64)
def _raster(paths: tuple[tuple[tuple[float, float], ...], ...], ascii: bool) -> list[tuple[int, int, str, int]]:
    """The cells that the paths cross. plotext's time goes with its area, so it gets only their bounding box."""
    import plotext

    columns, rows = zip(*(place for path in paths for place in path), strict=True)
    left, top = round(min(columns)), round(min(rows))
    width, height = max(2, round(max(columns)) - left + 1), max(2, round(max(rows)) - top + 1)
    across, down = (1, 1) if ascii else (2, 4)  # Dots in a cell.
    plotext.clear_figure()
    plotext.limit_size(False, False)
    plotext.plot_size(width, height)
    plotext.theme("clear")
    plotext.frame(False)
    plotext.xticks([])
    plotext.yticks([])
    plotext.xlim(0, width * across - 1)
    plotext.ylim(0, height * down - 1)
    for index, path in enumerate(paths):
        xs = [_dot(column - left, across, width) for column, _ in path]
        ys = [_dot(top + height - 1 - row, down, height) for _, row in path]
        plotext.plot(xs, ys, marker="." if ascii else "braille", color=index)
    cells = []
    for row, text in enumerate(plotext.build().splitlines()):
        column = index = 0
        for colour, characters in _PIECE.findall(text):
            index = int(colour) if colour else index
            cells += [(left + column + i, top + row, c, index) for i, c in enumerate(characters) if c not in " ⠀"]
            column += len(characters)
    return cells


def _dot(cell: float, dots: int, cells: int) -> float:
    return min(max(0.0, (cell + 0.5) * dots - 0.5), cells * dots - 1)
