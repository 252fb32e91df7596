"""What a search may do and what it minds, and the kernel's table of a turn under each way of switching."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np

from rules.board.geometry.arrays import Array
from rules.board.search.arcs import LONGEST_PLANNED, Way, run_up_steps, way_table
from rules.board.search.records import NEVER, PENALTY_SHIFT, SWITCH, TURN, WORRY, Allowance
from rules.board.search.space import Space
from rules.creature import SPEEDS, Speed
from rules.jumping import JumpWay
from rules.movement.budget import Budget
from rules.movement.cost import standing_up
from rules.movement.falling import HARMLESS_FALL
from rules.movement.opportunity import spared_speeds

JUMP_BITS = 6  # A sensible route's penalty counts its jumps below this bit, and its harm above.
_SLACK = 1000  # For what rounding leaves over where a step's length is irrational.
_OFF_LATTICE = 1.05  # With no grid, how much longer a route may be before it is pulled straight.
_FREE = 0, NEVER, 0  # A switch of speed that changes nothing.
_PENALTY, _PROVOKED, _RISK = 1 << PENALTY_SHIFT, 1 << 36, 1 << 28
# For each worry: an attack, a check, a hazard, a point of damage, a jump, an action and a fall.
_HARM_POINTS = np.array([8, 4, 12, 1, 0, 0, 4])


class Policy(NamedTuple):
    prefer: Literal["any", "cheapest", "sensible"] = "any"  # Shading the reach needs no particular route.
    jumps: bool = False
    contests: bool = False
    falls: bool = False
    speed: Speed | None = None  # The only one that may pay.
    actions: bool = True  # It may spend an action on a jump, a teleport or a contest.
    careful: bool = False  # It takes no check, action, fall, hazard or zone's harm.
    provokes: bool = True
    stretched: bool = False  # With no grid it goes a little past the turn, since its routes will shorten.


class Limits(NamedTuple):
    turn: Allowance
    speeds: tuple[Speed, ...]  # By the kernel's numbers.
    ways: tuple[Way, ...]
    foot_cost: float  # Of the walk speed.
    least_rate: float  # What the cheapest step costs.


def limits_of(space: Space, budget: Budget, policy: Policy, *, far: bool) -> Limits:
    """A `far` search is for a move of any number of turns, which weighs speeds by their share of one."""
    view = space.view
    speeds = (policy.speed,) if policy.speed and policy.speed in budget.speeds else budget.speeds
    fulls = [float(budget.full(speed)) for speed in speeds]
    by_feet = budget.rules.speed_switch == "subtract" and not far
    weights = tuple(TURN / (max(fulls) if by_feet else full) for full in fulls)
    stretch = _OFF_LATTICE if policy.stretched and space.map.smooth else 1
    limits, switches = (
        ([NEVER - 1] * len(speeds), [[_FREE] * len(speeds)])
        if far
        else _turn(budget, speeds, weights, stretch)
    )
    walk = speeds.index("walk") if "walk" in speeds else -1
    ways: list[Way] = list(view.ways) if policy.jumps and walk >= 0 and not view.crawl else []
    ways += view.traits.teleports
    if not policy.actions or policy.careful:
        ways = [way for way in ways if isinstance(way, JumpWay) and way.flat_cost is None]
    standing = standing_up(view.creature, view.rules.edition) if policy.falls else None
    stand_speed = speeds.index(standing.speed) if standing and standing.speed in speeds else 0
    spared = spared_speeds(view.token, view.rules)
    rates, least_rates, least = space.tables.rates(speeds, weights)
    rows, cheapest_jump, cheapest_running_jump = way_table(space, tuple(ways), weights[walk])
    longest_jump = int(LONGEST_PLANNED * space.map.cell_feet * max(weights)) * far
    turn = Allowance(
        rates=rates,
        least_rates=least_rates,
        speeds=np.array([SPEEDS.index(speed) for speed in speeds], np.int64),
        switches=np.array(switches, SWITCH),
        limits=np.array(limits, np.int64),
        limit=max(limits),
        worries=_worries(policy, far, longest_jump),
        ways=rows,
        cheapest_jump=cheapest_jump,
        cheapest_running_jump=cheapest_running_jump,
        walk=walk,
        stand_cost=round(standing.cost * weights[stand_speed]) if standing and not view.crawl else 0,
        stand_speed=stand_speed,
        longest_run=run_up_steps(view.lattice) if cheapest_running_jump < NEVER else 0,
        ties=int(policy.prefer != "any"),
        counts_actions=not far,
        contests=policy.contests and policy.actions,
        passes_objects=view.traits.passes_objects,
        spared=sum(1 << number for number, speed in enumerate(speeds) if speed in spared),
        harmless_drop=float(max(HARMLESS_FALL, view.traits.harmless_fall)),
        lowest=float(space.lowest),
        highest=float(space.highest),
    )
    least = min(least, weights[walk] * space.map.step_feet) if ways else least
    return Limits(turn, speeds, tuple(ways), weights[walk], least)


def _turn(
    budget: Budget, speeds: Sequence[Speed], weights: Sequence[float], stretch: float
) -> tuple[list[int], list[list[tuple[int, int, int]]]]:
    """The limit by speed, and the switch by phase and speed."""
    slack = _SLACK if stretch == 1 else TURN // 16
    if budget.rules.speed_switch != "half" or budget.fault:
        left = (
            float(budget.remaining(speed)) * weight for speed, weight in zip(speeds, weights, strict=True)
        )
        return [int(each * stretch) + slack for each in left], [[_FREE] * len(speeds)]
    # Phase 0 is the start. Then comes one for each speed as the first, and one for each as the second.
    count, used, spent = len(speeds), budget.speeds_used, int(budget.share * TURN)
    half = TURN // 2 - spent

    def row(current: Speed | None, switched: bool) -> list[tuple[int, int, int]]:
        return [
            (1 + number + count * switched, NEVER, 0)
            if current in (None, speed)
            else (1 + number + count, -1 if switched else half + _SLACK, half)
            for number, speed in enumerate(speeds)
        ]

    start = row(used[-1] if used else None, len(used) > 1)
    later = (row(speed, switched) for switched in (False, True) for speed in speeds)
    return [int((TURN - spent) * stretch) + slack] * count, [start, *later]


@lru_cache(maxsize=256)
def _worries(policy: Policy, far: bool, longest_jump: int) -> Array:
    """Within a turn, a penalty is traded against the cost. Beyond one, each is a toll on the cost."""
    worries = np.zeros(len(_HARM_POINTS), WORRY)
    if policy.prefer != "any":
        worries["rank"] = _PROVOKED, _RISK, 0 if far else _PENALTY, _RISK, _RISK, 0, _RISK
    if policy.prefer == "sensible" and far:
        # A point of harm is worth a twelfth of a turn, and a jump must save a third.
        worries["toll"] = _HARM_POINTS * (TURN // 12) + [0, 0, TURN << 9, 0, TURN // 3, longest_jump, 0]
    elif policy.prefer == "sensible":
        worries["rank"] = ((_HARM_POINTS << JUMP_BITS) + [0, 0, 0, 0, 1, 0, 0]) * _PENALTY
    elif far:
        worries["toll"] = 0, 0, TURN << 9, 0, 0, TURN << 13, 0
    careful = policy.careful
    forbidden = not policy.provokes, careful, careful, careful, False, careful, careful or not policy.falls
    worries["toll"][list(forbidden)] = NEVER
    return worries
