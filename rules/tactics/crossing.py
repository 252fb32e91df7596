"""How one creature gets from one point to another, turn by turn."""

from dataclasses import dataclass, replace
from itertools import islice

from rules.board.board import Board
from rules.board.planner import Planner
from rules.board.pricing.path import price
from rules.board.pricing.playing import moved, playable
from rules.board.route import NoRoute, Options, Route, Step
from rules.board.situation import Situation
from rules.creature import Creature
from rules.jumping import RUN_UP_FEET, needs_run_up
from rules.movement.turn import Turn
from rules.ruleset import Ruleset
from rules.ruling import Ruling
from rules.scene import Point
from rules.token import Token
from rules.units import length, percent

_MOST_STEPS_A_TURN = 150


@dataclass(frozen=True, kw_only=True)
class Crossing(Ruling):
    creature: Creature
    route: Route | NoRoute
    turns: tuple[Route, ...] = ()  # The route, cut where each turn's movement runs out.
    stranded: bool = False


def cross(board: Board, rules: Ruleset, creature: Creature, start: Point, end: Point) -> Crossing:
    """Between two points of the map, with a fresh turn and nobody else on it."""
    grid, size, units = board.grid, creature.size, board.scene.units
    at = grid.at_for(start, size)
    token = Token(id=creature.id, creature=creature, at=at, elevation=board.ground_under(at, size))
    situation = Situation(board, rules, token)
    route = Planner(situation, Options(jumps=True)).route(grid.at_for(end, size))
    if isinstance(route, NoRoute):
        return Crossing(headline="Stranded", why=route.why, creature=creature, route=route, stranded=True)
    turns = cut_into_turns(situation, route)
    if turns is None:
        why = "The way over has a stretch that no single turn can pay for, even with a Dash."
        return Crossing(
            headline="Stranded", why=(why, *route.why), creature=creature, route=route, stranded=True
        )
    odds = f", {percent(route.chance)} to pass every check" if route.chance < 1 else ""
    count = max(1, len(turns))
    return Crossing(
        headline=f"{length(route.cost, units)} in {count} {'turn' if count == 1 else 'turns'}{odds}",
        why=(
            *(f"Turn {number}: {turn.headline}." for number, turn in enumerate(turns, 1)),
            *map(str, route.checks),
        ),
        checks=route.checks,
        creature=creature,
        route=route,
        turns=turns,
    )


def cut_into_turns(situation: Situation, route: Route) -> tuple[Route, ...] | None:
    """It Dashes only where a turn would otherwise get nowhere. None if even that is not enough."""
    ahead = [step for step in route.steps if step.motion != "stand"]
    turns = []
    while ahead:
        view = situation.view()
        counts = ((dashes, _steps_this_turn(situation, ahead, dashes)) for dashes in (0, 1))
        dashes, count = next(((dashes, count) for dashes, count in counts if count), (0, 0))
        if not count:
            return None
        turn = price(view, [step.stride for step in ahead[:count]], dashes=dashes, contests=True)
        turns.append(turn)
        token = moved(situation.mover, turn.steps, situation.rules).changed(turn=Turn())
        situation, ahead = replace(situation, mover=token), ahead[count:]
    return tuple(turns)


def _steps_this_turn(situation: Situation, ahead: list[Step], dashes: int) -> int:
    strides = [step.stride for step in islice(ahead, _MOST_STEPS_A_TURN)]
    paid = playable(price(situation.view(), strides, dashes=dashes, contests=True))
    count = min(len(ahead), sum(step.motion != "stand" for step in paid))
    # A run-up does not carry over to the next turn, so it waits for its jump.
    jump = next((number for number in range(count, len(ahead)) if ahead[number].motion != "walk"), None)
    if jump is None or not (style := ahead[jump].style) or not needs_run_up(situation.mover.creature, style):
        return count
    start, feet = jump, 0.0
    while start and feet < RUN_UP_FEET and ahead[start - 1].motion == "walk":
        start, feet = start - 1, feet + ahead[start - 1].expense.feet
    if start >= count:
        return count
    waiting = moved(situation.mover, ahead[:count], situation.rules).changed(turn=Turn())
    rest = price(replace(situation, mover=waiting).view(), [each.stride for each in ahead[count : jump + 1]])
    return start if rest.faults else count
