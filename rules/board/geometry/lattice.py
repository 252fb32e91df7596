"""The points that a search moves between, numbered so that each direction is one fixed offset.

On a grid they are the cells' centres. Without one they are closer together and have sixteen directions.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from rules.board.geometry.arrays import Array, Ints
from rules.board.geometry.grid import Grid, Measure, Node
from rules.ruleset import Diagonals
from rules.scene import Cell, Point

MARGIN = 4  # Closed nodes round the board, so that no step or body leaves the arrays.
_KNIGHT_MOVES = (2, 1), (-2, -1), (1, 2), (-1, -2), (2, -1), (-2, 1), (1, -2), (-1, 2)
_FINE = 3  # Odd, so that each cell's centre is a node.
_MOST_FINE_NODES = 2_500_000


@dataclass(frozen=True)
class Lattice:
    """A rectangle of nodes: the whole board with its margin, or a window on it."""

    grid: Grid
    fineness: int  # Nodes to a cell's side.
    left: int
    top: int
    width: int
    height: int

    @classmethod
    def of(cls, grid: Grid) -> "Lattice":
        fine = grid.is_gridless and grid.columns * grid.rows * _FINE**2 <= _MOST_FINE_NODES
        return cls.of_cells(grid, _FINE if fine else 1)

    @classmethod
    def of_cells(cls, grid: Grid, fineness: int = 1) -> "Lattice":
        corners = [(x, y) for x in (0, grid.columns * fineness - 1) for y in (0, grid.rows * fineness - 1)]
        across, down = zip(*map(grid.node_of, corners), strict=True)
        left, top = min(across) - MARGIN, min(down) - MARGIN
        return cls(grid, fineness, left, top, max(across) + MARGIN + 1 - left, max(down) + MARGIN + 1 - top)

    @property
    def size(self) -> int:
        return self.width * self.height

    @property
    def step_feet(self) -> float:
        return self.grid.cell_feet / self.fineness

    @cached_property
    def directions(self) -> tuple[Node, ...]:
        return self.grid.directions + (_KNIGHT_MOVES if self.grid.is_gridless else ())

    @cached_property
    def offsets(self) -> tuple[int, ...]:
        return self.flat(self.directions)

    @cached_property
    def crossed(self) -> tuple[tuple[int, ...], ...]:
        """For each direction, the offsets of the nodes that a step is priced by.

        On a grid that is the cell it enters. Without one, each node owns a square, and a step spends equal
        lengths in these.
        """
        if not self.grid.is_gridless:
            return tuple((offset,) for offset in self.offsets)
        halves = (((0, 0), (a, b)) if abs(a * b) < 2 else _knight_squares(a, b) for a, b in self.directions)
        return tuple(map(self.flat, halves))

    def measure(self, offset: Node, diagonals: Diagonals, rise: float = 0, counted: int = 0) -> Measure:
        """A move by a node offset and `rise` feet of height, after `counted` diagonals this turn."""
        if self.grid.is_gridless:
            return Measure(math.hypot(math.hypot(*offset) * self.step_feet, rise), 0)
        return self.grid.measure(offset, diagonals, self.grid.steps_in(rise), counted)

    def flat(self, offsets: Iterable[Node]) -> tuple[int, ...]:
        return tuple(a + b * self.width for a, b in offsets)

    def contains(self, node: Node, margin: int = 0) -> bool:
        a, b = node[0] - self.left, node[1] - self.top
        return margin <= a < self.width - margin and margin <= b < self.height - margin

    def index_of(self, node: Any) -> Any:
        """For one node or a pair of arrays, as are the other conversions."""
        return node[0] - self.left + (node[1] - self.top) * self.width

    def node_of(self, index: Any) -> Any:
        b, a = divmod(index, self.width)
        return a + self.left, b + self.top

    def cells_of(self, indices: Ints) -> list[Cell]:
        """The cells whose centres are among those nodes."""
        columns, rows = (np.asarray(each) for each in self.grid.cell_of(self.node_of(indices)))
        if self.fineness > 1:
            central = (columns % self.fineness == self.fineness // 2) & (
                rows % self.fineness == self.fineness // 2
            )
            columns, rows = columns[central] // self.fineness, rows[central] // self.fineness
        return list(zip(columns.tolist(), rows.tolist(), strict=True))

    def point_of(self, node: Any) -> Any:
        x, y = self.grid.point_of(node)
        return x / self.fineness, y / self.fineness

    def node_at(self, point: Any) -> Any:
        """Not rounded."""
        return self.grid.node_at((point[0] * self.fineness, point[1] * self.fineness))

    def nearest(self, point: Point) -> Node:
        if self.grid.is_hex:
            return self.grid.node_of(self.grid.cell_at(point))
        return math.floor(point[0] * self.fineness), math.floor(point[1] * self.fineness)

    def spread(self, by_cell: Array, outside: object) -> Array:
        """Values by [row, column] as values by [node down, node across]."""
        values = np.full((self.height, self.width), outside, by_cell.dtype)
        if self.grid.is_hex:
            cells: Any = np.indices(by_cell.shape)[::-1]
            a, b = self.grid.node_of(cells)
            values[b - self.top, a - self.left] = by_cell
        else:
            values[MARGIN:-MARGIN, MARGIN:-MARGIN] = by_cell.repeat(self.fineness, 0).repeat(self.fineness, 1)
        return values

    def window(self, nodes: Iterable[Node], radius: int) -> "Lattice":
        """The part within a radius of the box round those nodes."""
        across, down = zip(*nodes, strict=True)
        left, top = max(self.left, min(across) - radius), max(self.top, min(down) - radius)
        right = min(self.left + self.width, max(across) + radius + 1)
        bottom = min(self.top + self.height, max(down) + radius + 1)
        return Lattice(self.grid, self.fineness, left, top, right - left, bottom - top)

    def cut(self, values: Array, window: "Lattice") -> Array:
        """A flat copy of a window's part of values that cover this lattice."""
        a, b = window.left - self.left, window.top - self.top
        return values[b : b + window.height, a : a + window.width].flatten()


def _knight_squares(a: int, b: int) -> tuple[Node, ...]:
    first = (a // 2, 0) if abs(a) == 2 else (0, b // 2)
    return (0, 0), first, (a - first[0], b - first[1]), (a, b)
