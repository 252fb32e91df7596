"""Pushes, pulls, slides and drifts on a map: where each creature stops, what it hits, how far it falls."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from rules.board.board import Board
from rules.board.forced.sliding import Hit, Slide, current_under, slide
from rules.board.route import Waypoint
from rules.board.situation import Situation
from rules.movement.collisions import FORCED_IS_FREE, collision
from rules.movement.falling import fall_dice, fall_reason, stays_aloft
from rules.ruleset import Ruleset
from rules.ruling import Ruling
from rules.scene import Hazard, Point
from rules.token import Token
from rules.units import Units, exact, length

ForceKind = Literal["push", "pull", "slide", "drift"]

_VERBS: dict[ForceKind, str] = {
    "push": "is pushed",
    "pull": "is pulled",
    "slide": "slides",
    "drift": "drifts",
}


@dataclass(frozen=True, kw_only=True)
class Force:
    kind: ForceKind
    feet: float = 0
    source: Point | None = None  # Of a push or a pull, in cells.
    direction: Point | None = None  # In place of a source. A drift with none follows the painted current.
    drift_hurts: bool = False  # The GM says that this drift deals collision damage.
    triggers_areas: bool = False  # The GM says that a spell's area acts even on forced movement.
    chasm_depth: float | None = None  # For a chasm whose own is not given.


@dataclass(frozen=True, kw_only=True)
class Shove(Ruling):
    """What a force does to one creature."""

    before: Token
    after: Token  # At the foot of any fall, and prone if that hurt. Its damage is still to be rolled.
    path: tuple[Waypoint, ...]  # Without the start, and without the fall.
    hit: Hit | None
    collision_dice: int
    falls: bool
    fall: float | None  # In feet. None is a chasm whose depth is not given.
    hazards: tuple[Hazard, ...]

    @property
    def fall_dice(self) -> int:
        return fall_dice(self.fall or 0)


@dataclass(frozen=True, kw_only=True)
class ForcedMove(Ruling):
    shoves: tuple[Shove, ...]  # In the order that they happen.


def rule_on_force(
    board: Board, rules: Ruleset, force: Force, targets: Sequence[Token], tokens: Sequence[Token]
) -> ForcedMove:
    """The foremost target goes first, so that a row of creatures moves as one."""
    placed = {token.id: token for token in tokens}
    shoves = []
    for target in sorted(targets, key=lambda target: -_lead(board, force, target)):
        shoves.append(_shove(Situation(board, rules, target, tuple(placed.values())), force))
        placed[target.id] = shoves[-1].after
    areas = (
        "The GM rules that it sets off spell areas."
        if force.triggers_areas
        else "It sets off no spell’s area."
    )
    if len(shoves) == 1:
        headline, why = shoves[0].headline, list(shoves[0].why)
    else:
        headline = _tally(shoves)
        why = [line for shove in shoves for line in (f"{shove.headline}.", *shove.why)]
    return ForcedMove(headline=headline, why=(*why, FORCED_IS_FREE, areas), shoves=tuple(shoves))


def rule_on_drop(board: Board, token: Token) -> ForcedMove | None:
    """A fall from where it is, as when a flyer is knocked prone. None if it is on the ground already."""
    after, fall = _fallen(board, token, None)
    if fall == 0:
        return None
    falls, reason = _fall_words(fall, board.scene.units)
    shove = Shove(
        headline=f"{token.creature.label} {falls}",
        why=(reason,),
        before=token,
        after=after,
        path=(),
        hit=None,
        collision_dice=0,
        falls=True,
        fall=fall,
        hazards=(),
    )
    return ForcedMove(headline=shove.headline, why=shove.why, shoves=(shove,))


def _tally(shoves: Sequence[Shove]) -> str:
    counts = {
        "moved": sum(bool(shove.path) for shove in shoves),
        "into a wall": sum(shove.hit == "wall" for shove in shoves),
        "falling": sum(shove.falls for shove in shoves),
    }
    parts = (f"{count} {what}" for what, count in counts.items() if count or what == "moved")
    return f"{len(shoves)} creatures: {', '.join(parts)}"


def _heading(board: Board, force: Force, target: Token) -> Point:
    if force.source is None:
        return force.direction or current_under(board, target)
    x, y = board.grid.body_centre(target.at, target.creature.size)
    away = -1 if force.kind == "pull" else 1
    return away * (x - force.source[0]), away * (y - force.source[1])


def _lead(board: Board, force: Force, target: Token) -> float:
    """How far ahead of the others it is, along the way that it will go."""
    dx, dy = _heading(board, force, target)
    if force.source is not None:
        return math.hypot(dx, dy) * (-1 if force.kind == "pull" else 1)
    x, y = board.grid.body_centre(target.at, target.creature.size)
    return (x * dx + y * dy) / (math.hypot(dx, dy) or 1)


def _shove(situation: Situation, force: Force) -> Shove:
    board, target = situation.board, situation.mover
    units, heading = board.scene.units, _heading(board, force, target)
    with_current = force.kind == "drift" and force.direction is None
    feet = exact(force.feet or (math.hypot(*heading) if with_current else 0))
    until = force.source if force.kind == "pull" else None
    slid = slide(situation, heading, feet, until=until, with_current=with_current)

    headline = f"{target.creature.label} {_VERBS[force.kind]} {length(slid.travelled, units)}"
    why, dice = list(slid.why), 0
    if slid.hit == "wall" and force.kind == "drift" and not force.drift_hurts:
        why.append("Drifting deals no collision damage, unless the GM says so.")
    elif slid.hit == "wall":
        impact = collision(
            situation.rules, whole=feet, travelled=slid.travelled, remaining=slid.left, units=units
        )
        headline, dice = f"{headline} and collides: {impact.headline}", impact.dice
        why += impact.why

    after, fall = _landing(board, slid, force)
    if fall != 0:
        falls, reason = _fall_words(fall, units)
        headline += f", and {falls}"
        why.append(reason)
    why += [f"It is forced into {hazard.name}." for hazard in slid.hazards]
    return Shove(
        headline=headline,
        why=tuple(why),
        before=target,
        after=after,
        path=slid.path,
        hit=slid.hit,
        collision_dice=dice,
        falls=fall != 0,
        fall=fall,
        hazards=slid.hazards,
    )


def _fall_words(fall: float | None, units: Units) -> tuple[str, str]:
    """For a headline, and as a reason."""
    if fall is None:
        return "falls into the chasm", "It ends above a chasm and falls. The depth is the GM’s to give."
    damage = f": {fall_dice(fall)}d6" if fall_dice(fall) else ""
    return f"falls {length(fall, units)}{damage}", fall_reason(fall, units)


def _landing(board: Board, slid: Slide, force: Force) -> tuple[Token, float | None]:
    """The token at rest, and how far it fell."""
    token = slid.token
    if slid.path and not stays_aloft(token.creature) and (slid.over_a_drop or _over_a_chasm(board, token)):
        return _fallen(board, token, force.chasm_depth)
    return token, 0


def _over_a_chasm(board: Board, token: Token) -> bool:
    return all(each.kind == "chasm" for each in board.terrain_under(token.at, token.creature.size))


def _fallen(board: Board, token: Token, chasm_depth: float | None) -> tuple[Token, float | None]:
    floor = board.ground_under(token.at, token.creature.size)
    if _over_a_chasm(board, token):
        terrain = board.terrain_under(token.at, token.creature.size)
        depths = [chasm_depth if each.depth is None else each.depth for each in terrain]
        if None in depths:
            return token, None
        floor -= min(depth for depth in depths if depth is not None)
    fall = max(0, token.elevation - floor)
    creature = token.creature.with_condition("prone") if fall_dice(fall) else token.creature
    return token.changed(elevation=token.elevation - fall, creature=creature), fall
