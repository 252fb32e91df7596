"""Every jump that could gain something in a window."""

import math
from collections.abc import Iterator
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np

from rules.board.airspace import Airspace, flightpath
from rules.board.geometry.arrays import Flags, Floats, Ints, ahead, over
from rules.board.geometry.grid import Node, height_of
from rules.board.geometry.walls import Clipped, Hits
from rules.board.places import Places, node_of
from rules.board.search.states import Policy
from rules.board.tariff import LEVEL, STEP_HEIGHT
from rules.creature import Creature
from rules.jumping import JumpLimits, jump_limits, needs_run_up
from rules.movement.falling import HARMLESS_FALL
from rules.ruleset import JumpStyle, Ruleset

LONGEST_PLANNED = 30  # In cells.


class Leaps(NamedTuple):
    """Those with one offset and style."""

    offset: Node
    nodes: Ints
    style: JumpStyle
    running: bool


class _Ability(NamedTuple):
    limits: JumpLimits
    running: bool


def longest_jump(creature: Creature, rules: Ruleset, cell_feet: float) -> float:
    """In feet, from take-off to landing."""
    longest = max((float(jump_limits(creature, style).long) for style in rules.jumps), default=0)
    return min(longest + cell_feet, LONGEST_PLANNED * cell_feet)


def find_leaps(places: Places, policy: Policy) -> list[Leaps]:
    """They are kept with the places, since one plan makes several searches there."""
    if not policy.jumps or not places.creature.speed("walk"):
        return []
    found = []
    for style in places.situation.rules.jumps:
        if style != "action" or policy.allows_deeds:
            key = style, style == "action" and policy.deeds is None, policy.checks, policy.hazards
            if key not in places.leaps:
                places.leaps[key] = list(_Finder(places, policy, style).leaps())
            found += places.leaps[key]
    return found


class _Finder:
    def __init__(self, places: Places, policy: Policy, style: JumpStyle):
        self._places, self._policy, self._window, self._style = places, policy, places.window, style
        self._airspace = Airspace(places)
        self._abilities = [
            _Ability(jump_limits(places.creature, style, running=running), running)
            for running in ((False, True) if needs_run_up(places.creature, style) else (False,))
        ]
        self._hits: dict[Node, Hits] = {}
        self._tops: dict[Node, Floats] = {}

    def leaps(self) -> Iterator[Leaps]:
        for (a, b), count in self._rays():
            self._hits, self._tops = {}, {}
            for direction, steps in product(((a, b), (-a, -b)), range(1, count + 1)):
                yield from self._along(direction, steps)

    def _rays(self) -> Iterator[tuple[Node, int]]:
        """One of each pair of opposite directions, and how many steps along it may be in range."""
        window, cell_feet = self._window, self._window.grid.cell_feet
        feet = min(float(self._abilities[-1].limits.long) + cell_feet, LONGEST_PLANNED * cell_feet)
        radius = min(int(feet / window.step_feet + LEVEL), max(window.width, window.height))
        span = range(-radius, radius + 1)
        every = ((a, b) for a in span for b in span if math.gcd(a, b) == 1)
        for a, b in window.directions if window.grid.is_gridless else every:
            if (a, b) > (0, 0):
                yield (a, b), radius // max(abs(a), abs(b))

    def _along(self, direction: Node, steps: int) -> Iterator[Leaps]:
        offset = direction[0] * steps, direction[1] * steps
        span = self._airspace.span(offset)
        taken: dict[JumpStyle, Ints] = {}
        for limits, running in self._abilities:
            if span.needs(limits) > limits.long + LEVEL or (
                span.gap < LEVEL and self._places.tariff.is_level
            ):
                continue
            nodes = self._worthwhile(offset, limits.style, high=span.gap < LEVEL)
            if running and limits.style in taken:
                nodes = np.setdiff1d(nodes, taken[limits.style], assume_unique=True)
            if len(nodes):
                nodes = taken[limits.style] = self._clearing(direction, steps, nodes, limits)
            if len(nodes):
                yield Leaps(offset, nodes, limits.style, running)

    def _worthwhile(self, offset: Node, style: JumpStyle, *, high: bool) -> Ints:
        """A jump over plain ground gains nothing, unless its price is flat and the turn is short."""
        window, elevation = self._window, self._places.elevation
        (flat,) = window.flat([offset])
        possible = self._airspace.take_offs & ahead(self._landings, flat)
        if high:
            possible &= ahead(elevation, flat) - elevation >= STEP_HEIGHT - LEVEL
        elif style != "action":
            possible &= self._passing(self._rough, offset)
        elif self._policy.deeds is None:
            possible &= self._passing(self._barred, offset)
        elif window.fineness > 1:
            possible &= self._in_range & (self._sparse | self._passing(self._barred, offset))
        else:
            possible &= self._in_range
        nodes = np.flatnonzero(possible)
        down, across = np.divmod(nodes, window.width)
        across, down = across + offset[0], down + offset[1]
        return nodes[(across >= 0) & (across < window.width) & (down >= 0) & (down < window.height)]

    def _passing(self, flags: Flags, offset: Node) -> Flags:
        passed = self._window.flat([(0, 0), *flightpath(self._window.grid, offset).crossed, offset])
        return over(np.logical_or, flags, passed) if flags.any() else flags

    def _clearing(self, direction: Node, steps: int, nodes: Ints, limits: JumpLimits) -> Ints:
        places, offset = self._places, (direction[0] * steps, direction[1] * steps)
        (step,) = self._window.flat([direction])
        start, end = places.elevation[nodes], places.elevation[nodes + step * steps]
        top = start + self._airspace.span(offset).rise(limits) + LEVEL
        clear = (end <= top) & (start - end < HARMLESS_FALL) & (self._airspace.to_clear(offset, nodes) <= top)
        if len(self._walls.numbers) and clear.any():
            walls = self._wall_tops(direction)
            clear &= walls.take(np.arange(steps)[:, None] * step + nodes, mode="clip").max(0) <= top
        return nodes[clear]

    def _wall_tops(self, direction: Node) -> Floats:
        """By node, the top of the tallest wall that the body meets on one step in that direction."""
        if direction not in self._hits:
            self._hits[direction], self._hits[-direction[0], -direction[1]] = self._walls.hits(direction)
        if direction not in self._tops:
            places, walls, (nodes, numbers) = self._places, self._places.board.walls, self._hits[direction]
            met = walls.bottom[numbers] < places.elevation[nodes] + height_of(places.creature.size)
            tops = np.full(self._window.size, -np.inf)
            np.maximum.at(tops, nodes[met], walls.top[numbers[met]])
            self._tops[direction] = over(np.maximum, tops, places.shape)
        return self._tops[direction]

    @cached_property
    def _walls(self) -> Clipped:
        """An action jump must also see where it lands."""
        walls = self._places.board.walls
        return walls.clipped(
            self._window, walls.blocking | (walls.opaque & walls.shut & (self._style == "action"))
        )

    @cached_property
    def _from_the_mover(self) -> Ints:
        window, mover = self._window, self._places.situation.mover
        start = node_of(window, mover.at, mover.creature.size)
        return np.asarray(np.array(window.node_of(np.arange(window.size))) - np.array(start)[:, None])

    @cached_property
    def _in_range(self) -> Flags:
        return np.asarray(np.abs(self._from_the_mover).max(0) <= self._policy.take_off_range)

    @cached_property
    def _sparse(self) -> Flags:
        """With no grid, one take-off to a cell does for a jump that only saves movement."""
        return np.asarray((self._from_the_mover % self._window.fineness == 0).all(0))

    @cached_property
    def _landings(self) -> Flags:
        landings = self._airspace.landings
        if not self._policy.checks:
            landings = landings & ~self._airspace.hard_landings
        return landings if self._policy.hazards else landings & ~self._hazardous

    @cached_property
    def _hazardous(self) -> Flags:
        return self._places.under(self._places.tariff.hazardous)

    @cached_property
    def _barred(self) -> Flags:
        """Where walking may be impossible, and jumping not."""
        places = self._places
        barred = (np.isinf(places.rates("walk")) & places.body.fits) | self._hazardous
        barred[list(places.crowd.closed)] = True
        if not places.tariff.is_level:
            barred |= places.rises.any(1)
        return barred | (places.links != 0) if np.isfinite(places.board.walls.top).any() else barred

    @cached_property
    def _rough(self) -> Flags:
        """Where walking may be dearer than the straight line."""
        places = self._places
        rough = self._barred | ((places.rates("walk") > 1) & places.body.fits)
        if self._window.grid.is_gridless:
            return rough
        return rough | over(np.logical_or, places.links != 0, places.shape)
