"""Where a creature can go, and the best way there."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import product

import numpy as np

from rules.board.geometry.grid import Node
from rules.board.geometry.lattice import Lattice
from rules.board.geometry.straight import straight
from rules.board.itinerary import Itinerary
from rules.board.pricing.path import price
from rules.board.pricing.spending import dashes_left, dashing, slots_left
from rules.board.route import Fault, NoRoute, Options, Reach, Route, Stride, Waypoint
from rules.board.search.causes import cause, refusal, touches_rim, unfit, walled_in
from rules.board.search.expedition import Expedition, TooWideError
from rules.board.search.leaps import longest_jump
from rules.board.search.stages import Stage, this_turn, unbroken
from rules.board.search.states import Policy
from rules.board.situation import Situation
from rules.board.survey import Survey
from rules.board.tariff import Tariff
from rules.creature import Speed
from rules.movement.budget import Budget
from rules.movement.cost import standing_up
from rules.scene import Cell, Point

_WHOLE_BOARD = 100_000  # Up to so many nodes, one search of everything serves every hover.
_FIRST_MARGIN = 24
_OFF_LATTICE = 1.05  # With no grid, how much longer a route may be before it is pulled straight.
_MOST_KEPT = 12


class Planner:
    """It keeps its searches, so another target is cheap. Use it from one thread at a time."""

    def __init__(self, situation: Situation, options: Options | None = None):
        self.situation, self.options = situation, options or Options()
        self._survey = Survey(situation, self.options.crawl)
        self._searches: dict[object, Expedition] = {}
        spare = dashes_left(situation.mover)
        self._fewest_dashes = min(int(self.options.dash), spare)
        self._most_dashes = spare if self.options.may_dash else self._fewest_dashes

    def reach(self) -> Reach:
        fewest, most = self._fewest_dashes, self._most_dashes
        move = frozenset(self._own_cell() + self._cells(fewest, jumps=False, contests=False))
        dash = jump = frozenset[Cell]()
        if most > fewest or self._allows_contests:
            dash = dash.union(*(self._cells(each, jumps=False) for each in range(fewest, most + 1))) - move
        if self._policy.jumps:
            jump = (
                jump.union(*(self._cells(each, jumps=True) for each in range(fewest, most + 1))) - dash - move
            )
        budget, count = self._budget(fewest), len(move) + len(dash) + len(jump)
        why = refusal(self.situation)
        return Reach(
            headline=f"{count} {'cell' if count == 1 else 'cells'} in reach",
            why=(why.text if why else f"{self.situation.mover.creature.label} has {budget.left_text}.",),
            move=move,
            dash=dash,
            jump=jump,
        )

    def route(self, to: Point, elevation: float | None = None) -> Route | NoRoute:
        """The cheapest that arrives this turn with the fewest actions, else the cheapest of any length."""
        itinerary = Itinerary(self._survey, (*self.options.via, Waypoint(to, elevation)))
        if fault := refusal(self.situation) or itinerary.fault:
            return _no_route(fault)
        if itinerary.goes_nowhere:
            return price(self._survey, [], dashes=self._fewest_dashes)
        last = self._survey.around([itinerary.target], itinerary.last_posture)
        if fault := unfit(last, last.window.index_of(itinerary.target)) or self._walled_in(itinerary):
            return _no_route(fault)
        try:
            return self._best(itinerary, self._policy) or _no_route(self._cause(itinerary))
        except TooWideError as error:
            return _no_route(Fault("too-far", str(error)))

    def safer(self, route: Route) -> Route | None:
        """The best route with no check, action, fall or hazard, and if possible no opportunity attack."""
        if not route.is_risky:
            return None
        end = route.steps[-1]
        itinerary = Itinerary(self._survey, (*self.options.via, Waypoint(end.at, end.elevation)))
        careful = replace(
            self._policy, contests=False, falls=False, hazards=False, checks=False, provokes=False
        )
        policies = [careful, replace(careful, provokes=True)] if route.is_hazardous else [careful]
        try:
            return next(filter(None, (self._best(itinerary, policy) for policy in policies)), None)
        except TooWideError:
            return None

    def anyway(self, to: Point, elevation: float | None = None) -> Route:
        """Straight through each waypoint, with every rule that this breaks."""
        mover, strides = self.situation.mover, list[Stride]()
        at, height = mover.at, mover.elevation
        speeds = (self.options.speed,) if self.options.speed else ()
        for stop in (*self.options.via, Waypoint(to, elevation)):
            strides += straight(self.situation.board.grid, at, Stride(*stop, speeds=speeds), height)
            at, height = stop.at, height if stop.elevation is None else stop.elevation
        return price(self._survey, strides, dashes=self._fewest_dashes)

    def _walled_in(self, itinerary: Itinerary) -> Fault | None:
        if (
            self._survey.holds(self._near, itinerary.target)
            or itinerary.legs[-1][1] != itinerary.last_posture
        ):
            return None
        return walled_in(self._survey, itinerary.nodes[-2], itinerary.target, itinerary.last_posture)

    def _best(self, itinerary: Itinerary, policy: Policy) -> Route | None:
        in_reach = all(self._survey.holds(self._near, node) for node in itinerary.nodes)
        for dashes, deeds, hazards in self._attempts(policy) if in_reach else ():
            spare = slots_left(self._budget(dashes).turn) if deeds else 0
            stages = self._stages(dashes, _OFF_LATTICE if self._near.grid.is_gridless else 1)
            search = self._search(
                itinerary, self._near, stages, replace(policy, deeds=spare, hazards=hazards), dashes
            )
            route = itinerary.route(search, deeds, dashes)
            if route and route.within_turn:
                return route
        return itinerary.route(self._far(itinerary, policy), 0, self._fewest_dashes)

    def _attempts(self, policy: Policy) -> Iterator[tuple[int, int, bool]]:
        """Dashes, other deeds and whether to enter hazards, from the thriftiest. A Dash needs no luck."""
        fewest, rules = self._fewest_dashes, self.situation.rules
        has_deeds = policy.contests or (policy.checks and policy.jumps and "action" in rules.jumps)
        hazardous = policy.hazards and any(spot.terrain.hazard for spot in self.situation.board.surface.spots)
        slots = slots_left(self._budget(fewest).turn)
        for spent, hazards in product(range(slots + 1), (False, True) if hazardous else (False,)):
            for extra in range(min(spent, self._most_dashes - fewest), -1, -1):
                if extra == spent or has_deeds:
                    yield fewest + extra, spent - extra, hazards

    def _far(self, itinerary: Itinerary, policy: Policy) -> Expedition:
        """Over as much of the board as it takes to be sure."""
        whole, budget = self.situation.board.lattice, self._budget(self._fewest_dashes)
        policy = replace(policy, deeds=None if policy.checks else 0)
        stages, margin = unbroken(budget, self._speeds(budget)), _FIRST_MARGIN * whole.fineness
        while True:
            window = whole if whole.size <= _WHOLE_BOARD else _snapped(whole, itinerary.nodes, margin)
            search = self._search(itinerary, window, stages, policy, self._fewest_dashes)
            if window == whole:
                return search
            arrival = search.arrival(window.index_of(itinerary.target))
            # A way round outside the window must first get to its rim, and then back to the target.
            back = max(0, margin - self._rim) * whole.step_feet * self._least_rate
            nearer = search.reached(arrival.distance - back if arrival else math.inf)
            if not touches_rim(window, nearer, self._rim + 1):
                return search
            margin *= 4

    def _cause(self, itinerary: Itinerary) -> Fault:
        for count in range(1, len(itinerary.stops) + 1):
            part = Itinerary(self._survey, itinerary.stops[:count])
            search = self._far(part, self._policy)
            if not search.arrival(search.places.window.index_of(part.target)):
                return cause(self._survey, search.places, search.reached(), part.target, self.options)
        return Fault("terrain", f"{self.situation.mover.creature.label} cannot get to that height there.")

    def _cells(self, dashes: int, *, jumps: bool, contests: bool = True) -> list[Cell]:
        via = self.options.via
        itinerary = Itinerary(self._survey, (*via, via[-1] if via else Waypoint(self.situation.mover.at)))
        if itinerary.fault or not all(self._survey.holds(self._near, node) for node in itinerary.nodes):
            return []
        contests = contests and self._allows_contests
        deeds = slots_left(self._budget(dashes).turn) if contests or jumps else 0
        policy = replace(self._policy, deeds=deeds, jumps=jumps, contests=contests, tidy=False)
        search = self._search(itinerary, self._near, self._stages(dashes), policy, dashes)
        reached = search.reached()
        reached[list(search.places.crowd.inside)] = False
        return self._near.cells_of(np.flatnonzero(reached))

    def _search(
        self, itinerary: Itinerary, window: Lattice, stages: Sequence[Stage], policy: Policy, dashes: int
    ) -> Expedition:
        key = itinerary.legs, window, policy, dashes, tuple(stage.limit for stage in stages)
        if key not in self._searches:
            if len(self._searches) >= _MOST_KEPT or window.size > _WHOLE_BOARD:
                self._searches = {
                    old: kept for old, kept in self._searches.items() if kept.places.window == self._near
                }
            self._searches[key] = Expedition(
                itinerary.courses(window), stages, policy, self._budget(dashes).turn
            )
        return self._searches[key]

    def _own_cell(self) -> list[Cell]:
        grid, mover = self.situation.board.grid, self.situation.mover
        if self.options.via:
            return []
        return [
            grid.cell_at(grid.body_centre(mover.at, mover.creature.size)) if grid.is_gridless else mover.cell
        ]

    def _budget(self, dashes: int) -> Budget:
        return self._budgets[dashes - self._fewest_dashes]

    @cached_property
    def _budgets(self) -> list[Budget]:
        """As each number of Dashes leaves it, once it has stood up."""
        mover, units = self.situation.mover, self.situation.board.scene.units
        turns = [dashing(mover, dashes) for dashes in range(self._fewest_dashes, self._most_dashes + 1)]
        if mover.creature.prone and not self.options.crawl:
            turns = [turn.spending([standing_up(mover.creature)]) for turn in turns]
        return [Budget(mover.creature, self.situation.rules, turn, units) for turn in turns]

    def _speeds(self, budget: Budget) -> list[Speed]:
        chosen = self.options.speed
        return [chosen] if chosen and chosen in budget.speeds else list(budget.speeds)

    def _stages(self, dashes: int, stretch: float = 1) -> list[Stage]:
        stages = this_turn(self._budget(dashes), self._speeds(self._budget(dashes)))
        return stages if stretch == 1 else [replace(each, limit=each.limit * stretch + 2) for each in stages]

    @cached_property
    def _policy(self) -> Policy:
        options = self.options
        return Policy(
            jumps=options.jumps and not options.crawl,
            contests=self._allows_contests,
            falls=options.falls,
            take_off_range=self._range(jumps_kept=1) if options.jumps else 0,
        )

    @property
    def _allows_contests(self) -> bool:
        return self.options.contests and self.situation.rules.overrun_and_tumble

    @cached_property
    def _least_rate(self) -> float:
        situation = self.situation
        creature = situation.mover.creature
        return Tariff.of(
            situation.board, creature, situation.rules, situation.posture, self.options.crawl
        ).least_rate

    @cached_property
    def _jump_feet(self) -> float:
        situation = self.situation
        if not self.options.jumps:
            return 0
        return longest_jump(situation.mover.creature, situation.rules, situation.board.grid.cell_feet)

    @property
    def _rim(self) -> int:
        return self._survey.rim + math.ceil(self._jump_feet / self.situation.board.lattice.step_feet)

    @cached_property
    def _near(self) -> Lattice:
        """All that it could get to this turn."""
        start = Itinerary(self._survey, ()).nodes
        return self.situation.board.lattice.window(start, self._range(jumps_kept=0) + self._survey.rim)

    def _range(self, jumps_kept: int) -> int:
        """In nodes, how far it could get this turn with so many action jumps still to make."""
        whole = self.situation.board.lattice
        per_foot = (_OFF_LATTICE if whole.grid.is_gridless else 1) / max(self._least_rate, 1e-3)
        leap = self._jump_feet * ("action" in self.situation.rules.jumps)
        feet = max(
            per_foot * max((float(budget.full(speed)) for speed in budget.speeds), default=0)
            + leap * max(0, slots_left(budget.turn) - jumps_kept)
            for budget in self._budgets
        )
        return int(feet / whole.step_feet + 1e-9)


def _snapped(whole: Lattice, nodes: Sequence[Node], margin: int) -> Lattice:
    """A window that stays the same while the pointer moves a little, so that its search can be kept."""
    corners = [
        (a // margin * margin + step, b // margin * margin + step) for a, b in nodes for step in (0, margin)
    ]
    return whole.window(corners, margin)


def _no_route(fault: Fault) -> NoRoute:
    return NoRoute(headline="No route", why=(fault.text,), cause=fault)
