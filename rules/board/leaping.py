"""The ruling on one jump between two places on a board."""

from dataclasses import dataclass

import numpy as np

from rules.board.airspace import Airspace, Span
from rules.board.geometry.grid import Node, height_of
from rules.board.places import Places
from rules.board.route import Fault
from rules.board.tariff import LEVEL
from rules.checks import Check
from rules.jumping import JumpLimits, jump_limits, landing_check, low_obstacle_check
from rules.ruleset import JumpStyle
from rules.units import length


@dataclass(frozen=True)
class JumpVerdict:
    style: JumpStyle
    fault: Fault | None
    checks: tuple[Check, ...]


def judge_jump(
    places: Places, start: int, offset: Node, style: JumpStyle | None, *, running: bool
) -> JumpVerdict:
    """With no style given, in the first of the table's that makes it with no action, else with one."""
    styles = [style] if style else sorted(places.situation.rules.jumps, key=lambda each: each == "action")
    if not styles:
        return JumpVerdict("realistic", Fault("jump", "These house rules have no jumps."), ())
    airspace = Airspace(places)
    verdicts = [_judged(places, airspace, start, offset, each, running) for each in styles]
    longest = max(verdicts, key=lambda each: jump_limits(places.creature, each.style, running=running).long)
    return next((verdict for verdict in verdicts if not verdict.fault), longest)


def _judged(
    places: Places, airspace: Airspace, start: int, offset: Node, style: JumpStyle, running: bool
) -> JumpVerdict:
    limits = jump_limits(places.creature, style, running=running)
    end = start + places.window.flat([offset])[0]
    checks = []
    if style == "realistic" and airspace.obstacle(offset, np.array([start]))[0] > 0:
        checks.append(low_obstacle_check(places.creature))
    if airspace.hard_landings[end]:
        checks.append(landing_check(places.creature))
    span = airspace.span(offset)
    fault = _too_far(places, span, limits, running) or _in_the_way(places, airspace, start, offset, limits)
    return JumpVerdict(style, fault, tuple(checks))


def _too_far(places: Places, span: Span, limits: JumpLimits, running: bool) -> Fault | None:
    if span.needs(limits) <= limits.long + LEVEL:
        return None
    needed, long = (length(feet, places.board.scene.units) for feet in (span.needs(limits), limits.long))
    standing = "" if running or limits.style == "action" else " without a run-up"
    return Fault(
        "gap", f"That takes a jump of {needed}, and {places.creature.label} clears {long}{standing}."
    )


def _in_the_way(
    places: Places, airspace: Airspace, start: int, offset: Node, limits: JumpLimits
) -> Fault | None:
    board, size, units = places.board, places.creature.size, places.board.scene.units
    end, walls = start + places.window.flat([offset])[0], board.walls
    if not airspace.take_offs[start]:
        return Fault("jump", "It has no footing to jump from.")
    if not airspace.landings[end]:
        return Fault("jump", "It has nowhere to land there.")
    feet, rise = places.elevation.item(start), airspace.span(offset).rise(limits)
    shut = walls.blocking | (walls.opaque & walls.shut) if limits.style == "action" else walls.blocking
    among = shut & (walls.top > feet + rise + LEVEL) & (walls.bottom < feet + height_of(size))
    for here, there in zip(*(board.centres(places.at_of(each), size) for each in (start, end)), strict=True):
        if len(met := walls.touching(here, there, among)):
            return board.wall_fault(int(met[0]))
    needed = max(airspace.to_clear(offset, np.array([start])).item(), places.elevation.item(end)) - feet
    if needed == np.inf:
        return Fault("solid", "Something solid is in the way of the jump.")
    if needed > rise + LEVEL:
        return Fault("jump", f"The jump rises {length(rise, units)}, and must clear {length(needed, units)}.")
    return None
