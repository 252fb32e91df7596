"""The one measure of distance, in plain arithmetic so that the search's kernel can compile it."""

import math
from typing import NamedTuple

from rules.ruleset import Diagonals
from rules.scene import GridKind

_STRAIGHT, _HEXES, _SQUARES, _ALTERNATING = range(4)


class Metric(NamedTuple):
    shape: int
    second: float = 0.0  # What moving along a second axis adds to a step.
    third: float = 0.0  # What moving along a third axis adds to that.
    counted: int = 0  # Where diagonals alternate, 1 makes the first one the dear one.

    @property
    def alternates(self) -> bool:
        return self.shape == _ALTERNATING


_ON_SQUARES: dict[Diagonals, Metric] = {
    "5/5/5": Metric(_SQUARES),
    "5/10/5": Metric(_ALTERNATING),
    "10/5/10": Metric(_ALTERNATING, counted=1),
    "exact": Metric(_SQUARES, math.sqrt(2) - 1, math.sqrt(3) - math.sqrt(2)),
    "approximate": Metric(_SQUARES, 0.5, 0.25),
    "rectilinear": Metric(_SQUARES, 1.0, 1.0),
    "none": Metric(_SQUARES, 1.0, 1.0),
}


def metric_of(grid: GridKind, diagonals: Diagonals) -> Metric:
    if grid == "square":
        return _ON_SQUARES[diagonals]
    return Metric(_STRAIGHT if grid == "gridless" else _HEXES)


def distance(metric: Metric, across: int, down: int, rise: float, counted: int) -> tuple[float, int]:
    """A move's length in steps, and the diagonals that it adds to the `counted` ones of this turn.

    All three axes are in steps. A grid sells only whole ones, upwards too.
    """
    if metric.shape == _STRAIGHT:
        return math.sqrt(across * across + down * down + rise * rise), 0
    a, b, up = abs(across), abs(down), math.ceil(abs(rise) - 1e-9)
    most = max(a, b, up)
    if metric.shape == _HEXES:
        return float(max(most, abs(across + down))), 0
    least = min(a, b, up)
    middle = a + b + up - most - least
    if metric.shape == _ALTERNATING:
        return float(most + ((middle + ((counted + metric.counted) & 1)) >> 1)), middle
    return most + middle * metric.second + least * metric.third, middle
