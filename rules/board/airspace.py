"""What a jump must clear. The search and the pricing both judge by this."""

import math
from fractions import Fraction
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from rules.board.geometry.arrays import Flags, Floats, Ints, over
from rules.board.geometry.grid import Grid, Node
from rules.board.places import Places
from rules.board.tariff import LEVEL
from rules.jumping import JumpLimits


class Flightpath(NamedTuple):
    crossed: tuple[Node, ...]  # The cells between take-off and landing.
    grazed: tuple[Node, ...]  # Those whose corner or edge it only touches.


class Span(NamedTuple):
    feet: float  # From take-off to landing, by the grid's measure.
    gap: float

    def needs(self, limits: JumpLimits) -> float:
        """How long a jump in that style must be."""
        return self.feet if limits.style == "action" else self.gap

    def rise(self, limits: JumpLimits) -> float:
        """A jump to the next cell is a high jump."""
        return float(limits.rise(Fraction(self.gap)) if self.gap > LEVEL else limits.high)


@cache
def flightpath(grid: Grid, offset: Node) -> Flightpath:
    origin = grid.point_of((0, 0))

    def vector(node: Node) -> tuple[float, float]:
        x, y = grid.point_of(node)
        return x - origin[0], y - origin[1]

    dx, dy = vector(offset)
    half_width = math.hypot(dx, dy) / 2 if grid.is_hex else (abs(dx) + abs(dy)) / 2
    crossed: list[Node] = []
    grazed: list[Node] = []
    for a in range(min(0, offset[0]) - 1, max(0, offset[0]) + 2):
        for b in range(min(0, offset[1]) - 1, max(0, offset[1]) + 2):
            x, y = vector((a, b))
            aside = abs(x * dy - y * dx) - half_width
            if aside < LEVEL and LEVEL < x * dx + y * dy < dx * dx + dy * dy - LEVEL:
                (crossed if aside < -LEVEL or grid.is_hex else grazed).append((a, b))
    grazed.sort(key=lambda node: node[0] * offset[0] + node[1] * offset[1])
    return Flightpath(tuple(crossed), tuple(grazed))


class Airspace:
    def __init__(self, places: Places):
        self._places = places

    def span(self, offset: Node) -> Span:
        window = self._places.window
        feet = window.measure(offset, self._places.situation.rules.diagonals).feet
        return Span(feet, max(0, feet - window.grid.cell_feet))

    @cached_property
    def take_offs(self) -> Flags:
        places = self._places
        return places.footing & places.body.fits & ~places.under(places.tariff.no_jumping)

    @cached_property
    def landings(self) -> Flags:
        places = self._places
        landings = np.isfinite(places.rates("walk")) & places.body.fits
        landings[list(places.crowd.inside)] = False
        return landings

    @cached_property
    def hard_landings(self) -> Flags:
        return self._places.under(self._places.tariff.hard_landing)

    def obstacle(self, offset: Node, nodes: Ints) -> Floats:
        """The tallest thing that stands on the ground along the way, from each take-off."""
        return self._highest(self._obstacles, flightpath(self._places.window.grid, offset).crossed, nodes)

    def to_clear(self, offset: Node, nodes: Ints) -> Floats:
        """The height that the feet must reach, from each take-off, walls aside. Infinite if none will do."""
        places = self._places
        crossed, grazed = flightpath(places.window.grid, offset)
        needed = np.maximum(
            self._highest(self._ceiling, crossed, nodes), self._highest(self._solid, grazed, nodes)
        )
        rule = places.situation.rules.enemy_diagonals
        if rule != "open" and places.crowd.closed and places.window.grid.kind == "square":
            for pair in zip(grazed[::2], grazed[1::2], strict=True):
                first, second = (self._highest(self._enemies, (each,), nodes) for each in pair)
                needed = np.maximum(
                    needed, (np.minimum if rule == "between-two" else np.maximum)(first, second)
                )
        return needed

    def _highest(self, heights: Floats, offsets: tuple[Node, ...], nodes: Ints) -> Floats:
        flat = np.array(self._places.window.flat(offsets), np.intp)
        return np.asarray(heights.take(flat[:, None] + nodes, mode="clip").max(0, initial=-np.inf))

    @cached_property
    def _obstacles(self) -> Floats:
        places = self._places
        return over(np.maximum, places.board.surface.obstacles[places.numbers], places.shape)

    @cached_property
    def _solid(self) -> Floats:
        return np.where(self._places.under(self._places.board.surface.solid), np.inf, -np.inf)

    @cached_property
    def _heads(self) -> Floats:
        heads = self._places.crowd.heads
        heights = np.full(self._places.window.size, -np.inf)
        heights[list(heads)] = [top + 2 * LEVEL for top in heads.values()]  # It must rise above them.
        return heights

    @cached_property
    def _enemies(self) -> Floats:
        heights, closed = np.full(self._places.window.size, -np.inf), list(self._places.crowd.closed)
        heights[closed] = self._heads[closed]
        return heights

    @cached_property
    def _ceiling(self) -> Floats:
        places = self._places
        barred = ~places.body.fits | places.under(places.tariff.no_jumping)
        return np.where(barred, np.inf, np.maximum(places.elevation, self._heads))
