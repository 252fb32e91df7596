"""Every jump that could gain something in a window."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from rules.board.airspace import Airspace, flightpath
from rules.board.arrays import Flags, Floats, Ints, ahead, over
from rules.board.grid import Node, height_of
from rules.board.places import Places
from rules.board.search.states import Policy
from rules.board.tariff import LEVEL, STEP_HEIGHT
from rules.board.walls import Clipped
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
    if not policy.jumps or not places.creature.speed("walk"):
        return []
    return list(_Finder(places, policy).leaps())


class _Finder:
    def __init__(self, places: Places, policy: Policy):
        self._places, self._policy, self._window = places, policy, places.window
        self._airspace = Airspace(places)
        creature, styles = places.creature, places.situation.rules.jumps
        self._abilities = [
            _Ability(jump_limits(creature, style, running=running), running)
            for style in styles
            for running in ((False, True) if needs_run_up(creature, style) else (False,))
            if style != "action" or policy.allows_deeds
        ]
        self._walls: dict[tuple[Node, bool], Floats] = {}

    def leaps(self) -> Iterator[Leaps]:
        for direction, count in self._rays():
            self._walls.clear()
            for steps in range(1, count + 1):
                yield from self._along(direction, steps)

    def _rays(self) -> Iterator[tuple[Node, int]]:
        window, places = self._window, self._places
        feet = longest_jump(places.creature, places.situation.rules, window.grid.cell_feet)
        radius = min(int(feet / window.step_feet + LEVEL), max(window.width, window.height))
        span = range(-radius, radius + 1)
        every = ((a, b) for a in span for b in span if math.gcd(a, b) == 1)
        for a, b in window.directions if window.grid.is_gridless else every:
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
        elif style != "action" or self._policy.deeds is None:
            passed = window.flat([(0, 0), *flightpath(window.grid, offset).crossed, offset])
            possible &= over(np.logical_or, self._barred if style == "action" else self._rough, passed)
        nodes = np.flatnonzero(possible)
        down, across = np.divmod(nodes, window.width)
        across, down = across + offset[0], down + offset[1]
        return nodes[(across >= 0) & (across < window.width) & (down >= 0) & (down < window.height)]

    def _clearing(self, direction: Node, steps: int, nodes: Ints, limits: JumpLimits) -> Ints:
        places, offset = self._places, (direction[0] * steps, direction[1] * steps)
        (step,) = self._window.flat([direction])
        start, end = places.elevation[nodes], places.elevation[nodes + step * steps]
        top = start + self._airspace.span(offset).rise(limits) + LEVEL
        clear = (end <= top) & (start - end < HARMLESS_FALL) & (self._airspace.to_clear(offset, nodes) <= top)
        if clear.any():
            walls = self._wall_tops(direction, sighted=limits.style == "action")
            clear &= walls.take(np.arange(steps)[:, None] * step + nodes, mode="clip").max(0) <= top
        return nodes[clear]

    def _wall_tops(self, direction: Node, *, sighted: bool) -> Floats:
        """By node, the top of the tallest wall that the body meets on one step in that direction."""
        if (direction, sighted) not in self._walls:
            places, walls = self._places, self._places.board.walls
            nodes, numbers = (self._in_sight if sighted else self._in_the_way).hits(direction)[0]
            met = walls.bottom[numbers] < places.elevation[nodes] + height_of(places.creature.size)
            tops = np.full(self._window.size, -np.inf)
            np.maximum.at(tops, nodes[met], walls.top[numbers[met]])
            self._walls[direction, sighted] = over(np.maximum, tops, places.shape)
        return self._walls[direction, sighted]

    @cached_property
    def _in_the_way(self) -> Clipped:
        walls = self._places.board.walls
        return walls.clipped(self._window, walls.blocking)

    @cached_property
    def _in_sight(self) -> Clipped:
        walls = self._places.board.walls
        return walls.clipped(self._window, walls.blocking | (walls.opaque & walls.shut))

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
