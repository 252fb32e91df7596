"""The tool for a creature's own move: point for a route, and click to take it."""

from dataclasses import replace

from desktop.actions import doors
from desktop.map.overlays import fault_marks, ghost
from desktop.map.routes import points_along, route_line, waypoint_marks
from desktop.map.view import Pointer
from desktop.movement.answer_card import Answer, Remark, Suggestion
from desktop.movement.at_rest import answer_at_rest
from desktop.movement.carrying_out import carry_out
from desktop.movement.reach import ReachShading
from desktop.movement.route_search import Aim, RouteSearch, Way
from desktop.movement.route_words import RouteWords
from desktop.movement.stage import Stage, Tool, situation_on_view
from desktop.roster.placing import place
from desktop.widgets.controls import STRETCH, row
from desktop.widgets.text import Label
from rules.board.geometry.grid import Grid
from rules.board.pricing.playing import playable
from rules.board.route import NoRoute, Route, Waypoint
from rules.token import Token

_SAME_SPOT = 0.2  # In cells, where there is no grid.


class MoveTool(Tool):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.search, self.shading = RouteSearch(self), ReachShading(stage)
        self.controls.setLayout(row(Label("Height", tone="muted"), stage.options.elevation, STRETCH))
        self._mover: Token | None = None
        self._via: tuple[Waypoint, ...] = ()
        self._way = 0  # Which of the routes is chosen. 0 is the one that was found.
        self._held = False  # The route stays as it is while the pointer moves.
        self._go_when_found = False
        self.search.answered.connect(self._hear)
        stage.checks.toggled.connect(self._make_room)
        stage.review.changed.connect(self._make_room)

    @property
    def found(self) -> Route | NoRoute | None:
        return self.search.found

    @property
    def route(self) -> Route | None:
        """The one that a click would take."""
        return self._ways[self._way].route if self._way < len(self._ways) else None

    @property
    def busy(self) -> bool:
        return self.search.busy or self.shading.busy

    def refresh(self) -> None:
        super().refresh()
        stage, aim = self.stage, self.search.aim
        before, self._mover = self._mover, self.session.selected_token
        stage.options.follow(self._mover and stage.body_of(self._mover), self.session.rules, stage.units)
        self.controls.setVisible(stage.options.has_heights)
        if not (before and self._mover) or (before.id, before.at) != (self._mover.id, self._mover.at):
            self._via, self._held, self._go_when_found, aim = (), False, False, None
            self.shading.clear()
        situation, options = situation_on_view(self.session), stage.options.options(self._via)
        self.search.plan_for(situation, options)
        if situation:
            self.shading.survey(situation, options)
        else:
            self.shading.clear()
        self._aim_at(aim and aim._replace(height=stage.options.chosen_height))

    def hover(self, pointer: Pointer | None) -> None:
        if not (self._held or self.stage.waiting):
            self.shading.point_at(pointer.cell if pointer else None)
            if (aim := self._aim_for(pointer)) != self.search.aim:
                self._aim_at(aim)

    def click(self, pointer: Pointer) -> None:
        if self.stage.waiting or self._click_on_thing(pointer) or not (aim := self._aim_for(pointer)):
            return
        if pointer.shift:
            self._via += (Waypoint(aim.at, aim.height),)
            self._held = False
            self.refresh()
            return
        is_same = self.search.aim is not None and _alike(aim, self.search.aim)
        holds = pointer.control or (self.stage.options.twice.isChecked() and not (self._held and is_same))
        self._held = True
        if not is_same:
            self._aim_at(aim)
        if holds:
            self._show()
        else:
            self.confirm()

    def cancel(self) -> None:
        """With nothing planned, it lets go of the token, so that an enemy can be picked."""
        if not (self._via or self._held):
            self.session.select("")
        self._via, self._held = (), False
        self.search.seek(None)
        self.refresh()

    def leave(self) -> None:
        self._mover = None
        self.search.seek(None)
        self.shading.clear()

    def confirm(self) -> None:
        if self.found is None:
            self._go_when_found = self.search.aim is not None
        elif (route := self.route) and playable(route):
            self._held = True
            carry_out(self.stage, route)
        else:
            self._show()

    def overrule(self) -> None:
        self._held = self.search.aim is not None
        if route := self.route:
            carry_out(self.stage, route, overruled=True)
        else:
            self.search.seek_anyway(lambda straight: carry_out(self.stage, straight, overruled=True))

    def swap(self) -> None:
        """To the next of the routes on offer."""
        if len(self._ways) > 1 and not self.stage.waiting:
            self._way = (self._way + 1) % len(self._ways)
            self._show()

    @property
    def _ways(self) -> list[Way]:
        return [Way("First route", self.found), *self.search.others] if isinstance(self.found, Route) else []

    def _click_on_thing(self, pointer: Pointer) -> bool:
        """Whether the click was for a door or a token, or put a creature down."""
        session, view = self.session, self.stage.map
        scene, token, door = session.scene, view.token_at(pointer.point), view.door_at(pointer.point)
        if pointer.shift or pointer.control:
            return False
        if scene and door:
            session.commit(
                doors.set_door(scene, door, "closed" if scene.walls[door].door == "open" else "open")
            )
        elif token and self._is_for_selecting(token):
            session.select(token.id)
        elif self._mover is None and (sheet := session.selected_creature):
            session.attempt(lambda: session.select(place(session, [sheet], pointer.point)[0].id))
        else:
            return False
        return True

    def _is_for_selecting(self, token: Token) -> bool:
        """The dead are ground to walk on."""
        mover = self._mover
        return mover is None or not (token.id in (mover.id, mover.rides) or token.creature.dead)

    def _aim_for(self, pointer: Pointer | None) -> Aim | None:
        stage, grid, mover = self.stage, self.stage.map.grid, self._mover
        if not (pointer and grid and mover and grid.contains(pointer.cell)):
            return None
        token = None if pointer.shift or pointer.control else stage.map.token_at(pointer.point)
        if token and self._is_for_selecting(token):
            return None
        return Aim(
            grid.at_for(pointer.point, stage.body_of(mover).creature.size), stage.options.chosen_height
        )

    def _aim_at(self, aim: Aim | None) -> None:
        self._way = 0
        self.search.seek(aim)
        self.stage.stop_waiting()
        if not self.search.busy:
            self._show()

    def _hear(self) -> None:
        self._show()
        if self._go_when_found:
            self._go_when_found = False
            self.confirm()

    def _make_room(self) -> None:
        if self._mover and self.found:
            self._show()

    def _show(self) -> None:
        stage, mover, grid, aim = self.stage, self._mover, self.stage.map.grid, self.search.aim
        if not (mover and grid and self.session.scene):
            stage.draw()
            stage.tell(self._advice())
            return
        body = stage.body_of(mover)
        waypoints = waypoint_marks(grid, body, self._via)
        if isinstance(self.found, NoRoute) and aim:
            blame = fault_marks(self.session.scene, self.found.cause, self.session.tokens)
            stage.draw(waypoints, ghost(grid, body, aim.at), blame)
            anyway = Suggestion(
                "Move anyway", self.overrule, "Shift+M", tip="The log says which rules it broke"
            )
            stage.tell(Answer("No route", "bad", [Remark(self.found.cause.text)], suggestions=[anyway]), body)
        elif (route := self.route) and route.steps:
            words = self._words(route, grid)
            others = [
                route_line(grid, way.route, stage.units, faint=True)
                for way in self._ways
                if way.route is not route
            ]
            stage.draw(
                waypoints, *others, route_line(grid, route, stage.units), keep_clear=points_along(grid, route)
            )
            stage.tell(self._answer(words, grid), body, words.budget)
        else:
            stage.draw(waypoints)
            answer = answer_at_rest(stage, mover, body)
            stage.tell(replace(answer, suggestions=()) if stage.waiting else answer, body)

    def _words(self, route: Route, grid: Grid) -> RouteWords:
        return RouteWords(route, grid, self.session.rules, self.stage.units, self.stage.names)

    def _answer(self, words: RouteWords, grid: Grid) -> Answer:
        route, suggestions = words.route, []
        if len(ways := self._ways) > 1:
            way = ways[(self._way + 1) % len(ways)]
            suggestions.append(
                Suggestion(f"{way.name}: {self._words(way.route, grid).summary}", self.swap, "O")
            )
        if self._held and playable(route):
            suggestions.append(
                Suggestion("Go" if route.within_turn else "Go part way", self.confirm, "M", "run-fast")
            )
        if not route.within_turn:
            suggestions.append(Suggestion("Move anyway", self.overrule, "Shift+M"))
        answer = Answer(words.headline, "text" if route.within_turn else "bad", words.remarks, route.why)
        return (
            answer if self.stage.waiting else replace(answer, suggestions=suggestions, hint=self._hint(route))
        )

    def _hint(self, route: Route) -> str:
        if self._held:
            return "Escape lets go of this route."
        if self.stage.options.twice.isChecked():
            return "Click to hold this route, and again to move. Shift-click adds a waypoint."
        verb = "move" if route.within_turn else "go part of the way"
        return f"Click to {verb}. Shift-click adds a waypoint, and Ctrl-click holds the route."

    def _advice(self) -> Answer:
        if creature := self.session.selected_creature:
            return Answer(f"Click the map to put {creature.label} there", "muted")
        hint = "Or drag a creature from the roster onto the map."
        return Answer("Click a token to move it", "muted", hint=hint)


def _alike(one: Aim, other: Aim) -> bool:
    near = max(abs(a - b) for a, b in zip(one.at, other.at, strict=True)) < _SAME_SPOT
    return near and one._replace(at=other.at) == other
