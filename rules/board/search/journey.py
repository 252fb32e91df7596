"""One mover's searches through its waypoints: this turn's, which are kept, and those beyond the turn."""

from collections.abc import Callable
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from rules.board.geometry.arrays import Ints
from rules.board.mover.posture import GROUND
from rules.board.mover.view import MoverView
from rules.board.pricing.spending import dashes_left, dashing
from rules.board.route import Options, Place, Waypoint
from rules.board.search.heights import Stop, space_between
from rules.board.search.limits import Policy
from rules.board.search.searching import Found, Seeds, Stopper, flood, toward
from rules.board.search.space import Space
from rules.movement.budget import Budget
from rules.movement.cost import standing_up
from rules.movement.falling import fall_dice

_MOST_KEPT = 12


class Goal(NamedTuple):
    stop: Stop  # Its height and level decide which layers are searched.
    places: Callable[[Space], Ints]  # Those at which the move may end.

    @classmethod
    def at(cls, stop: Stop) -> "Goal":
        return cls(stop, lambda space: space.place(*stop).reshape(1))


class Journey:
    def __init__(self, view: MoverView, options: Options, near: Stopper, far: Stopper):
        self.view, self._options, self._near, self._far = view, options, near, far
        spare = dashes_left(view.token, view.rules.edition)
        fewest = min(int(options.dash), spare)
        self.dashes = range(fewest, (spare if options.may_dash else fewest) + 1)
        self._budgets: dict[int, Budget] = {}
        self._spaces: dict[object, Space] = {}
        self._floods: dict[object, Found] = {}
        self._far_seeds: dict[Policy, Seeds | None] = {}
        self._exhausted: dict[object, Found] = {}

    @cached_property
    def stops(self) -> list[Stop]:
        """The start, and then each waypoint."""
        stops = [Stop(*self.view.start)]
        for waypoint in self._options.via:
            stops.append(self.stop_after(stops[-1], waypoint))
        return stops

    def stop_after(self, before: Stop, waypoint: Waypoint | Place, level: str = "") -> Stop:
        """With no height given it keeps the one that it has, or follows the ground."""
        view, posture = self.view, before.layer.posture
        board = view.board.on(
            (waypoint.level if isinstance(waypoint, Place) else level) or before.layer.board.level
        )
        elevation = waypoint.elevation
        if elevation is None and board is before.layer.board:
            elevation = posture.altitude
        if elevation is None:
            layer = before.layer if board is before.layer.board else view.layer(board.level, GROUND)
        else:
            layer = view.layer_at(board.level, waypoint.at, elevation)
        if posture.sunken and layer.posture == GROUND and board is before.layer.board:
            layer = before.layer
        return Stop(layer, view.node_for(waypoint.at, layer))

    def budget(self, dashes: int) -> Budget:
        """As that many Dashes leave the turn, once it has stood up."""
        if dashes not in self._budgets:
            view, edition = self.view, self.view.rules.edition
            turn = dashing(view.token, dashes, edition)
            if not view.crawl and (view.creature.prone or fall_dice(view.fall, view.creature, edition)):
                turn = turn.spending([standing_up(view.creature, edition)])
            self._budgets[dashes] = Budget(view.creature, view.rules, turn, view.board.scene.units)
        return self._budgets[dashes]

    def this_turn(self, dashes: int, policy: Policy, end: Stop) -> Found:
        """Everywhere that the turn gets to after the last waypoint. It serves later targets too."""
        stops = [*self.stops, end]
        seeds = None
        for leg, (start, stop) in enumerate(pairwise(stops)):
            space = self.space(start, stop)
            key = leg, space, dashes, policy
            if key not in self._floods:
                if len(self._floods) > _MOST_KEPT + len(stops):
                    self._floods.clear()
                self._floods[key] = flood(space, self.budget(dashes), policy, seeds, self._near)
            found = self._floods[key]
            seeds = found.seeds_at(*stop) if leg < len(stops) - 2 else None
        return found

    def beyond_the_turn(self, policy: Policy, goal: Goal) -> tuple[Found, Stop, Stop]:
        """The search of the last leg, or of the first that has no route, with that leg's two ends."""
        budget, stops = self.budget(self.dashes[0]), self.stops
        if policy not in self._far_seeds:
            seeds = None
            for start, stop in pairwise(stops):
                space = self.space(start, stop)
                found = toward(
                    space, budget, policy, seeds, self._far, Goal.at(stop).places(space), last=False
                )
                if not len((seeds := found.seeds_at(*stop)).labels):
                    return found, start, stop
            self._far_seeds[policy] = seeds
        space = self.space(stops[-1], goal.stop)
        places, known = goal.places(space), self._exhausted.get((space, policy))
        if known is None:
            found = toward(space, budget, policy, self._far_seeds[policy], self._far, places, last=True)
            # A search that fails has been everywhere, so it answers every later target too.
            self._exhausted = self._exhausted if len(found.at(places)) else {(space, policy): found}
        return known or found, stops[-1], goal.stop

    def space(self, start: Stop, end: Stop) -> Space:
        return space_between(self.view, start, end, heights=self._options.heights, known=self._spaces)
