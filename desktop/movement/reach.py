"""The selected token's reach on the map. The Dash's and the jumps' show only when the pointer goes there."""

import math
from collections.abc import Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from desktop.map.layer import Overlay
from desktop.map.overlays import DASH, JUMP, covered, outlined, shaded, spotlight, together
from desktop.map.shapes import CellShape
from desktop.movement.stage import Stage
from desktop.widgets.background import Background
from rules.board.geometry.grid import Grid, width_of
from rules.board.route import Options, Reach
from rules.creature import Size
from rules.scene import Cell
from rules.token import Token

if TYPE_CHECKING:
    from rules.board.situation import Situation


class _Views:
    """The three ways to show a reach. The further two are made only when the pointer first goes there."""

    def __init__(self, grid: Grid, reach: Reach, size: Size, tokens: Sequence[Token]) -> None:
        """No Qt object is made until one is painted, so this is safe on a worker."""
        bodies = [_closed_by(grid, each, size) for each in tokens]
        self._grid = grid
        self._move = _without_holes(grid, covered(grid, reach.move, size), bodies)
        self._dash = _without_holes(grid, self._move | covered(grid, reach.dash, size), bodies)
        self._jump = covered(grid, reach.jump, size) - self._dash
        self._move_shape = CellShape(grid, self._move)
        self._of_move = spotlight(self._move_shape)

    def at(self, cell: Cell | None) -> Overlay:
        """What is shown while the pointer is there."""
        if cell in self._jump:
            return self._of_jump
        return self._of_dash if cell in self._dash and cell not in self._move else self._of_move

    @cached_property
    def _of_dash(self) -> Overlay:
        return spotlight(self._dash_shape, self._edges)

    @cached_property
    def _of_jump(self) -> Overlay:
        marks = together(shaded(self._grid, self._jump, JUMP), self._edges)
        return spotlight(CellShape(self._grid, self._dash | self._jump), marks)

    @cached_property
    def _dash_shape(self) -> CellShape:
        return CellShape(self._grid, self._dash)

    @property
    def _edges(self) -> Overlay:
        return together(partial(DASH.paint, shape=self._dash_shape), outlined(self._move_shape))


class ReachShading(QObject):
    finished = Signal()  # The search has ended, with a reach or with a refusal.

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._stage = stage
        self._worker = Background(self)
        self._worker.refused.connect(stage.session.announced)
        self._worker.idle.connect(self.finished)
        self._views: _Views | None = None
        self._shown: Overlay | None = None
        self._cell: Cell | None = None

    @property
    def busy(self) -> bool:
        return self._worker.busy

    def survey(self, situation: "Situation | None", options: Options) -> None:
        if situation is None:
            self.clear()
            return
        from rules.board.planner import Planner  # Here, so that the first window does not wait for it.

        planner, size = Planner(situation, options), self._stage.body_of(situation.mover).creature.size
        grid, tokens = situation.board.grid, self._stage.map.tokens
        self._worker.run(
            lambda: _Views(grid, planner.reach(), size, tokens),
            self._hear,
            interrupt=partial(planner.cancel, everything=True),
        )

    def clear(self) -> None:
        self._worker.cancel()
        self._views = None
        self.point_at(None)

    def point_at(self, cell: Cell | None) -> None:
        self._cell = cell
        wanted = self._views.at(cell) if self._views else None
        if wanted is not self._shown:
            self._shown = wanted
            self._stage.map.set_shading("reach", wanted)

    def _hear(self, views: _Views) -> None:
        self._views = views
        self.point_at(self._cell)


def _closed_by(grid: Grid, token: Token, size: Size) -> set[Cell]:
    """The cells that its body takes out of the reach of a mover of that size."""
    if not grid.is_gridless:
        return set(grid.body_cells(token.at, token.creature.size))
    centre, apart = (
        grid.body_centre(token.at, token.creature.size),
        (width_of(token.creature.size) + width_of(size)) / 2,
    )
    (x, y), span = grid.cell_at(centre), range(-math.ceil(apart), math.ceil(apart) + 1)
    return {
        (x + a, y + b) for a in span for b in span if math.dist(grid.centre((x + a, y + b)), centre) <= apart
    }


def _without_holes(grid: Grid, cells: set[Cell], bodies: list[set[Cell]]) -> set[Cell]:
    """With the bodies that stand inside it, each of which would otherwise be drawn in a box."""
    occupied = set().union(*bodies)
    for body in bodies:
        around = {each for cell in body for each in grid.neighbours(cell, diagonal=False)} - occupied
        if len(around & cells) * 2 > len(around):
            cells = cells | body
    return cells
