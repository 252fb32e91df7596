"""A window on the board as one mover finds it at one height. The search and the pricing both read it."""

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from rules.board.body import Body, body_as_disc, body_on_grid
from rules.board.crowd import Crowd
from rules.board.geometry.arrays import Flags, Floats, Ints, ahead, over
from rules.board.geometry.grid import Node, height_of
from rules.board.geometry.lattice import Lattice
from rules.board.tariff import CROWDED, SQUEEZED, STEP_HEIGHT, Posture, Tariff
from rules.board.terrain.surface import OFF_BOARD
from rules.board.threats import threats
from rules.creature import Size, Speed
from rules.scene import Point

if TYPE_CHECKING:
    from rules.board.search.leaps import Leaps
    from rules.board.situation import Situation


def node_of(lattice: Lattice, at: Point, size: Size) -> Node:
    """The node that stands for a token: its first cell, or the nearest to its disc's centre."""
    if lattice.grid.is_gridless:
        return lattice.nearest(lattice.grid.body_centre(at, size))
    return lattice.grid.node_of((round(at[0]), round(at[1])))


class Places:
    """Its arrays are flat, by the window's nodes. The window's outermost nodes are closed."""

    def __init__(self, situation: "Situation", window: Lattice, posture: Posture, crawl: bool = False):
        self.situation, self.window, self.posture = situation, window, posture
        self.board = board = situation.board
        self.creature = creature = situation.mover.creature
        self.tariff = tariff = Tariff.of(board, creature, situation.rules, posture, crawl)
        self.numbers = numbers = board.lattice.cut(board.surface.numbers, window)
        numbers[: window.width] = numbers[-window.width :] = OFF_BOARD
        numbers[:: window.width] = numbers[window.width - 1 :: window.width] = OFF_BOARD
        self.shape = (0,) if window.grid.is_gridless else window.flat(window.grid.shape(creature.size))
        ground = tariff.elevations[numbers]
        self.elevation: Floats = ground if tariff.is_level else over(np.maximum, ground, self.shape)
        self.links = board.blocked(window, ground, height_of(creature.size))  # Of a one-cell body.
        self.body = self._body()
        self.crowd = Crowd(self)
        self.leaps: dict[object, list[Leaps]] = {}
        self._rates: dict[tuple[Speed, bool], Floats] = {}

    def at_of(self, index: int) -> Point:
        node = self.window.node_of(index)
        grid = self.window.grid
        return (
            grid.at_for(self.window.point_of(node), self.creature.size)
            if grid.is_gridless
            else grid.cell_of(node)
        )

    def under(self, by_spot: Flags) -> Flags:
        """Whether any of the body's cells is on such a spot."""
        return over(np.logical_or, by_spot[self.numbers], self.shape)

    def numbers_under(self, index: int) -> list[int]:
        if len(self.shape) == 1:
            return [self.numbers.item(index)]
        return [self.numbers.item((index + offset) % len(self.numbers)) for offset in self.shape]

    def rates(self, speed: Speed, steep: bool = False) -> Floats:
        """What a foot of that speed costs for a step to each node, by the worst terrain under the body."""
        if (speed, steep) not in self._rates:
            table = self.tariff.rates(speed, steep)
            base = self.circumstances * (len(table) // 4)
            rates = table[base + self.numbers]
            for offset in self.shape[1:]:
                np.maximum(rates, table[base + ahead(self.numbers, offset)], out=rates)
            own = None if steep and speed == "climb" else self.tariff.own_ground(speed)
            rates[self._nowhere if own is None else self._nowhere | ~self.under(own)] = np.inf
            self._rates[speed, steep] = rates
        return self._rates[speed, steep]

    @cached_property
    def circumstances(self) -> Ints:
        extras = ~self.body.fits * SQUEEZED
        extras[self.crowd.crowded] += CROWDED
        return extras

    @cached_property
    def footing(self) -> Flags:
        """Where the body is on its feet, so that a step counts towards a run-up and a jump can start."""
        return ~self.under(~self.tariff.footing) & np.isfinite(self.rates("walk"))

    @cached_property
    def rises(self) -> Floats:
        """By [node, direction]: the change in height, where it is too great to be walked."""
        rises = np.stack(
            [ahead(self.elevation, offset) - self.elevation for offset in self.window.offsets], 1
        )
        return np.where(np.abs(rises) >= STEP_HEIGHT - 1e-9, rises, 0)

    @cached_property
    def threats(self) -> dict[int, tuple[str, ...]]:
        """By node, the enemies whose reach it would provoke by leaving."""
        return {} if self.situation.mover.turn.disengaged else threats(self, height_of(self.creature.size))

    @cached_property
    def threat_bits(self) -> Ints:
        """The same, a bit for each enemy. Past 64 enemies some share one, which can only misjudge a tie."""
        order: dict[str, int] = {}
        bits = np.zeros(self.window.size, np.uint64)
        bits[list(self.threats)] = [
            sum({1 << order.setdefault(name, len(order) % 64) for name in names})
            for names in self.threats.values()
        ]
        return bits

    def start_cores(self, index: int) -> set[int]:
        """Where the core of a body that starts there may be."""
        cores, token = self.body.cores, self.situation.mover
        if len(cores) == 1:
            return {0}
        roomy = {core for core in range(len(cores)) if self.body.room[core, index]}
        known = {core for core in roomy if self.core_cell(index, core) == token.core}
        return (
            self.body.cores_from(known, index)
            if known and not self.body.fits[index]
            else roomy or set(range(len(cores)))
        )

    def core_cell(self, index: int, core: int) -> Node:
        (a, b), (da, db) = self.window.node_of(index), self.body.cores[core]
        return self.window.grid.cell_of((a + da, b + db))

    @cached_property
    def _nowhere(self) -> Flags:
        return np.asarray(~self.body.room.any(0))

    def _body(self) -> Body:
        size, window = self.creature.size, self.window
        if window.grid.is_gridless:
            start = node_of(window, self.situation.mover.at, size)
            return body_as_disc(self.board, window, size, self.numbers, self.links, self.elevation, start)
        diagonal = self.situation.rules.diagonals != "none"
        return body_on_grid(self.board, window, size, self.numbers, self.links, diagonal)
