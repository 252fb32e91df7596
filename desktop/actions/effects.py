"""What moves, falls and collisions should do at the table."""

import math
from collections.abc import Iterator, Sequence

from bridge.effects import Effect, MoveToken, SetCondition, Stop
from rules.board.route import Step
from rules.token import Token


def moving(token: Token, stops: Sequence[Stop], doors: tuple[str, ...] = ()) -> list[Effect]:
    origin = Stop(at=token.at, elevation=token.elevation)
    move = MoveToken(
        scene_id=token.scene_id, token_id=token.id, origin=origin, stops=tuple(stops), doors=doors
    )
    return [move] if stops else []


def carried(before: Token, after: Token) -> list[Effect]:
    """A change of place that is no movement of its own, as onto a mount or off one."""
    if (before.at, before.elevation) == (after.at, after.elevation):
        return []
    return moving(before, [Stop(at=after.at, elevation=after.elevation, motion="forced")])


def stops_of(mover: Token, steps: Sequence[Step]) -> list[Stop]:
    """One wherever the route bends, or changes its mode or its slope."""
    stops = [Stop(at=mover.at, elevation=mover.elevation)]
    for step in (step for step in steps if step.motion != "stand"):
        stop = Stop(at=step.at, elevation=step.elevation + (step.fall or 0), motion=step.motion)
        if (
            len(stops) > 1
            and stops[-1].motion == stop.motion != "jump"
            and _in_line(stops[-2], stops[-1], stop)
        ):
            stops.pop()
        stops.append(stop)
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
