"""Each way of switching speeds, as a few plain shortest-path searches that feed one another."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rules.creature import Speed
from rules.movement.budget import Budget

UNLIMITED = 1e15  # Finite, so that a closed step, whose weight is infinite, is never taken.


@dataclass(frozen=True)
class Stage:
    weights: Mapping[Speed, float]  # What a foot of each speed adds to a distance.
    limit: float
    fed_by: tuple[int, ...] = ()  # The earlier stages that it goes on from. None: it starts at the mover.
    switch_at: float | None = None  # It takes over up to this distance, and always goes on from it.


def shares(budget: Budget, speeds: Sequence[Speed]) -> dict[Speed, float]:
    """Weights that measure the share of a turn, in feet of the fastest speed."""
    fastest = max((budget.creature.speed(speed) for speed in budget.speeds), default=0)
    return {speed: fastest / budget.creature.speed(speed) for speed in speeds}


def unbroken(budget: Budget, speeds: Sequence[Speed]) -> list[Stage]:
    """For a move that may take any number of turns."""
    return [Stage(shares(budget, speeds), UNLIMITED)]


def this_turn(budget: Budget, speeds: Sequence[Speed]) -> list[Stage]:
    left = {speed: float(feet) for speed in speeds if (feet := budget.remaining(speed))}
    if not left:
        return []
    if budget.rules.speed_switch == "subtract":
        return _dropping_slower_speeds(left)
    weights = shares(budget, list(left))
    if budget.rules.speed_switch == "half":
        return _switching_once(budget, weights, left)
    return [Stage(weights, max(left[speed] * weights[speed] for speed in left))]


def _dropping_slower_speeds(left: Mapping[Speed, float]) -> list[Stage]:
    stages = []
    for number, limit in enumerate(sorted(set(left.values()))):
        usable = {speed: 1.0 for speed in left if left[speed] >= limit}
        stages.append(Stage(usable, limit, (number - 1,) if number else ()))
    return stages


def _switching_once(
    budget: Budget, weights: Mapping[Speed, float], left: Mapping[Speed, float]
) -> list[Stage]:
    used = budget.speeds_used
    firsts = [speed for speed in left if not used or speed == used[-1]]
    stages = [Stage({speed: weights[speed]}, left[speed] * weights[speed]) for speed in firsts]
    for speed in left:
        if used and not firsts:
            stages.append(Stage({speed: weights[speed]}, left[speed] * weights[speed]))
        elif earlier := tuple(number for number, first in enumerate(firsts) if first != speed):
            half = float(budget.full(speed)) * weights[speed] / 2
            switch_at = half * (1 - 2 * float(budget.share))
            stages.append(Stage({speed: weights[speed]}, switch_at + half, earlier, switch_at))
    return stages
