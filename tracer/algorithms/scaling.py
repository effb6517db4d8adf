"""Putting features on one scale: scaled = (value − centre) / spread."""

from fractions import Fraction
from typing import Literal

from msgspec import Struct

from tracer.algorithms.grid import Grid
from tracer.maths.number import ONE, ZERO, Number

Scale = Literal["none", "zscore", "zscore-sample", "minmax"]


class Scaling(Struct, frozen=True):
    """How one feature is scaled. A spread of zero turns the whole column to zero."""

    centre: Number
    spread: Number

    @property
    def factor(self) -> Number:
        return ONE / self.spread if self.spread.value else ZERO

    def apply(self, value: Number) -> Number:
        return (value - self.centre) * self.factor if self.spread.value else ZERO


def variance_divisor(scale: Scale, points: int) -> int:
    return max(1, points - 1) if scale == "zscore-sample" else points


def scalings(grid: Grid, scale: Scale) -> tuple[Scaling, ...]:
    """One scaling for each feature."""
    if scale == "none":
        return (Scaling(ZERO, ONE),) * len(grid.steps)
    in_cells = _ranges(grid) if scale == "minmax" else _deviations(grid, scale)
    return tuple(
        Scaling(grid.number(start + step * centre), grid.number(step**2 * squared_spread).root())
        for (centre, squared_spread), start, step in zip(in_cells, grid.starts, grid.steps, strict=True)
    )


def _ranges(grid: Grid) -> list[tuple[Fraction, Fraction]]:
    lows, highs = (map(Fraction, ends.tolist()) for ends in (grid.cells.min(axis=0), grid.cells.max(axis=0)))
    return [(low, (high - low) ** 2) for low, high in zip(lows, highs, strict=True)]


def _deviations(grid: Grid, scale: Scale) -> list[tuple[Fraction, Fraction]]:
    n = len(grid.cells)
    means = [Fraction(total) / n for total in grid.cells.sum(axis=0).tolist()]
    return [
        (mean, (squares - n * mean**2) / variance_divisor(scale, n))
        for mean, squares in zip(means, grid.sums_of_squares, strict=True)
    ]
