"""Where a body fits among walls and solids, where it must squeeze, and which steps it can take.

A body squeezes where a body one size smaller, its core, fits inside its space. The search follows the core as
well as the space, so that it can never change sides of a wall: a place is a core's number and a node.
"""

import math
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from rules.board.board import Board
from rules.board.geometry.arrays import Flags, Floats, Ints, ahead, over
from rules.board.geometry.grid import Grid, Node, height_of, width_of
from rules.board.geometry.lattice import Lattice
from rules.board.geometry.walls import TOUCH, TWO_WAY
from rules.board.terrain.surface import OFF_BOARD
from rules.creature import SIZES, Size

_DIRECTIONS = (1 << TWO_WAY) - 1


class Shift(NamedTuple):
    """The core moves inside the body's space, which costs nothing."""

    core: int
    to: int
    where: Flags


@dataclass(frozen=True, eq=False)
class Body:
    blocked: Ints  # By [core, node]: a bit for each direction.
    room: Flags  # By [core, node]: whether it can be there at all.
    fits: Flags  # By node: without squeezing.
    cores: tuple[Node, ...] = ((0, 0),)  # Where each lies in the space.
    core_after: tuple[tuple[int, ...], ...] = ()  # By core and direction. Empty if there is one core.
    shifts: tuple[Shift, ...] = ()

    def cores_from(self, cores: set[int], node: int) -> set[int]:
        """Those, and every other that they can shift to at a node."""
        found = list(cores)
        for core in found:
            found += [
                each.to
                for each in self.shifts
                if each.core == core and each.where[node] and each.to not in found
            ]
        return set(found)


def body_on_grid(
    board: Board, window: Lattice, size: Size, numbers: Ints, links: Ints, diagonal: bool
) -> Body:
    """`links` are a one-cell body's blocked steps."""
    solid = board.surface.solid[numbers]
    banned = 0 if diagonal or window.grid.is_hex else 0xF0
    if width_of(size) <= 1:
        return Body((links | banned)[None], ~solid[None], ~solid)
    whole, fits = _steps_and_fit(window, size, links, solid)
    part, part_fits = _steps_and_fit(window, _smaller(size), links, solid)
    on_board = ~over(np.logical_or, numbers == OFF_BOARD, window.flat(window.grid.shape(size)))
    cores, core_after = _cores(window.grid, size)
    room = np.stack([ahead(part_fits, offset) & on_board for offset in window.flat(cores)])
    blocked = np.empty(room.shape, np.uint32)
    shifts = []
    for core, offset in enumerate(window.flat(cores)):
        own = ahead(part, offset) | banned
        blocked[core] = banned
        for direction, (a, b) in enumerate(window.directions):
            bit, step, after = (
                np.uint32(1 << direction),
                window.offsets[direction],
                core_after[core][direction],
            )
            closed = ~ahead(room[after], step) | (fits & ahead(fits, step) & (whole & bit > 0))
            blocked[core] |= closed * bit | (own & bit if after == core else np.uint32(0))
            if (beside := (cores[core][0] + a, cores[core][1] + b)) in cores:
                shifts.append(Shift(core, cores.index(beside), room[cores.index(beside)] & (own & bit == 0)))
    return Body(blocked, room, fits, cores, core_after, tuple(shifts))


def body_as_disc(
    board: Board, window: Lattice, size: Size, numbers: Ints, links: Ints, elevation: Floats, start: Node
) -> Body:
    solid = board.surface.solid[numbers]
    fits = ~_cramped(board, window, size, solid, elevation, height_of(size))
    room = fits
    if width_of(_smaller(size)) < width_of(size):
        room = ~_cramped(board, window, _smaller(size), solid, elevation, height_of(size))
    if window.contains(start) and not room[window.index_of(start)]:
        # A token that was dropped against a wall can still leave.
        a, b = window.node_of(np.arange(window.size))
        leeway = (
            ~room
            & ~solid
            & (np.hypot(a - start[0], b - start[1]) <= width_of(size) * window.fineness / 2 + 1)
        )
        room, fits = room | leeway, fits | leeway
    blocked = links & _DIRECTIONS
    for direction, crossed in enumerate(window.crossed):
        blocked |= over(np.logical_or, ~room, crossed[1:]) * np.uint32(1 << direction)
    return Body(blocked[None], room[None], fits)


def clearance(lattice: Lattice, size: Size) -> float:
    """In cells, how far from a wall a disc's centre keeps.

    It is the radius less half a node's spacing, so that a gap as wide as the body always has a node.
    """
    return (width_of(size) - 1 / lattice.fineness) / 2


def _cramped(
    board: Board, window: Lattice, size: Size, solid: Flags, elevation: Floats, height: float
) -> Flags:
    radius = clearance(window, size) * window.fineness
    if radius <= 0:
        return solid
    span = range(-math.ceil(radius), math.ceil(radius) + 1)
    disc = [
        (a, b)
        for a in span
        for b in span
        if math.hypot(max(abs(a) - 0.5, 0), max(abs(b) - 0.5, 0)) < radius - TOUCH
    ]
    cramped = over(np.logical_or, solid, window.flat(disc)).copy()
    walls = board.walls
    nodes, numbers = walls.clipped(window, walls.blocking & (walls.side == 0)).crowding(radius)
    met = (walls.bottom[numbers] < elevation[nodes] + height) & (walls.top[numbers] > elevation[nodes])
    cramped[nodes[met]] = True
    return cramped


def _steps_and_fit(window: Lattice, size: Size, links: Ints, solid: Flags) -> tuple[Ints, Flags]:
    shape = window.grid.shape(size)
    unfit = over(np.logical_or, solid, window.flat(shape))
    for (a, b), offset in zip(shape, window.flat(shape), strict=True):
        inner = sum(1 << bit for bit, (da, db) in enumerate(window.directions) if (a + da, b + db) in shape)
        unfit = unfit | (ahead(links, offset) & (inner << TWO_WAY) > 0)
    return over(np.bitwise_or, links, window.flat(shape)), ~unfit


def _smaller(size: Size) -> Size:
    return SIZES[max(SIZES.index(size) - 1, 0)]


@cache
def _cores(grid: Grid, size: Size) -> tuple[tuple[Node, ...], tuple[tuple[int, ...], ...]]:
    """Where the core can lie, and where a step leaves it: it stays behind if the space still holds it."""
    shape, part = grid.shape(size), grid.shape(_smaller(size))
    cores = tuple((a, b) for a, b in shape if all((a + da, b + db) in shape for da, db in part))
    after = tuple(
        tuple(
            cores.index((a - da, b - db) if (a - da, b - db) in cores else (a, b))
            for da, db in grid.directions
        )
        for a, b in cores
    )
    return cores, after
