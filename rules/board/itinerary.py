"""The stops that the GM has set, and the route through them that a search has found."""

from collections.abc import Sequence
from functools import cached_property

from rules.board.geometry.grid import Node, height_of
from rules.board.geometry.lattice import Lattice
from rules.board.heights import cruising, in_cell_lengths, slopes
from rules.board.places import node_of
from rules.board.pricing.path import price
from rules.board.route import Fault, Route, Stride, Waypoint
from rules.board.search.expedition import Course, Expedition
from rules.board.search.tracing import traced
from rules.board.survey import Survey
from rules.board.tariff import LEVEL, Posture, posture_of
from rules.scene import Point


class Itinerary:
    def __init__(self, survey: Survey, stops: Sequence[Waypoint]):
        self._survey, self.stops = survey, stops
        self._situation = situation = survey.situation
        self._board, self._creature = situation.board, situation.mover.creature

    @cached_property
    def nodes(self) -> list[Node]:
        """The start first."""
        return [self._node_for(at) for at in (self._situation.mover.at, *(stop.at for stop in self.stops))]

    @property
    def target(self) -> Node:
        return self.nodes[-1]

    @property
    def last_posture(self) -> Posture:
        return self._postures[-1]

    @property
    def goes_nowhere(self) -> bool:
        return len(set(self.nodes)) == 1 and len(set(self._postures)) == 1

    @cached_property
    def legs(self) -> tuple[tuple[Node, Posture], ...]:
        """Where each starts, and the posture that it is searched in."""
        postures = self._postures
        return tuple(zip(self.nodes, map(cruising, postures, postures[1:]), strict=False))

    @cached_property
    def fault(self) -> Fault | None:
        if not self._board.grid.holds(self._situation.mover.at, self._creature.size):
            return Fault("solid", f"{self._creature.label} is off the map.")
        if not all(self._board.grid.holds(stop.at, self._creature.size) for stop in self.stops):
            return Fault("solid", "That is past the edge of the map.")
        if any(posture.lift not in (0, self._situation.posture.lift) for posture in self._postures):
            return Fault("no-speed", f"{self._creature.label} cannot fly.")
        return None

    def courses(self, window: Lattice) -> list[Course]:
        return [
            Course(self._survey.of(window, posture), window.index_of(node)) for node, posture in self.legs
        ]

    def route(self, search: Expedition, deeds: int, dashes: int) -> Route | None:
        arrival = search.arrival(search.places.window.index_of(self.target), deeds)
        if arrival is None:
            return None
        hops, strides, at = arrival.hops(), list[Stride](), self._situation.mover.at
        for leg, stop in enumerate(self.stops):
            own = traced([hop for hop in hops if search.leg_of[hop.graph] == leg], at, stop.at)
            if self._postures[leg] != self._postures[leg + 1]:
                own = self._sloping(strides, at, own, leg)
            strides += own
            at = strides[-1].at if strides else at
        route = price(self._survey, strides, dashes=dashes, contests=True)
        return None if route.faults else route

    def _sloping(self, earlier: list[Stride], start: Point, strides: list[Stride], leg: int) -> list[Stride]:
        grid, (before, after) = self._board.grid, self._postures[leg : leg + 2]
        heights = self._height(start, before), self._height(self.stops[leg].at, after)
        if abs(heights[0] - heights[1]) < LEVEL:
            return [stride._replace(elevation=heights[0]) for stride in strides]
        parts = in_cell_lengths(start, strides) if grid.is_gridless else strides
        ways = list(slopes(start, parts, heights, grid.cell_feet, early=self.legs[leg][1] == after))
        sound = (way for way in ways[:-1] if not price(self._survey, earlier + way, contests=True).faults)
        return next(sound, ways[-1])

    def _height(self, at: Point, posture: Posture) -> float:
        if posture.altitude is not None:
            return posture.altitude
        node = self._node_for(at)
        places = self._survey.around([node], posture)
        return float(places.elevation[places.window.index_of(node)])

    @cached_property
    def _postures(self) -> list[Posture]:
        postures = [self._situation.posture]
        for at, elevation in self.stops:
            kept = elevation is None or elevation == postures[-1].altitude
            postures.append(
                postures[-1] if kept else posture_of(self._board, self._creature, at, elevation or 0)
            )
        return postures

    def _node_for(self, at: Point) -> Node:
        """With no grid, the nearest one that is not behind a wall."""
        lattice, size, walls = self._board.lattice, self._creature.size, self._board.walls
        a, b = nearest = node_of(lattice, at, size)
        if not lattice.grid.is_gridless:
            return nearest
        centre, feet = lattice.grid.body_centre(at, size), self._situation.mover.elevation
        among = walls.blocking & walls.meeting(feet, feet + height_of(size))
        around = ((a + da, b + db) for da, db in ((0, 0), *lattice.grid.directions))
        return next(
            (node for node in around if not len(walls.touching(centre, lattice.point_of(node), among))),
            nearest,
        )
