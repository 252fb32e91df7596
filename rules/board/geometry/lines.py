"""Straight lines where there is no grid: the nodes' squares that they pass through."""

import math
from typing import NamedTuple

import numpy as np

from rules.board.geometry.arrays import Floats, Ints
from rules.board.geometry.lattice import Lattice
from rules.board.geometry.walls import TOUCH
from rules.scene import Point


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
