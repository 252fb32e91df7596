"""The nodes that a straight line passes through: on foot where there is no grid, and in a jump."""

import math
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from rules.board.geometry.arrays import Floats, Ints
from rules.board.geometry.grid import Grid, Node
from rules.board.geometry.lattice import Lattice
from rules.board.geometry.walls import TOUCH
from rules.scene import GridKind, Point


class Pieces(NamedTuple):
    nodes: Ints
    feet: Floats
    ends: Floats  # How far along the line each one ends, from 0 to 1.


def pieces(window: Lattice, start: Point, end: Point) -> Pieces:
    first, last = np.array(start) * window.fineness, np.array(end) * window.fineness
    cuts = [np.array([0.0, 1.0])]
    for near, far in zip(first, last, strict=True):
        if near != far:
            cuts.append((np.arange(math.ceil(min(near, far)), max(near, far)) - near) / (far - near))
    along = np.unique(np.concatenate(cuts))
    kept = np.diff(along) > TOUCH
    ends = along[1:][kept]
    ends[-1] = 1
    middles = (along[:-1] + along[1:])[kept] / 2
    across, down = np.floor(first[:, None] + (last - first)[:, None] * middles).astype(np.intp)
    feet = np.diff(ends, prepend=0) * math.dist(start, end) * window.grid.cell_feet
    return Pieces(window.index_of((across, down)), feet, ends)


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
