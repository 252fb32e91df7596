"""The house rules' verdict on a move that someone has already made."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal, NamedTuple

from rules.board.geometry.straight import straight
from rules.board.pricing.path import price
from rules.board.pricing.playing import moved
from rules.board.route import Route, Stride
from rules.board.situation import Situation
from rules.board.survey import Survey
from rules.creature import Speed
from rules.movement.budget import Budget
from rules.movement.cost import Motion
from rules.ruling import Ruling
from rules.scene import Point
from rules.token import Token

Displacement = Literal["teleport", "forced", "fall", "repositioning"]

# Whoever moved the token has let it through these, and knows the walls better than a straight line does.
_NOT_OURS = ("wall", "door", "too-narrow")
_ON_FOOT: tuple[Speed, ...] = ("walk", "swim", "climb")


class Travel(NamedTuple):
    """Straight from the place before."""

    at: Point
    elevation: float
    motion: Motion | None = None
    free: Displacement | None = None  # It is no movement of the creature's own.


Move = tuple[Travel, ...]


@dataclass(frozen=True, kw_only=True)
class Verdict(Ruling):
    token: Token  # Afterwards, with the move paid for.
    alerts: tuple[str, ...]  # What the GM should hear about.
    overspent: bool


def referee(situation: Situation, move: Move) -> Verdict:
    """Where a move can be read in several ways, the most lawful reading counts."""
    token, routes = situation.mover, []
    if any(expense.motion == "stand" for expense in token.turn.expenses):
        # Players forget to clear the condition, and standing up is paid for once.
        token = token.changed(creature=token.creature.with_condition("prone", active=False))
    for free, group in groupby(move, lambda travel: travel.free is not None):
        travels = list(group)
        if not free:
            routes.append(_best_reading(replace(situation, mover=token), travels))
            token = moved(token, routes[-1].steps, situation.rules)
        token = token.changed(at=travels[-1].at, elevation=travels[-1].elevation)
    budget = Budget(token.creature, situation.rules, token.turn, situation.board.scene.units)
    overspent = bool(budget.fault and any(route.steps for route in routes))
    alerts = [budget.fault] if budget.fault and overspent else []
    alerts += (alert for route in routes for alert in _alerts(situation, route))
    return Verdict(
        headline=budget.short_line,
        why=tuple(line for route in routes for line in route.why) or ("That costs no movement.",),
        checks=tuple(check for route in routes for check in route.checks),
        token=token,
        alerts=tuple(dict.fromkeys(alerts)),
        overspent=overspent,
    )


def _best_reading(situation: Situation, travels: Sequence[Travel]) -> Route:
    survey = Survey(situation)
    readings: list[tuple[int, bool, int, Route]] = []
    for strides in _readings(situation, travels):
        route = price(survey, strides)
        faults = sum(fault.kind not in _NOT_OURS for fault in route.faults)
        if not faults and route.within_turn:
            return route
        readings.append((faults, not route.within_turn, len(readings), route))
    return min(readings)[-1]


def _readings(situation: Situation, travels: Sequence[Travel]) -> Iterator[list[Stride]]:
    grid, mover = situation.board.grid, situation.mover
    strides: list[Stride] = []
    at, height = mover.at, mover.elevation
    for travel in travels:
        # Walking is Foundry's default, so it says nothing. A height that stays the same follows the ground.
        motion = None if travel.motion == "walk" else travel.motion
        stride = Stride(travel.at, None if travel.elevation == height else travel.elevation, motion)
        strides += straight(grid, at, stride, height, diagonal=situation.rules.diagonals != "none")
        at, height = travel.at, travel.elevation
    singles: list[tuple[Speed, ...]] = [(speed,) for speed in mover.creature.speeds]
    for path in (strides, *_with_jumps(situation, strides)):
        for speeds in (_ON_FOOT, (), *singles):
            yield [stride._replace(speeds=speeds) for stride in path]


def _with_jumps(situation: Situation, strides: Sequence[Stride]) -> Iterator[list[Stride]]:
    """Players drag a token over a gap, and say that it jumps."""
    board, size = situation.board, situation.mover.creature.size
    path, jumping = [], False
    for stride in strides:
        if any(terrain.kind == "chasm" for terrain in board.terrain_under(stride.at, size)):
            jumping = True
        else:
            path.append(stride._replace(motion="jump") if jumping else stride)
            jumping = False
    if len(path) < len(strides) and not jumping:
        yield path


def _alerts(situation: Situation, route: Route) -> Iterator[str]:
    names = {other.id: other.creature.label for other in situation.others}
    yield from (fault.text for fault in route.faults if fault.kind not in _NOT_OURS)
    yield from (str(check) for check in route.checks if not check.optional)
    yield from (f"It provokes an opportunity attack from {names[enemy]}." for enemy in route.provokes)
    yield from (f"It enters {hazard.name}. {hazard.note}".strip() for hazard in route.hazards)
