"""One search from the mover, through its waypoints, to everywhere in a window."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rules.board.geometry.arrays import Flags, Ints
from rules.board.places import Places
from rules.board.search.graph import Feed, Flood, Graph, Hop
from rules.board.search.leaps import find_leaps
from rules.board.search.specials import special_edges
from rules.board.search.stages import Stage
from rules.board.search.states import MOVING, PROVOKING, SLACK, Policy, States
from rules.board.search.steps import Steps
from rules.errors import RuleError
from rules.jumping import RUN_UP_FEET
from rules.movement.turn import Turn

MOST_EDGES = 40_000_000


class TooWideError(RuleError):
    """The search would take more memory than it may."""


class Course(NamedTuple):
    """One leg of a route, from the start or a waypoint."""

    places: Places
    start: int


class Arrival(NamedTuple):
    distance: float
    flood: Flood
    state: int

    def hops(self) -> list[Hop]:
        return self.flood.hops_to(self.state)


class Expedition:
    def __init__(self, courses: Sequence[Course], stages: Sequence[Stage], policy: Policy, turn: Turn):
        """`turn` is as it stands before the first step."""
        self.places = courses[-1].places
        leaps = {course.places: find_leaps(course.places, policy) for course in courses}
        found = [each for alike in leaps.values() for each in alike]
        self.states = states = _states(courses, policy, running=any(each.running for each in found))
        jumps = sum(len(each.nodes) for each in found) * states.parities * states.shape[0]
        if states.count * len(self.places.window.offsets) + 3 * jumps > MOST_EDGES:
            raise TooWideError("That is too much to search at once. Aim nearer, or turn jumps off.")
        self._floods: list[Flood] = []
        self.leg_of: dict[Graph, int] = {}
        starts = _starts(courses[0], states, turn)
        for leg, course in enumerate(courses):
            earlier, self._floods = self._floods, []
            for number, stage in enumerate(stages):
                steps = Steps(course.places, states, policy, stage.weights)
                graph = Graph(steps, special_edges(steps, leaps[course.places]))
                self.leg_of[graph] = leg
                feeds = [_handed_over(self._floods[giver], stage) for giver in stage.fed_by]
                if earlier:
                    passing = states.at(course.start)
                    feeds.append(Feed(passing, earlier[number].distances[passing], earlier[number]))
                self._floods.append(graph.flood(starts, feeds, stage.limit + SLACK))

    def arrival(self, node: int, deeds: int = 0) -> Arrival | None:
        """The cheapest way to end there with exactly so many deeds counted."""
        if deeds > self.states.most_deeds:
            return None
        ends = self.states.at(node).reshape(self.states.shape[:-1])[deeds, self.states.resting_gaits].ravel()
        arrivals = (
            Arrival(flood.distances.item(state := int(ends[flood.distances[ends].argmin()])), flood, state)
            for flood in self._floods
        )
        best = min(arrivals, key=lambda arrival: arrival.distance, default=None)
        return best if best and math.isfinite(best.distance) else None

    def reached(self, within: float = math.inf) -> Flags:
        """By node, whether it can get there."""
        reached = np.zeros(self.states.nodes, bool)
        for flood in self._floods:
            for gait in self.states.resting_gaits:
                reached |= (flood.distances.reshape(self.states.shape)[:, gait] < within).any((0, 1, 2))
        return reached


def _states(courses: Sequence[Course], policy: Policy, *, running: bool) -> States:
    places = courses[0].places
    window = places.window
    alternating = window.grid.kind == "square" and places.situation.rules.diagonals in ("5/10/5", "10/5/10")
    return States(
        most_deeds=policy.deeds or 0,
        run_up=math.ceil(RUN_UP_FEET / window.step_feet - 1e-9) if running else 0,
        falls=policy.falls and not all(course.places.tariff.is_level for course in courses),
        parities=1 + alternating,
        cores=len(places.body.cores),
        nodes=window.size,
    )


def _starts(course: Course, states: States, turn: Turn) -> Ints:
    gaits = [MOVING]
    if states.run_up:
        gaits.append(states.running(int(turn.run_up / course.places.window.step_feet + 1e-9)))
    cores = course.places.start_cores(course.start)
    return np.array(
        [states.number(0, gait, turn.diagonals, core, course.start) for gait in gaits for core in cores]
    )


def _handed_over(flood: Flood, stage: Stage) -> Feed:
    if stage.switch_at is None:
        states = np.flatnonzero(np.isfinite(flood.distances))
        return Feed(states, flood.distances[states], flood)
    states = np.flatnonzero(flood.distances <= stage.switch_at + SLACK)
    # Every switch leaves the same half, so what was spent before it only breaks ties.
    return Feed(states, stage.switch_at + flood.distances[states] * PROVOKING, flood)
