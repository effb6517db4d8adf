"""The scatter plot, or for one feature the number line."""

from functools import lru_cache
from math import floor

import numpy as np
from msgspec import Struct

from tracer.model.dataset import Floats, Ints
from tracer.model.picture import Centre, Cloud, Scatter
from tracer.plots.axes import Axis, draw_bottom_axis, draw_left_axis, extent_of
from tracer.plots.canvas import Canvas
from tracer.plots.labels import Labels, room_for_a_name, short_name
from tracer.plots.strokes import Path, draw_paths
from tracer.typeset.characters import marker
from tracer.typeset.spans import Line, Role, Span

CELL_ASPECT = 2
"""A cell is about twice as tall as it is wide."""


class _Frame(Struct, frozen=True, eq=False):
    """A cloud fitted to a size. A number line has no y axis, and puts its points on the row `line`."""

    features: tuple[int, int]
    x: Axis
    y: Axis | None
    line: int
    y_ticks: list[tuple[int, str]]
    to_scale: bool

    def cell(self, at: Floats, lift: int = 0) -> tuple[int, int]:
        """`lift` raises a thing above the number line."""
        row = self.y.cell(float(at[self.features[1]])) if self.y else max(0, self.line - lift)
        return round(self.x.cell(float(at[self.features[0]]))), round(row)


def shown_features(cloud: Cloud, axes: tuple[int, int]) -> tuple[int, int]:
    count = len(cloud.columns)
    return (axes[0] % count, axes[1] % count) if count > 2 else (0, count - 1)


def _centred(low: float, extent: float, scale: float, first: int, last: int) -> Axis:
    slack = round((last - first - extent * abs(scale)) / 2 - 0.01)
    return Axis(low, first + slack if scale > 0 else last - slack, scale, first, last)


@lru_cache(16)
def _fit(cloud: Cloud, features: tuple[int, int], width: int, height: int) -> _Frame:
    (x_low, y_low), (x_range, y_range), spare, alike = extent_of(cloud, features)
    if len(cloud.columns) == 1:
        x = _centred(x_low, x_range, max(1, width - 7) / spare, 0, width - 1)
        return _Frame(features, x, None, max(0, min(height - 3, height // 2 + 1)), [], True)
    rows = height - (2 if height > 11 else 1)
    margin = 2
    while True:
        across = max(1, width - margin - (4 if width < 30 else 6)) / (x_range or spare)
        up = max(1, rows - (3 if rows > 12 else 1)) / (y_range or spare)
        if alike:
            # Whole rows to the unit keep whole numbers evenly spaced.
            up = min(up, across / CELL_ASPECT)
            even = floor(min((rows - 1) / (y_range or spare), across / CELL_ASPECT))
            up = even if even >= 0.8 * up else up
            across = up * CELL_ASPECT
        y = _centred(y_low, y_range, -up, 0, rows - 1)
        ticks = y.ticks(1 if up == 1 else 2)
        if (needed := max((len(text) for _, text in ticks), default=0) + 1) <= margin or margin >= width // 2:
            x = _centred(x_low, x_range, across, margin, width - 1)
            return _Frame(features, x, y, 0, ticks, alike)
        margin = min(needed, width // 2)


@lru_cache(16)
def _occupied(cloud: Cloud, frame: _Frame) -> dict[tuple[int, int], Ints]:
    """The points in each cell."""
    x, y = (cloud.values[:, feature] for feature in frame.features)
    rows = np.rint(frame.y.cell(y)) if frame.y else np.full(len(x), frame.line)
    width = frame.x.last + 1
    keys = (rows * width + np.rint(frame.x.cell(x))).astype(np.intp)
    order = np.argsort(keys.astype(np.min_scalar_type(keys.max())), kind="stable")  # Short keys get a radix sort.
    found, starts = np.unique(keys[order], return_index=True)
    groups = zip(found.tolist(), np.split(order, starts[1:]), strict=True)
    return {(key % width, key // width): group for key, group in groups}


def scatter_title(scatter: Scatter, axes: tuple[int, int]) -> str:
    x, y = (scatter.cloud.columns[feature] for feature in shown_features(scatter.cloud, axes))
    return scatter.title or (x if len(scatter.cloud.columns) == 1 else f"{y} by {x}")


def draw_scatter(canvas: Canvas, scatter: Scatter, axes: tuple[int, int]) -> str:
    """Returns any caveat about what is drawn."""
    cloud = scatter.cloud
    frame = _fit(cloud, shown_features(cloud, axes), canvas.width, canvas.height)
    _draw_axes(canvas, frame)
    tones = scatter.tones
    named = cloud.is_named
    focus = {frame.cell(cloud.values[row]): row for row in scatter.focus}
    centres: dict[tuple[int, int], list[Centre]] = {}
    for centre in scatter.centres:
        centres.setdefault(frame.cell(centre.at, lift=3), []).append(centre)

    labels: dict[tuple[int, int], Line] = {}
    for cell, rows in _occupied(cloud, frame).items():
        row = focus.get(cell, rows[0])
        tone = 0 if tones is None else int(tones[row])
        symbol = Span(marker(tone, canvas.ascii), "" if tone or named or cell in focus else "dim", tone)
        if named or cell in focus:
            canvas.write(*cell, [symbol])
            shown = [r for r in rows.tolist() if named or r in scatter.focus]
            labels[cell] = _names(canvas, frame, scatter, shown, centres.pop(cell, []))
        elif cell not in centres:
            canvas.paint(*cell, symbol.text, symbol.role, tone)
    for cell, here in centres.items():
        canvas.write(*cell, [Span("+" if canvas.ascii else "✚", "strong", here[0].tone)])
        labels[cell] = _names(canvas, frame, scatter, [], here)
    axis_row = (frame.y.last if frame.y else frame.line) + 1
    unnamed = Labels(canvas, axis_row, on_a_line=not frame.y).place_all(labels, first=focus)
    paths = [Path(tuple(frame.cell(at, lift=2) for at in s.path), s.tone, s.faint) for s in scatter.strokes]
    draw_paths(canvas, paths)

    caveats = [] if frame.to_scale else ["unequal axes"]
    caveats += [f"2 of {len(cloud.columns)} features"] if len(cloud.columns) > 2 else []
    return ", ".join(caveats + ([f"{unnamed} unnamed"] if unnamed else []))


def _draw_axes(canvas: Canvas, frame: _Frame) -> None:
    x, y = frame.x, frame.y
    columns = range(x.first, canvas.width)
    ticks = x.ticks(max(4, 2 + max((len(text) for _, text in x.ticks(4)), default=0)))
    if y:
        draw_left_axis(canvas, x.first - 1, range(y.last + 1), frame.y_ticks)
        draw_bottom_axis(canvas, y.last + 1 if y.last + 2 < canvas.height else None, canvas.height - 1, columns, ticks)
    else:
        draw_bottom_axis(canvas, frame.line + 1, frame.line + 2, columns, ticks)


def _names(canvas: Canvas, frame: _Frame, scatter: Scatter, rows: list[int], centres: list[Centre]) -> Line:
    """Everything in one cell: `A=B` where they coincide, and `A,B` where they are only close."""
    cloud, tones = scatter.cloud, scatter.tones
    things = [
        (cloud.names[row], row in scatter.focus, 0 if tones is None else int(tones[row]), cloud.values[row])
        for row in sorted(rows, key=lambda row: row not in scatter.focus)
    ]
    things += [(centre.name, False, centre.tone, centre.at) for centre in centres]
    line: Line = []
    noise = 1e-10 / frame.x.scale
    room = room_for_a_name(canvas, len(cloud.values), sharing=len(things))
    for i, (name, focused, tone, at) in enumerate(things[:4]):
        if i:
            line.append(Span("=" if np.allclose(at, things[i - 1][3], rtol=1e-14, atol=noise) else ",", "dim"))
        role: Role = "focus" if focused else "strong" if i >= len(rows) else ""
        line.append(Span(short_name(name, canvas.ascii, room), role, tone))
    return line + ([Span(f"+{len(things) - 4}", "dim")] if len(things) > 4 else [])
