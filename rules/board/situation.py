"""One creature about to move, among the others on its level."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from rules.board.board import Board
from rules.board.geometry.grid import height_of, width_of
from rules.board.geometry.walls import TOUCH
from rules.board.places import Places
from rules.board.tariff import LEVEL, Posture, posture_of
from rules.board.threats import threats
from rules.movement.passing import takes_up_space
from rules.ruleset import Ruleset
from rules.scene import Cell, Point
from rules.token import Token


@dataclass(frozen=True, eq=False)
class Situation:
    board: Board
    rules: Ruleset
    mover: Token
    others: Sequence[Token] = ()  # The mover, and tokens on other levels, are left out.

    @cached_property
    def posture(self) -> Posture:
        return posture_of(self.board, self.mover.creature, self.mover.at, self.mover.elevation)

    def is_present(self, other: Token) -> bool:
        return other.id != self.mover.id and (
            not other.level or not self.board.level or other.level == self.board.level
        )

    def elevation_of(self, token: Token) -> float:
        """A token's own, unless the ground has been raised under it."""
        if token.elevation >= self.board.surface.highest:
            return token.elevation
        if posture_of(self.board, token.creature, token.at, token.elevation) == Posture():
            return self.board.ground_under(token.at, token.creature.size)
        return token.elevation

    def occupants(self, at: Point, elevation: float) -> tuple[Token, ...]:
        """Those who take up space where the mover's body would be."""
        top = elevation + height_of(self.mover.creature.size)
        return tuple(
            other
            for other in self.others
            if self.is_present(other)
            and takes_up_space(other.creature)
            and self._overlaps(at, other)
            and elevation - height_of(other.creature.size) + LEVEL < self.elevation_of(other) < top - LEVEL
        )

    def threatened(self) -> frozenset[Cell]:
        """The cells within an enemy's reach, at the mover's height."""
        one_cell = self.mover.changed(creature=self.mover.creature.changed(size="medium"))
        places = Places(replace(self, mover=one_cell), self.board.lattice, self.posture)
        nodes = np.array(list(threats(places, height_of(self.mover.creature.size))), np.intp)
        return frozenset(filter(self.board.grid.contains, places.window.cells_of(nodes)))

    def _overlaps(self, at: Point, other: Token) -> bool:
        grid, mine, theirs = self.board.grid, self.mover.creature.size, other.creature.size
        if grid.is_gridless:
            apart = math.dist(grid.body_centre(at, mine), grid.body_centre(other.at, theirs))
            return apart < (width_of(mine) + width_of(theirs)) / 2 - TOUCH
        return not set(grid.body_cells(at, mine)).isdisjoint(grid.body_cells(other.at, theirs))
