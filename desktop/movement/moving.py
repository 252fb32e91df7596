"""The tool for a creature's own move: hover for a route, click to hold it, confirm."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer

from desktop.actions import moves
from desktop.map.canvas import Overlay
from desktop.map.overlays import DANGER, covered, fault_marks, ghost, shaded, spotlight, together
from desktop.map.routes import route_line, waypoint_marks
from desktop.map.view import Pointer
from desktop.movement.alternatives import Alternatives
from desktop.movement.move_options import MoveOptions
from desktop.movement.stage import Stage, Tool
from desktop.widgets.background import Background
from desktop.widgets.controls import STRETCH, button, column
from rules.board.pricing.playing import budget_after, next_check, playable
from rules.board.route import NoRoute, Options, Reach, Route, Waypoint
from rules.scene import Cell, Point

if TYPE_CHECKING:
    from rules.board.planner import Planner
    from rules.board.situation import Situation

_ADVICE = (
    "Point at the map for a route. Click to hold it, and click again to move.",
    "Shift-click adds a waypoint. Click a door to open it. Right-click for more.",
)
_RESTING_MS = 60  # The safest route is sought once the pointer rests, so that it never holds up the cheapest.
_SAME_SPOT = 0.2  # In cells, where there is no grid.


class MoveTool(Tool):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.options, self.alternatives = MoveOptions(), Alternatives()
        self.controls.setLayout(column(self.options))
        self._confirm = button("Move", self.confirm, primary=True, tip="Or click the same cell again")
        self._anyway = button("Move anyway", self.overrule, tip="Overrule the rules. The log says so.")
        self.buttons.setLayout(column(self._confirm, self._anyway, STRETCH))
        self._routing, self._shading = Background(self), Background(self)
        self._planner: Planner | None = None
        self._via: tuple[Waypoint, ...] = ()
        self._target: Point | None = None
        self._held = self._confirm_when_found = False
        self.found: Route | NoRoute | None = None
        self._safer: Route | None = None
        self._takes_safer = False
        self._resting = QTimer(self, singleShot=True, interval=_RESTING_MS)
        self._resting.timeout.connect(self._seek_safer)
        self._shading.refused.connect(self.session.announced)
        self.options.edited.connect(self.refresh)
        self.alternatives.picked.connect(self._pick)
        stage.checks.toggled.connect(self._make_way)

    @property
    def route(self) -> Route | None:
        """The one that Move would take."""
        if self._takes_safer:
            return self._safer
        return self.found if isinstance(self.found, Route) else None

    @property
    def busy(self) -> bool:
        return self._routing.busy or self._shading.busy or self._resting.isActive()

    def refresh(self) -> None:
        session, before = self.session, self._planner
        token = session.selected_token
        self.options.follow(token, session.rules, session.units)
        if before and (
            token is None or (before.situation.mover.id, before.situation.mover.at) != (token.id, token.at)
        ):
            self._via, self._target, self._held = (), None, False
        self._planner, self._confirm_when_found = None, False
        self._shading.cancel()
        if situation := self.stage.situation():
            from rules.board.planner import Planner  # Here, so that the first window does not wait for it.

            options = self.options.options(self._via)
            self._planner = Planner(situation, options)
            self._survey(situation, replace(options, jumps=False))
        else:
            self.stage.clear_map()
        self._aim(self._target)

    def hover(self, pointer: Pointer | None) -> None:
        if not self._held and (target := self._place_for(pointer)) != self._target:
            self._aim(target)

    def click(self, pointer: Pointer) -> None:
        if (target := self._place_for(pointer)) is None:
            return
        if pointer.shift:
            self._via += (Waypoint(target, self.options.chosen_height),)
            self._target, self._held = target, False
            self.refresh()
        elif (
            self._held
            and self._target
            and max(abs(a - b) for a, b in zip(target, self._target, strict=True)) < _SAME_SPOT
        ):
            self.confirm()
        else:
            self._held = True
            self._aim(target)

    def cancel(self) -> None:
        self._via, self._target, self._held = (), None, False
        self.refresh()

    def leave(self) -> None:
        self._routing.cancel()
        self._shading.cancel()
        self._via, self._target, self._held, self._planner = (), None, False, None
        self.alternatives.hide()

    def confirm(self) -> None:
        if self.found is None:
            self._confirm_when_found = self._routing.busy
        elif (route := self.route) and playable(route):
            self._carry_out(route, overruled=False)

    def overrule(self) -> None:
        if route := self.route:
            self._carry_out(route, overruled=True)
        elif (planner := self._planner) and self._target:
            job = partial(planner.anyway, self._target, self.options.chosen_height)
            self._routing.run(job, partial(self._carry_out, overruled=True))

    def swap(self) -> None:
        if self._safer:
            self._pick(int(not self._takes_safer))

    def _carry_out(self, route: Route, *, overruled: bool) -> None:
        self._held = True
        self.stage.checks.run(
            partial(next_check, route, overruled=overruled),
            lambda outcomes: self.session.commit(
                moves.move(self.session, route, outcomes, overruled=overruled)
            ),
        )

    def _place_for(self, pointer: Pointer | None) -> Point | None:
        grid, token = self.stage.map.grid, self.session.selected_token
        if not (pointer and grid and token and grid.contains(pointer.cell)):
            return None
        return grid.at_for(pointer.point, token.creature.size)

    def _aim(self, target: Point | None) -> None:
        self._target, self.found, self._safer, self._takes_safer = target, None, None, False
        self._resting.stop()
        self.stage.checks.cancel()
        if self._planner and target:
            self._routing.run(partial(self._planner.route, target, self.options.chosen_height), self._hear)
        else:
            self._routing.cancel()
            self._show()

    def _hear(self, found: Route | NoRoute) -> None:
        self.found = found
        self._show()
        if self._confirm_when_found:
            self._confirm_when_found = False
            self.confirm()
        elif isinstance(found, Route) and found.is_risky:
            self._resting.start()

    def _seek_safer(self) -> None:
        if self._planner and isinstance(self.found, Route) and not self._routing.busy:
            self._routing.run(partial(self._planner.safer, self.found), self._hear_of_safer)

    def _hear_of_safer(self, safer: Route | None) -> None:
        self._safer = safer
        self._show()

    def _make_way(self) -> None:
        if self._planner and self.found:
            self._show()
        else:
            self.alternatives.hide()

    def _pick(self, number: int) -> None:
        self._takes_safer = bool(number)
        self.stage.checks.cancel()
        self._show()

    def _show(self) -> None:
        stage, session, route = self.stage, self.session, self.route
        token = session.selected_token
        steps = playable(route) if route else ()
        self._confirm.setEnabled(bool(steps) and not stage.checks.waiting)
        self._confirm.setText("Move part way" if route and steps and not route.within_turn else "Move")
        self._anyway.setEnabled(self.found is not None and not (route and route.within_turn))
        planned = budget_after(route, session.rules, session.units) if route else None
        stage.bar.show_turn(stage.budget(token) if token else None, planned)
        stage.map.set_overlay("plan", self._drawing())
        if self._safer and isinstance(self.found, Route) and not stage.checks.waiting:
            names = {each.id: each.creature.label for each in session.tokens}
            self.alternatives.offer((self.found, self._safer), self._takes_safer, names, session.units)
        else:
            self.alternatives.hide()
        if route and route.steps:
            notes = [f"{hazard.name}: {hazard.note}" for hazard in route.hazards if hazard.note]
            stage.answer.tell(route.headline, [*route.why, *notes], "text" if route.within_turn else "bad")
        elif isinstance(self.found, NoRoute):
            stage.answer.tell(f"No route. {self.found.cause.text}", tone="bad")
        else:
            self._advise()

    def _advise(self) -> None:
        session, answer = self.session, self.stage.answer
        if self.stage.boards.refusal:
            answer.tell("This scene cannot be searched", [self.stage.boards.refusal], "bad")
        elif token := session.selected_token:
            answer.tell(f"{token.creature.label}: {self.stage.budget(token).left_text}", _ADVICE)
        elif creature := session.selected_creature:
            answer.tell(f"Click the map to put {creature.label} there", tone="muted")
        else:
            advice = ["Or drag a creature from the roster onto the map."]
            answer.tell("Click a token to plan its move", advice, "muted")

    def _drawing(self) -> Overlay | None:
        grid, session, route = self.stage.map.grid, self.session, self.route
        if not (grid and session.scene and (token := session.selected_token)):
            return None
        marks = [waypoint_marks(grid, token, self._via)]
        if isinstance(self.found, NoRoute) and self._target:
            marks += [
                ghost(grid, token, self._target),
                fault_marks(session.scene, self.found.cause, session.tokens),
            ]
        elif route:
            other = self.found if self._takes_safer else self._safer
            if isinstance(other, Route):
                marks.append(route_line(grid, other, session.units, faint=True))
            marks.append(route_line(grid, route, session.units))
        return together(*marks)

    def _survey(self, situation: "Situation", options: Options) -> None:
        job = partial(_reach_and_threats, situation, options, threats=self.options.threats.isChecked())
        self._shading.run(job, partial(self._shade, situation, options))

    def _shade(self, situation: "Situation", options: Options, found: tuple[Reach, frozenset[Cell]]) -> None:
        """What it can only jump to takes far longer to find, so that is shaded second."""
        grid, (reach, threatened) = situation.board.grid, found
        self.stage.map.set_shading(
            "reach", spotlight(grid, covered(grid, reach.move, situation.mover.creature.size))
        )
        self.stage.map.set_shading("threats", shaded(grid, threatened, DANGER) if threatened else None)
        if self.options.jumps.isChecked() and not options.jumps:
            self._survey(situation, replace(options, jumps=True))


def _reach_and_threats(
    situation: "Situation", options: Options, *, threats: bool
) -> tuple[Reach, frozenset[Cell]]:
    from rules.board.planner import Planner

    return Planner(situation, options).reach(), situation.threatened() if threats else frozenset()
