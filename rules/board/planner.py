"""Where a creature can go, and the best way there."""

import logging
import math
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from rules.board.geometry.arrays import Floats, Ints
from rules.board.geometry.grid import height_of
from rules.board.mover.melee import strikes
from rules.board.mover.posture import GROUND, LEVEL, elevation_of
from rules.board.mover.view import MoverView
from rules.board.pricing.path import price, route_of, straight
from rules.board.pricing.walk import Walk
from rules.board.route import Fault, NoRoute, Options, Place, Reach, ReachTree, Route, Step, Stride, Waypoint
from rules.board.search.arcs import longest
from rules.board.search.causes import cause, refusal, unfit
from rules.board.search.choosing import in_order, merits
from rules.board.search.heights import Stop
from rules.board.search.journey import Goal, Journey
from rules.board.search.limits import Policy
from rules.board.search.reaching import cells_by_layer, reach_tree, stances
from rules.board.search.records import LABEL
from rules.board.search.searching import Move, Stopper, TooWideError, used_by
from rules.board.search.space import Space
from rules.board.search.straightening import straightened
from rules.board.situation import Situation
from rules.errors import RuleError
from rules.reasons import from_sheet
from rules.scene import Point

_log = logging.getLogger(__name__)


class Planner:
    """It keeps its searches, so another target is cheap. Use it from one thread at a time, `cancel` aside."""

    def __init__(self, situation: Situation, options: Options | None = None):
        self.situation, self.options = situation, options or Options()
        self._near, self._far = Stopper(), Stopper()
        contests = self.options.contests and situation.rules.overrun_and_tumble
        self._policy = Policy(
            self.options.prefer, self.options.jumps, contests, self.options.falls, self.options.speed
        )

    def cancel(self, *, everything: bool = False) -> None:
        """End the question that another thread is asking, which raises a RuleError there.

        The search of this turn goes on unless `everything` is set, since the next target needs it too.
        """
        self._far.set(True)
        self._near.set(everything)

    def reach(self) -> Reach:
        self._begin()
        journey, policy = self._nearby(), self._policy._replace(prefer="any")
        view, dashes, on_foot = journey.view, journey.dashes, policy._replace(jumps=False)
        fault = refusal(view)
        groups = [
            [(dashes[0], on_foot._replace(contests=False))],
            [(each, on_foot) for each in dashes if each > dashes[0] or policy.contests],
            [(each, policy) for each in dashes if policy.jumps],
        ]
        move, dash, jump = cells_by_layer(journey, [[]] * 3 if fault or self._stop_fault(journey) else groups)
        if not self.options.via:
            grid, size = view.lattice.grid, view.creature.size
            move |= {
                grid.cell_at(grid.body_centre(view.token.at, size)) if grid.is_gridless else view.token.cell
            }
        count, left = (
            len(move) + len(dash) + len(jump),
            f"{view.creature.label} has {journey.budget(dashes[0]).left_text}.",
        )
        return Reach(
            headline=f"{count} {'cell' if count == 1 else 'cells'} in reach",
            reasons=(fault.reason if fault else from_sheet("note", left, view.creature),),
            move=move,
            dash=dash,
            jump=jump,
        )

    def stances(self, level: str) -> tuple[Ints, Floats]:
        """For Headlong's own use: the node and the height of each place on that level where it can end."""
        self._begin()
        journey = self._nearby()
        if refusal(journey.view):
            token, own = (
                journey.view.token,
                level == journey.view.board.level
                and journey.view.lattice.grid.holds(journey.view.token.at, "medium"),
            )
            return np.array(
                [journey.view.lattice.index_for(token.at, token.creature.size)] * own, np.int64
            ), np.array([token.elevation] * own)
        return stances(journey, journey.dashes[0], self._policy._replace(prefer="any"), level)

    def tree(self) -> ReachTree:
        """What `route` would give for each place in reach. With no grid, no route is pulled straight."""
        self._begin()
        stuck = refusal(self._view) or self._stop_fault(self._journey)
        return ReachTree((), ()) if stuck else reach_tree(self._journey, self._policy)

    def route(self, to: Point, elevation: float | None = None, level: str = "") -> Route | NoRoute:
        """The best that arrives this turn, else the best of any length. An empty `level` is its own."""
        return self._route(Waypoint(to, elevation), level, self._policy)

    def approach(self, target_id: str) -> Route | NoRoute:
        """To the best place from which that token is in its melee reach."""
        self._begin()
        view, journey = self._view, self._journey
        target = next((each for each in (*view.group.others, *view.group.held) if each.id == target_id), None)
        if target is None:
            raise RuleError(f"There is no other creature with the id {target_id!r}.")
        if not view.lattice.grid.holds(view.token.at, view.creature.size) or self._stop_fault(journey):
            return _no_route(refusal(view) or self._stop_fault(journey))
        board, theirs = view.board.on(target.level), target.creature.size
        node, feet = (
            np.array([view.lattice.index_for(target.at, theirs)]),
            np.array([elevation_of(board, target)]),
        )
        # Reach is the same from either end, and a rider strikes from anywhere on its mount.
        struck = strikes(
            board,
            view.rules.diagonals,
            theirs,
            self.situation.mover.creature.reach,
            view.creature.size,
            node,
            feet,
        )

        def places(space: Space) -> Ints:
            found = []
            for layer in (layer for layer in space.layers if layer.board is board):
                held = struck.at_height(
                    feet,
                    theirs,
                    layer.costs.footings["elevation"][layer.kinds[struck.nodes]],
                    view.creature.size,
                )
                found.append(space.place(layer, struck.nodes[held]))
            beside = np.unique(np.concatenate(found))
            return beside[space.rests(beside)]

        last = journey.stops[-1]
        end = last if board is last.layer.board else Stop(view.layer(board.level, GROUND), int(node[0]))
        goal, space = Goal(end, places), journey.space(last, end)
        if not self.options.via and space.place(*last) in places(space):
            return price(view, [], dashes=journey.dashes[0])
        if fault := refusal(view):
            return _no_route(fault)
        if not len(places(space)):
            text = f"There is no place from which {view.creature.label} can reach {target.creature.label}."
            return _no_route(Fault("occupied", text, token_id=target.id))
        return self._best(goal, self._policy, None)

    def safer(self, route: Route) -> Route | None:
        """The best route with no check, action, fall or hazard, and if possible no opportunity attack."""
        if not route.is_risky:
            return None
        end, careful = route.steps[-1], self._policy._replace(contests=False, falls=False, careful=True)
        for provokes in (False, True) if route.is_hazardous else (False,):
            found = self._route(
                Waypoint(end.at, end.elevation), end.level, careful._replace(provokes=provokes)
            )
            if isinstance(found, Route):
                return found
        return None

    def anyway(self, to: Point, elevation: float | None = None) -> Route:
        """Straight through each waypoint, with every rule that this breaks."""
        view, strides = self._view, list[Stride]()
        at, height = view.token.at, view.token.elevation
        speeds = (self.options.speed,) if self.options.speed else ()
        for stop in (*self.options.via, Waypoint(to, elevation)):
            stride = Stride(
                stop.at, stop.elevation, speeds=speeds, level=stop.level if isinstance(stop, Place) else ""
            )
            strides += straight(
                view.lattice.grid, at, stride, height, diagonal=view.rules.diagonals != "none"
            )
            at, height = stop.at, height if stop.elevation is None else stop.elevation
        return price(view, strides, dashes=self._journey.dashes[0])

    def follow(self, steps: Iterable[Step], dashes: int = 0) -> Route:
        """Steps that were planned elsewhere, priced in this situation with every rule that they break."""
        strides = (step.stride for step in steps if step.expense.feet or step.shortcut)
        return price(self._view, strides, dashes=dashes, contests=True)

    @cached_property
    def _journey(self) -> Journey:
        return self._journey_within(math.inf)

    @property
    def _view(self) -> MoverView:
        return self._journey.view

    def _journey_within(self, cells: float) -> Journey:
        given = self.situation
        view = MoverView(
            given.board, given.rules, given.mover, given.others, crawl=self.options.crawl, within=cells
        )
        return Journey(view, self.options, self._near, self._far)

    def _nearby(self) -> Journey:
        """Shading the reach needs neither far creatures nor attacks."""
        return self._journey_within(self._range(self._journey, self._journey.dashes[-1]))

    def _begin(self) -> None:
        self._near.set(False)
        self._far.set(False)

    def _range(self, journey: Journey, dashes: int) -> float:
        """In cells, no less than how far it could get this turn."""
        view, budget = journey.view, journey.budget(dashes)
        scene, cell = view.board.scene, view.lattice.grid.cell_feet
        if scene.stairs or any(
            (each or 1) < 1 or each == 0
            for region in scene.regions.values()
            for each in region.multipliers.values()
        ):
            return math.inf
        flat = [way for way in view.ways if way.flat_cost is not None] if self.options.jumps else []
        leaps = sum(longest(way, cell) * (2 if way.deed else 1) for way in flat)
        leaps += sum(longest(way, cell) for way in view.traits.teleports)
        return (
            max((float(budget.full(speed)) for speed in budget.speeds), default=0) * 1.1 + leaps
        ) / cell + 1

    def _stop_fault(self, journey: Journey, *more: Waypoint) -> Fault | None:
        view = journey.view
        grid, size, ceiling = view.lattice.grid, view.creature.size, view.board.scene.ceiling
        for stop in (*self.options.via, *more):
            if not grid.holds(stop.at, size):
                return Fault("solid", "That is past the edge of the map.")
            raised = stop.elevation is not None and stop.elevation > max(
                view.token.elevation, view.board.ground_under(stop.at, size)
            )
            if raised and ceiling is not None and (stop.elevation or 0) + height_of(size) > ceiling + LEVEL:
                return Fault("ceiling", "That is above the ceiling.")
        return None

    def _route(self, to: Waypoint, level: str, policy: Policy) -> Route | NoRoute:
        self._begin()
        view, journey = self._view, self._journey
        if fault := refusal(view) or self._stop_fault(journey, to):
            return _no_route(fault)
        start, end = journey.stops[0], journey.stop_after(journey.stops[-1], to, level)
        if any(
            stop.layer.posture.lift not in (0, start.layer.posture.lift) for stop in (*journey.stops, end)
        ):
            return _no_route(Fault("no-speed", f"{view.creature.label} cannot fly."))
        if all(stop == end for stop in journey.stops):
            return price(view, [], dashes=journey.dashes[0])
        if fault := unfit(view, end):
            return _no_route(fault)
        return self._best(Goal.at(end), policy, to.at)

    def _best(self, goal: Goal, policy: Policy, to: Point | None) -> Route | NoRoute:
        journey = self._journey
        try:
            if route := self._this_turn(goal, policy._replace(stretched=True), to):
                return route
            found, start, end = journey.beyond_the_turn(policy, goal)
            places = goal.places(found.space) if end is goal.stop else np.empty(0, np.int64)
            if not len(arrivals := found.at(places)):
                target = (
                    Stop(found.space.layers[places[0] // found.space.size], int(places[0] % found.space.size))
                    if len(places)
                    else end
                )
                return _no_route(
                    cause(found, start, target, policy, self._far) if not policy.careful else None
                )
        except TooWideError as error:
            return _no_route(Fault("too-far", str(error)))
        labels = found.labels[arrivals]
        route = self._priced(
            found.moves_to(int(arrivals[np.lexsort((labels["rank"], labels["cost"]))[0]])),
            journey.dashes[0],
            to,
        )
        if route.faults:
            _log.error("The pricing refused a route that the search found: %s %s", route.faults, route.path)
            return _no_route(
                Fault(
                    "internal",
                    f"A fault in Headlong: it found a way and then refused it. {route.faults[0].text}",
                )
            )
        return route

    def _this_turn(self, goal: Goal, policy: Policy, to: Point | None) -> Route | None:
        journey, lattice = self._journey, self._view.lattice
        (a, b), (c, d) = lattice.node_of(journey.stops[0].node), lattice.node_of(goal.stop.node)
        apart = max(abs(c - a), abs(d - b)) / lattice.fineness if to else 0
        best: tuple[list[int], Route] | None = None
        for dashes in journey.dashes:
            ideal = np.zeros(1, LABEL)
            ideal["used"] = used_by(journey.budget(dashes))
            if apart > self._range(journey, dashes) or (
                best and best[0] <= merits(ideal, dashes, policy)[0].tolist()
            ):
                continue
            found = journey.this_turn(dashes, policy, goal.stop)
            arrivals = found.at(goal.places(found.space))
            rows = merits(found.labels[arrivals], dashes, policy)
            for row in in_order(rows).tolist()[:8]:
                if best and best[0] <= rows[row].tolist():
                    break
                route = self._priced(found.moves_to(int(arrivals[row])), dashes, to)
                if route.within_turn and not route.faults:
                    best = rows[row].tolist(), route
        return best[1] if best else None

    def _priced(self, moves: Sequence[Move], dashes: int, to: Point | None) -> Route:
        view = self._view
        walk = Walk(view, contests=True)
        if view.lattice.grid.is_gridless and moves:
            # The true ends lie near the first and the last node, and not on them.
            layer, node = view.start
            first = Move(
                Stride(view.lattice.at_for(node, view.creature.size), speeds=moves[0].stride.speeds), layer
            )
            last = (
                [Move(Stride(to, speeds=moves[-1].stride.speeds), moves[-1].layer)]
                if to and not moves[-1].stride.motion
                else []
            )
            waypoints = [
                view.lattice.at_for(stop.node, view.creature.size) for stop in self._journey.stops[1:]
            ]
            for ends in (last, []):
                walk = Walk(view, contests=True)
                for move in straightened(walk, [first, *moves, *ends], waypoints):
                    walk.take(*move)
                if not walk.faults and walk.steps[-1].can_stop:
                    break
        else:
            for move in moves:
                walk.take(*move)
        return route_of(walk, dashes)


def _no_route(fault: Fault | None) -> NoRoute:
    fault = fault or Fault("terrain", "There is no such way.")
    return NoRoute(headline="No route", reasons=(fault.reason,), cause=fault)
