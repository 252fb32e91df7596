"""The selected token's reach on the map. The Dash's and the jumps' show only when the pointer goes there."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from desktop.map.layer import Overlay
from desktop.map.overlays import DASH, JUMP, covered, outlined, shaded, spotlight, together
from desktop.movement.stage import Stage
from desktop.widgets.background import Background
from rules.board.geometry.grid import Grid
from rules.board.route import Options, Reach
from rules.scene import Cell

if TYPE_CHECKING:
    from rules.board.situation import Situation


class ReachShading(QObject):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._stage = stage
        self._worker = Background(self)
        self._worker.refused.connect(stage.session.announced)
        self.reach: Reach | None = None
        self._views: list[tuple[set[Cell], Overlay]] = []  # The nearest reach first.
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

        planner = Planner(situation, options)
        self._worker.run(
            planner.reach, partial(self._hear, situation), interrupt=partial(planner.cancel, everything=True)
        )

    def clear(self) -> None:
        self._worker.cancel()
        self.reach, self._views = None, []
        self.point_at(None)

    def point_at(self, cell: Cell | None) -> None:
        self._cell = cell
        holding = (overlay for cells, overlay in self._views if cell in cells)
        wanted = next(holding, self._views[0][1] if self._views else None)
        if wanted is not self._shown:
            self._shown = wanted
            self._stage.map.set_shading("reach", wanted)

    def _hear(self, situation: "Situation", reach: Reach) -> None:
        stage, grid = self._stage, situation.board.grid
        size = stage.body_of(situation.mover).creature.size
        bodies = [set(grid.body_cells(each.at, each.creature.size)) for each in stage.map.tokens]
        move = _without_holes(grid, covered(grid, reach.move, size), bodies)
        self.reach, self._views = reach, [(move, spotlight(grid, move))]
        dash = _without_holes(grid, move | covered(grid, reach.dash, size), bodies)
        jump = covered(grid, reach.jump, size) - dash
        edges = shaded(grid, dash, DASH), outlined(grid, move)
        self._views += [
            (dash, spotlight(grid, dash, together(*edges))),
            (jump, spotlight(grid, dash | jump, together(shaded(grid, jump, JUMP), *edges))),
        ]
        self.point_at(self._cell)


def _without_holes(grid: Grid, cells: set[Cell], bodies: list[set[Cell]]) -> set[Cell]:
    """With the bodies that stand inside it, each of which would otherwise be drawn in a box."""
    occupied = set().union(*bodies)
    for body in bodies:
        around = {each for cell in body for each in grid.neighbours(cell, diagonal=False)} - occupied
        if len(around & cells) * 2 > len(around):
            cells = cells | body
    return cells
