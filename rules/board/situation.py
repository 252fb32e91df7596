"""One creature about to move, among the others in its scene."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rules.board.board import Board
from rules.board.mover.posture import Posture, elevation_of, is_on, occupants, posture_of
from rules.board.mover.view import MoverView
from rules.ruleset import Ruleset
from rules.scene import Cell, Point
from rules.token import Token


@dataclass(frozen=True, eq=False)
class Situation:
    board: Board  # Of the level that the mover is on.
    rules: Ruleset
    mover: Token
    # The mover is left out. Those on other levels count once a route gets there.
    others: Sequence[Token] = ()

    @cached_property
    def posture(self) -> Posture:
        return posture_of(
            self.board, self.mover.creature, self.mover.at, self.mover.elevation, self.rules.edition
        )

    def view(self, *, crawl: bool = False) -> MoverView:
        """For Headlong's own use."""
        return MoverView(self.board, self.rules, self.mover, self.others, crawl=crawl)

    def is_present(self, other: Token) -> bool:
        return other.id != self.mover.id and is_on(self.board, other)

    def elevation_of(self, token: Token) -> float:
        """A token's own, unless the ground has been raised under it."""
        return elevation_of(self.board, token)

    def occupants(self, at: Point, elevation: float) -> tuple[Token, ...]:
        """Those who take up space where the mover's body would be."""
        return occupants(self.board, self.rules, self.mover.changed(at=at, elevation=elevation), self.others)

    def threatened(self) -> frozenset[Cell]:
        """The cells in reach of an enemy who could make an opportunity attack, at the mover's height."""
        sheet = self.mover.creature.changed(size="medium", features=())
        probe = Token(id=self.mover.id, creature=sheet, at=self.mover.at)
        layer = MoverView(self.board, self.rules, probe, self.others).layer(self.board.level, self.posture)
        nodes = np.array([node for node in layer.crowd.nodes if layer.presence(node).threats], np.int64)
        return frozenset(filter(self.board.grid.contains, self.board.lattice.cells_of(nodes)))
