"""The Jumping tab's map: the legal landings are shaded, and pointing at a cell measures the gap."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject, Signal

from desktop.map.boards import Boards
from desktop.map.overlays import JUMP, covered, fault_marks, shaded, together
from desktop.map.routes import route_line
from desktop.map.view import MapView, Pointer
from desktop.movement.stage import situation_on_view
from desktop.session import Session
from desktop.widgets.background import Background
from rules.board.route import Route
from rules.board.situation import Situation
from rules.leap import Leap
from rules.ruleset import JumpStyle
from rules.scene import Cell, Point
from rules.tactics.landings import Jumper


@dataclass(frozen=True)
class Measured:
    leap: Leap
    route: Route


class MapJump(QObject):
    measured = Signal()
    stale = Signal()  # The board is ready, so `survey` should be called again.

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self.map = MapView(session, "Map for jumps")
        self.jump: Measured | None = None
        self.landings: frozenset[Cell] = frozenset()
        self._asked: tuple[Situation, JumpStyle | None, bool] | None = None
        self._target: Point | None = None
        self._held = False
        self._shading, self._measuring = Background(self), Background(self)
        self.map.hovered.connect(self._hover)
        self.map.clicked.connect(self._click)
        self.map.cancelled.connect(self._release)
        Boards.of(session).ready.connect(self.stale)

    def survey(self, style: JumpStyle | None, *, running: bool) -> None:
        situation = situation_on_view(self._session)
        before = self._asked[0].mover if self._asked else None
        if not (situation and before and (before.id, before.at) == (situation.mover.id, situation.mover.at)):
            self._target, self._held = None, False
        self._asked = (situation, style, running) if situation else None
        self._shading.cancel()
        self.map.set_shading("landings", None)
        if situation:
            self._shading.run(lambda: Jumper(situation, style, running=running).landings(), self._shade)
        self._aim(self._target)

    def _hover(self, pointer: Pointer | None) -> None:
        if not self._held and pointer and (target := self._place_for(pointer)) != self._target:
            self._aim(target)

    def _click(self, pointer: Pointer) -> None:
        if token := self.map.token_at(pointer.point):
            self._session.select(token.id)
        else:
            self._held = True
            self._aim(self._place_for(pointer))

    def _release(self) -> None:
        self._held = False
        self._aim(None)

    def _place_for(self, pointer: Pointer) -> Point | None:
        if not self._asked:
            return None
        grid, mover = self._asked[0].board.grid, self._asked[0].mover
        at = grid.at_for(pointer.point, mover.creature.size)
        moves = max(abs(at[0] - mover.at[0]), abs(at[1] - mover.at[1])) >= 0.5
        return at if moves and grid.holds(at, mover.creature.size) else None

    def _aim(self, target: Point | None) -> None:
        self._target = target
        if self._asked and target:
            self._measuring.run(partial(_measure, *self._asked, target), self._show)
        else:
            self._measuring.cancel()
            self._show(None)

    def _show(self, jump: Measured | None) -> None:
        self.jump, session, marks = jump, self._session, []
        if jump and self.map.grid and session.scene:
            marks = [fault_marks(session.scene, fault, session.tokens) for fault in jump.route.faults]
            marks.append(route_line(self.map.grid, jump.route, session.units))
        self.map.set_overlay("jump", together(*marks))
        self.measured.emit()

    def _shade(self, landings: frozenset[Cell]) -> None:
        self.landings = landings
        if self._asked and (grid := self.map.grid):
            cells = covered(grid, landings, self._asked[0].mover.creature.size)
            self.map.set_shading("landings", shaded(grid, cells, JUMP))


def _measure(situation: Situation, style: JumpStyle | None, running: bool, at: Point) -> Measured:
    jumper = Jumper(situation, style, running=running)
    return Measured(jumper.leap(at), jumper.route(at))
