"""What moves, falls and collisions should do at the table."""

import math
from collections.abc import Iterator, Sequence

from bridge.effects import Effect, MoveToken, SetCondition, Stop
from rules.board.route import Place, Route, Step
from rules.token import Token


def moving(
    token: Token, stops: Sequence[Stop], doors: tuple[str, ...] = (), *, carried_by: str = ""
) -> list[Effect]:
    move = MoveToken(
        scene_id=token.scene_id,
        token_id=token.id,
        origin=Stop(at=token.at, elevation=token.elevation),
        stops=tuple(stops),
        doors=doors,
        carried_by=carried_by,
    )
    return [move] if stops else []


def shifted(before: Token, after: Token, *, carried_by: str = "") -> list[Effect]:
    """A change of place that is no movement of its own, as onto a mount or off one."""
    if Place.of(before) == Place.of(after):
        return []
    return moving(
        before, [Stop(at=after.at, elevation=after.elevation, motion="forced")], carried_by=carried_by
    )


def travelling(route: Route, steps: Sequence[Step]) -> list[Effect]:
    """The mover's own steps, and then those of each one that it carries."""
    orders = moving(route.mover, stops_of(route.mover, steps), route.doors)
    for number, token in enumerate(route.carried):
        own = [step._replace(**step.carried[number]._asdict()) for step in steps]
        stops = [
            each if each.motion == "place" else each.changed(motion="forced") for each in stops_of(token, own)
        ]
        orders += moving(token, stops, carried_by=route.mover.id)
    return orders


def stops_of(mover: Token, steps: Sequence[Step]) -> list[Stop]:
    """One wherever the route bends, or changes its mode, its slope or its level."""
    stops, level = [Stop(at=mover.at, elevation=mover.elevation)], mover.level
    for step in (step for step in steps if step.motion != "stand"):
        stop = Stop(
            at=step.at,
            elevation=step.elevation + (step.fall or 0),
            motion="place" if step.shortcut else step.motion,
            level=step.level if step.shortcut and step.level != level else "",
        )
        goes_on = len(stops) > 1 and stops[-1].motion == stop.motion and stop.motion not in ("jump", "place")
        if goes_on and _in_line(stops[-2], stops[-1], stop):
            stops.pop()
        stops.append(stop)
        level = step.level
        if step.fall:
            stops.append(Stop(at=step.at, elevation=step.elevation, motion="fall"))
    return stops[1:]


def conditions(before: Token, after: Token) -> Iterator[Effect]:
    for condition in sorted(set(before.creature.conditions) ^ set(after.creature.conditions)):
        active = condition in after.creature.conditions
        yield SetCondition(scene_id=after.scene_id, token_id=after.id, condition=condition, active=active)


def _in_line(first: Stop, middle: Stop, last: Stop) -> bool:
    a, b, c = ((*stop.at, stop.elevation) for stop in (first, middle, last))
    return math.dist(a, b) + math.dist(b, c) - math.dist(a, c) < 1e-9
