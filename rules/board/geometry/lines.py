"""The nodes that a straight line passes through: on foot where there is no grid, and in a jump."""

import math
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from rules.board.geometry.grid import Grid, Node
from rules.board.geometry.lattice import Lattice
from rules.board.geometry.walls import TOUCH
from rules.scene import GridKind, Point


def pieces(lattice: Lattice, start: Point, end: Point) -> list[tuple[int, float]]:
    """The nodes whose squares a line passes through, each with how far along the line it leaves, up to 1."""
    (x, y), (to_x, to_y) = ((each * lattice.fineness for each in point) for point in (start, end))
    cuts = {0.0, 1.0}
    for near, far in ((x, to_x), (y, to_y)):
        cuts.update(
            (line - near) / (far - near)
            for line in range(math.floor(min(near, far)) + 1, math.ceil(max(near, far)))
        )
    spans = [(first, last) for first, last in pairwise(sorted(cuts)) if last - first > TOUCH]
    middles = ((first + last) / 2 for first, last in spans)
    nodes = (
        lattice.index_of((math.floor(x + (to_x - x) * share), math.floor(y + (to_y - y) * share)))
        for share in middles
    )
    return list(zip(nodes, [*(last for _, last in spans[:-1]), 1.0], strict=True))


class Flightpath(NamedTuple):
    crossed: tuple[Node, ...]  # The nodes between take-off and landing.
    grazed: tuple[Node, ...]  # In pairs: those on each side of a corner that it passes through.


@cache
def flightpath(kind: GridKind, offset: Node) -> Flightpath:
    grid = Grid(kind, 1, 1)
    spans = (np.arange(min(0, each) - 1, max(0, each) + 2) for each in offset)
    a, b = (each.ravel() for each in np.meshgrid(*spans))
    nodes: Any = a, b
    (left, top), (xs, ys), (end_x, end_y) = map(grid.point_of, ((0, 0), nodes, offset))
    x, y, dx, dy = np.asarray(xs - left), np.asarray(ys - top), end_x - left, end_y - top
    aside = np.abs(x * dy - y * dx) - (math.hypot(dx, dy) if grid.is_hex else abs(dx) + abs(dy)) / 2
    along = x * dx + y * dy
    met = (aside < TOUCH) & (along > TOUCH) & (along < dx * dx + dy * dy - TOUCH)
    order = np.flatnonzero(met)[np.argsort(along[met], kind="stable")]
    inside = (aside[order] < -TOUCH) | grid.is_hex
    crossed, grazed = (
        zip(a[each].tolist(), b[each].tolist(), strict=True) for each in (order[inside], order[~inside])
    )
    return Flightpath(tuple(crossed), tuple(grazed))
