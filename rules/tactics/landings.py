"""One jump from where a token stands: where it may land, what it must clear, and the move that makes it."""

import math
from collections.abc import Iterator

import numpy as np

from rules.board.airspace import Airspace
from rules.board.geometry.grid import Node
from rules.board.leaping import judge_jump
from rules.board.places import Places, node_of
from rules.board.pricing.path import price
from rules.board.pricing.spending import dashes_left
from rules.board.route import Route, Stride
from rules.board.search.leaps import longest_jump
from rules.board.situation import Situation
from rules.board.survey import Survey
from rules.board.tariff import STEP_HEIGHT
from rules.jumping import RUN_UP_FEET
from rules.leap import Leap
from rules.ruleset import JumpStyle
from rules.scene import Cell, Point


class Jumper:
    def __init__(self, situation: Situation, style: JumpStyle | None, *, running: bool):
        """`running` lets it step away and back for a run-up."""
        self._situation, self._style, self._survey = situation, style, Survey(situation)
        self._lattice, self._size = situation.board.lattice, situation.mover.creature.size
        self._start = node_of(self._lattice, situation.mover.at, self._size)
        self._run_up = next(self._run_ups(), []) if running else []

    def landings(self) -> frozenset[Cell]:
        mover, grid = self._situation.mover, self._lattice.grid
        radius = math.ceil(
            longest_jump(mover.creature, self._situation.rules, grid.cell_feet) / self._lattice.step_feet
        )
        box = self._lattice.window([self._start], radius)
        places = self._survey.of(
            self._lattice.window([self._start], radius + self._survey.rim), self._situation.posture
        )
        running = bool(self._run_up) or (mover.turn.run_up >= RUN_UP_FEET and not mover.creature.prone)
        start = places.window.index_of(self._start)
        return frozenset(
            cell
            for cell in filter(grid.contains, box.cells_of(np.arange(box.size)))
            if (
                offset := self._offset(
                    grid.at_for(grid.centre(cell), self._size) if grid.is_gridless else cell
                )
            )
            != (0, 0)
            and self._is_a_jump(places, start, offset)
            and not judge_jump(places, start, offset, self._style, running=running).fault
        )

    def leap(self, at: Point) -> Leap:
        """The jump to there, as it would be described with no map."""
        offset = self._offset(at)
        places = self._places(offset)
        airspace, start = Airspace(places), places.window.index_of(self._start)
        end = start + places.window.flat([offset])[0]
        gap, rise = airspace.span(offset).gap, places.elevation.item(end) - places.elevation.item(start)
        difficult, running = bool(airspace.hard_landings[end]), bool(self._run_up)
        if not gap and rise >= STEP_HEIGHT:
            return Leap(kind="ledge", feet=rise, running=running, difficult_landing=difficult)
        obstacle = airspace.to_clear(offset, np.array([start])).item() - places.elevation.item(start)
        obstacle = round(obstacle, 2) if 0 < obstacle < math.inf else 0
        return Leap(feet=round(gap, 2), running=running, obstacle=obstacle, difficult_landing=difficult)

    def route(self, at: Point) -> Route:
        """With a run-up or a Dash only if it needs one, and no action if it can do without."""
        jump = Stride(at, motion="jump", style=self._style)
        paths = [[jump], [*self._run_up, jump]] if self._run_up else [[jump]]
        dashes = range(min(1, dashes_left(self._situation.mover)) + 1)
        routes = [price(self._survey, path, dashes=count) for path in paths for count in dashes]
        return min(
            routes,
            key=lambda route: (
                bool(route.faults),
                not route.within_turn,
                len(route.deeds),
                -len(route.steps) * bool(route.faults),
            ),
        )

    @staticmethod
    def _is_a_jump(places: Places, start: int, offset: Node) -> bool:
        """To the next cell it is only a step, unless that is up a ledge."""
        rise = places.elevation.item(start + places.window.flat([offset])[0]) - places.elevation.item(start)
        return Airspace(places).span(offset).gap > 0 or rise >= STEP_HEIGHT

    def _run_ups(self) -> Iterator[list[Stride]]:
        grid, at = self._lattice.grid, self._situation.mover.at
        laps = math.ceil(RUN_UP_FEET / 2 / grid.cell_feet)
        cell = self._situation.mover.cell
        spots = (
            [(at[0] + a, at[1] + b) for a, b in grid.directions]
            if grid.is_gridless
            else grid.neighbours(cell)
        )
        ways = [[Stride(spot, speeds=("walk",)), Stride(at, speeds=("walk",))] * laps for spot in spots]
        priced = [(price(self._survey, way), way) for way in ways]
        for route, way in sorted(priced, key=lambda pair: (pair[0].cost, len(pair[0].provokes))):
            if not route.faults and all(step.motion in ("walk", "stand") for step in route.steps):
                yield way

    def _offset(self, at: Point) -> Node:
        a, b = node_of(self._lattice, at, self._size)
        return a - self._start[0], b - self._start[1]

    def _places(self, offset: Node) -> Places:
        end = self._start[0] + offset[0], self._start[1] + offset[1]
        return self._survey.around([self._start, end], self._situation.posture)
