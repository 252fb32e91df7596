"""The questions that need a board."""

from typing import Annotated, Literal

from pydantic import Field

from desktop.ask.boards import DrawnBoard
from desktop.ask.off_board import Legs
from desktop.ask.questions import Answer, Participant, Question, explained, plain
from rules.board.board import Board
from rules.board.forced.force import Force, rule_on_force
from rules.board.planner import Planner
from rules.board.route import NoRoute, Options, Route, Waypoint
from rules.board.situation import Situation
from rules.creature import Feet
from rules.errors import RuleError
from rules.movement.legs import rule_on_legs
from rules.scene import Point
from rules.token import Token

_MOST_WAYPOINTS = 100


class _BoardQuestion(Question):
    board: DrawnBoard

    def situation(self) -> Situation:
        scene = self.board.scene()
        board = Board.of(scene, self.board.level_of(scene))
        mover, *others = (_placed(board, each, f"creatures.{n}.at") for n, each in enumerate(self.creatures))
        return Situation(board, self.rules, mover, others)


class _MoveQuestion(_BoardQuestion):
    dash: bool = False
    jumps: bool = False
    contests: bool = False
    crawl: bool = False
    spent: Legs = ()  # Earlier this turn.

    def planner(self, via: tuple[Point, ...] = ()) -> tuple[Situation, Planner]:
        given = self.situation()
        turn = rule_on_legs(self.subject, self.spent, self.rules).budget.turn
        situation = Situation(given.board, self.rules, given.mover.changed(turn=turn), given.others)
        stops = tuple(Waypoint(_on(given.board, at, self.subject, f"via.{n}")) for n, at in enumerate(via))
        options = Options(
            dash=self.dash, jumps=self.jumps, contests=self.contests, crawl=self.crawl, via=stops
        )
        return situation, Planner(situation, options)


class ReachQuestion(_MoveQuestion):
    ask: Literal["reach"]

    def answer(self) -> Answer:
        reach = self.planner()[1].reach()
        return explained(reach, cells=[_listed(cell) for cell in sorted(reach.cells)])


class RouteQuestion(_MoveQuestion):
    ask: Literal["route"]
    to: Point
    to_elevation: float | None = None
    via: Annotated[tuple[Point, ...], Field(max_length=_MOST_WAYPOINTS)] = ()

    def answer(self) -> Answer:
        situation, planner = self.planner(self.via)
        route = planner.route(_on(situation.board, self.to, self.subject, "to"), self.to_elevation)
        if isinstance(route, NoRoute):
            nothing: Answer = {"cost": None, "within_turn": False, "path": [], "jumps": 0, "squeezed": False}
            return explained(route, found=False, **nothing, provokes=[])
        safer = planner.safer(route)
        return _described(route) | {"safer": _described(safer) if safer else None}


class PushQuestion(_BoardQuestion):
    ask: Literal["push"]
    direction: Point
    feet: Feet

    def answer(self) -> Answer:
        if self.direction == (0, 0):
            raise RuleError("direction: [0, 0] points nowhere")
        situation = self.situation()
        force = Force(kind="push", feet=self.feet, direction=self.direction)
        ruling = rule_on_force(situation.board, self.rules, force, [situation.mover], situation.others)
        (shove,) = ruling.shoves
        return explained(
            ruling,
            ends_at=_listed(shove.after.at),
            hit=shove.hit,
            collision_dice=shove.collision_dice,
            falls=shove.falls,
            fall_dice=shove.fall_dice,
            cost=0,
            provokes=[],
        )


def _placed(board: Board, creature: Participant, field: str) -> Token:
    if creature.at is None:
        raise RuleError(f"{field}: a creature on a board needs a cell")
    at = _on(board, creature.at, creature, field)
    elevation = board.ground_under(at, creature.size) if creature.elevation is None else creature.elevation
    return Token(id=creature.id, creature=creature, at=at, elevation=elevation, level=board.level)


def _on(board: Board, at: Point, creature: Participant, field: str) -> Point:
    grid = board.grid
    if not grid.is_gridless and at != (round(at[0]), round(at[1])):
        raise RuleError(f"{field}: {_listed(at)} is not a whole cell")
    if not grid.holds(at, creature.size):
        where = f"a {creature.size} creature at {_listed(at)}"
        raise RuleError(f"{field}: {where} is off the board of {grid.columns} × {grid.rows} cells")
    return at


def _described(route: Route) -> Answer:
    return explained(
        route,
        found=True,
        cost=plain(route.cost),
        within_turn=route.within_turn,
        path=[_listed(at) for at in route.path],
        jumps=route.jumps,
        squeezed=route.squeezed,
        provokes=list(dict.fromkeys(route.provokes)),
        actions=list(route.deeds),
        chance=plain(route.chance),
    )


def _listed(point: Point) -> list[int | float]:
    return [plain(round(each, 4)) for each in point]
