"""Who can cross: two points on the map, and each creature's best way between them."""

from functools import partial

from desktop.map.boards import Boards
from desktop.map.overlays import fault_marks, together
from desktop.map.routes import pin, route_line
from desktop.map.view import MapView, Pointer
from desktop.prep.crossing.groups import GROUP_NAMES, NOBODY, Group, members
from desktop.prep.tool import PrepTool
from desktop.session import Session
from desktop.widgets.answer import Answer
from desktop.widgets.background import Background
from desktop.widgets.controls import Choice
from desktop.widgets.table import Row, VerdictTable
from desktop.widgets.text import ShortLabel
from rules.board.board import Board
from rules.board.route import NoRoute
from rules.creature import Creature
from rules.scene import Point
from rules.tactics.crossing import Crossing, cross
from rules.units import length, percent


class CrossingTool(PrepTool):
    title, icon, key = "Who can cross?", "map-marker-path", "C"
    anchors = ("bottom-right",)

    def __init__(self, session: Session, view: MapView) -> None:
        super().__init__(session, view)
        self._group = Choice[Group]("Who crosses", GROUP_NAMES)
        self._summary = ShortLabel(bold=True)
        self._summary.setAccessibleName("Who gets across")
        self.table, self._answer = VerdictTable("Each one's crossing"), Answer()
        self.table.setFixedSize(380, 130)
        self.lay_out(self._group, self._summary, self.table, self._answer)
        self.say("")
        self._worker = Background(self)
        self._points: list[Point] = []
        self.crossings: dict[str, Crossing] = {}
        self._chosen = ""
        self._group.activated.connect(self.refresh)
        self.table.chosen.connect(self._choose)

    @property
    def busy(self) -> bool:
        return self._worker.busy

    def click(self, pointer: Pointer) -> None:
        if (grid := self.map.grid) and grid.contains(pointer.cell):
            self._points = [*self._points[: len(self._points) % 2], grid.centre(pointer.cell)]
            self.refresh()

    def cancel(self) -> None:
        self._points = []
        self._worker.cancel()

    def refresh(self) -> None:
        self._worker.cancel()
        self.crossings = {}
        board = Boards.of(self.session).board
        waiting = members(self.session, self._group.value)
        if board and len(self._points) == 2:
            self._next(board, waiting)
        self._show()
        if not waiting:
            self._summary.setText(NOBODY[self._group.value])

    def _next(self, board: Board, waiting: list[Creature]) -> None:
        """One at a time, so that the first rows show while a long bestiary is still being searched."""
        if waiting:
            job = partial(
                cross, board, self.session.rules, waiting[0].at_rest(), self._points[0], self._points[1]
            )
            self._worker.run(job, partial(self._hear, board, waiting[1:]))

    def _hear(self, board: Board, waiting: list[Creature], crossing: Crossing) -> None:
        self.crossings[crossing.creature.id] = crossing
        self._next(board, waiting)
        if len(self.crossings) < 10 or len(waiting) % 10 == 0:
            self._show()

    def _choose(self, creature_id: str) -> None:
        self._chosen = creature_id
        self._show()

    def _show(self) -> None:
        session, found = self.session, list(self.crossings.values())
        chosen = self.crossings.get(self._chosen) or next(iter(found), None)
        rows = [self._row(each) for each in found]
        self.table.fill(("Who", "Best way", "Turns", "Odds"), rows, chosen.creature.id if chosen else "")
        stranded = [each.creature.label for each in found if each.stranded]
        summary = f"Stranded: {', '.join(stranded)}." if stranded else "Everyone gets across."
        asking = ("Click where they start.", "Click where they must get to.", "Searching…")[len(self._points)]
        self._summary.setText(summary if found and not self.busy else asking)
        self._answer.tell(chosen.headline if chosen else "", chosen.why if chosen else ())
        marks = [pin(point, letter) for point, letter in zip(self._points, "AB", strict=False)]
        if chosen and session.scene and (grid := self.map.grid):
            if isinstance(chosen.route, NoRoute):
                marks.append(fault_marks(session.scene, chosen.route.cause))
            marks[:0] = [route_line(grid, turn, session.units) for turn in chosen.turns]
        self.map.set_overlay("tool", together(*marks))

    def _row(self, crossing: Crossing) -> Row:
        creature, route = crossing.creature, crossing.route
        if crossing.stranded or isinstance(route, NoRoute):
            return Row(creature.id, (creature.label, crossing.why[0], "", ""), "bad")
        ways = dict.fromkeys(step.motion for step in route.steps if step.motion not in ("walk", "stand"))
        way = f"{', '.join(ways or ['walk']).capitalize()}: {length(route.cost, self.session.units)}"
        return Row(
            creature.id, (creature.label, way, str(len(crossing.turns)), percent(route.chance)), "good"
        )
