"""One level of a scene, compiled so that any creature's moves on it can be searched."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, compress
from operator import is_not

import numpy as np

from rules.board.geometry.arrays import Flags, Floats, Ints
from rules.board.geometry.grid import Grid, height_of, width_of
from rules.board.geometry.lattice import Lattice
from rules.board.geometry.walls import TOUCH, Hits, Walls
from rules.board.route import Fault
from rules.board.terrain.surface import OFF_BOARD, Spot, Surface, floor_of
from rules.creature import Creature, Size
from rules.errors import RuleError
from rules.scene import MAX_CELLS, MAX_WALLS, Point, Scene, Terrain

_MOST_NODES = 4_000_000
_DIRECTION_BITS = 0xFFFF


@dataclass(frozen=True, eq=False)
class _Links:
    """The steps that walls block. Doors open and low walls are flown over, so those are kept apart."""

    fixed: Ints  # Bits by node.
    doors: tuple[Hits, Ints]
    low: tuple[Hits, Ints]

    @classmethod
    def of(cls, walls: Walls, lattice: Lattice) -> "_Links":
        low = np.isfinite(walls.bottom) | np.isfinite(walls.top)
        hits, bits = walls.steps_blocked(lattice, walls.solid & ~low & ~walls.door)
        fixed = np.zeros(lattice.size, np.uint32)
        np.bitwise_or.at(fixed, hits.nodes, bits)
        doors = walls.steps_blocked(lattice, walls.solid & ~low & walls.door)
        return cls(fixed, doors, walls.steps_blocked(lattice, walls.solid & low))


@dataclass(frozen=True, eq=False)
class Board:
    """It never changes, so any thread may search it."""

    scene: Scene
    level: str
    lattice: Lattice
    walls: Walls
    surface: Surface
    _links: _Links
    _blocked: Ints  # By [node down, node across]: all but the low walls.

    @classmethod
    def of(cls, scene: Scene, level: str = "", previous: "Board | None" = None) -> "Board":
        """Whatever the scene shares with the previous board's is not compiled again."""
        level = level or scene.first_level
        if previous and previous.scene is scene and previous.level == level:
            return previous
        lattice = _checked_lattice(scene)
        if previous and (previous.lattice, previous.level) != (lattice, level):
            previous = None
        if previous and _same_surface(previous.scene, scene, level):
            surface = previous.surface
        else:
            surface = Surface.of(scene, level, lattice)
        if previous and (walls := _with_doors_of(scene, previous)):
            return cls._assembled(scene, level, lattice, walls, surface, previous._links)
        walls = Walls.of(scene, level)
        return cls._assembled(scene, level, lattice, walls, surface, _Links.of(walls, lattice))

    @classmethod
    def _assembled(
        cls, scene: Scene, level: str, lattice: Lattice, walls: Walls, surface: Surface, links: _Links
    ) -> "Board":
        blocked = links.fixed | surface.blocked.ravel()
        hits, bits = links.doors
        shut = walls.shut[hits.walls]
        np.bitwise_or.at(blocked, hits.nodes[shut], bits[shut])
        return cls(scene, level, lattice, walls, surface, links, blocked.reshape(surface.blocked.shape))

    @property
    def grid(self) -> Grid:
        return self.lattice.grid

    @cached_property
    def unlocked(self) -> "Board":
        """As it would be with every door open."""
        walls = replace(self.walls, shut=~self.walls.door)
        return self._assembled(self.scene, self.level, self.lattice, walls, self.surface, self._links)

    def blocked(self, window: Lattice, elevation: Floats, height: float) -> Ints:
        """For each node of a window, a bit for each direction that is closed to a one-cell body there."""
        blocked = self.lattice.cut(self._blocked, window)
        hits, bits = self._links.low
        if len(bits):
            a, b = self.lattice.node_of(hits.nodes)
            inside = (a > window.left) & (a < window.left + window.width - 1)
            inside &= (b > window.top) & (b < window.top + window.height - 1)
            nodes, walls, bits = window.index_of((a[inside], b[inside])), hits.walls[inside], bits[inside]
            ends = nodes + np.array(window.offsets)[np.bitwise_count((bits & _DIRECTION_BITS) - 1)]
            feet = np.maximum(elevation[nodes], elevation.take(ends, mode="clip"))
            met = (self.walls.bottom[walls] < feet + height) & (self.walls.top[walls] > feet)
            met &= self.walls.shut[walls]
            np.bitwise_or.at(blocked, np.asarray(nodes)[met], bits[met])
        return blocked

    def spots_under(self, at: Point, size: Size) -> tuple[Spot, ...]:
        """With no grid, only what lies under the body's centre counts."""
        return tuple(self._spot_at(point) for point in self.centres(at, size))

    def terrain_under(self, at: Point, size: Size) -> tuple[Terrain, ...]:
        return tuple(spot.terrain for spot in self.spots_under(at, size))

    def ground_under(self, at: Point, size: Size) -> float:
        """The height at which the body would stand, on top of any obstacle."""
        return max(spot.ground + spot.terrain.obstacle for spot in self.spots_under(at, size))

    def difficult_under(self, creature: Creature, at: Point, elevation: float) -> bool:
        return any(any(spot.difficulty(creature, elevation)) for spot in self.spots_under(at, creature.size))

    def centres(self, at: Point, size: Size) -> list[Point]:
        """Of each of a body's cells, or of its disc."""
        if self.grid.is_gridless:
            return [self.grid.body_centre(at, size)]
        return [self.grid.centre(cell) for cell in self.grid.body_cells(at, size)]

    def obstruction(self, size: Size, start: Point, end: Point, elevation: float) -> Fault | None:
        """What stops a body that does not squeeze, on a step or, with no grid, a straight line."""
        if not self.grid.holds(end, size):
            return Fault("solid", "That is past the edge of the map.")
        among = self.walls.blocking & self.walls.meeting(elevation, elevation + height_of(size))
        lines = list(zip(self.centres(start, size), self.centres(end, size), strict=True))
        met = [number for line in lines for number in self.walls.touching(*line, among)[:1].tolist()]
        met = met or self._walls_run_into(size, start, end, among & (self.walls.side == 0))
        if met:
            return self.wall_fault(max(met, key=lambda number: bool(self.walls.door[number])))
        for line in lines:
            for point in self._points_passed(*line):
                if self._spot_at(point).terrain.kind == "solid":
                    return Fault("solid", "Something solid is in the way.", cells=(self.grid.cell_at(point),))
        return None

    def wall_fault(self, number: int) -> Fault:
        name = self.walls.ids[number]
        wall = self.scene.walls[name]
        if wall.door:
            return Fault("door", f"A {wall.door} {'secret ' * wall.secret}door is in the way.", wall_id=name)
        return Fault(
            "wall", f"A {'' if wall.blocks == 'both' else 'one-way '}wall is in the way.", wall_id=name
        )

    def _walls_run_into(self, size: Size, start: Point, end: Point, among: Flags) -> list[int]:
        """Those that would newly divide the body's cells, or press into its disc."""
        if self.grid.is_gridless:
            before, after = (self.grid.body_centre(at, size) for at in (start, end))
            numbers, gaps = self.walls.distances(after, after, width_of(size) / 2 - TOUCH, among)
            _, earlier = self.walls.distances(
                before, before, math.inf, np.isin(np.arange(len(among)), numbers)
            )
            return list(numbers[gaps < earlier - TOUCH].tolist())
        return sorted(self._dividing(size, end, among) - self._dividing(size, start, among))

    def _dividing(self, size: Size, at: Point, among: Flags) -> set[int]:
        pairs = (pair for pair in combinations(self.centres(at, size), 2) if math.dist(*pair) < 1.5)
        return {number for pair in pairs for number in self.walls.touching(*pair, among).tolist()}

    def _points_passed(self, start: Point, end: Point) -> list[Point]:
        if self.grid.is_gridless:
            count = max(1, math.ceil(math.dist(start, end) * 8))
            return [(x, y) for x, y in np.linspace(start, end, count + 1)[1:].tolist()]
        if self.grid.is_hex or start[0] == end[0] or start[1] == end[1]:
            return [end]
        return [end, (start[0], end[1]), (end[0], start[1])]

    def _spot_at(self, point: Point) -> Spot:
        node = self.lattice.nearest(point)
        number = (
            self.surface.numbers.item(self.lattice.index_of(node)) if self.lattice.contains(node) else None
        )
        return self.surface.spots[OFF_BOARD if number is None else number]


def _checked_lattice(scene: Scene) -> Lattice:
    name = scene.name or "The scene"
    if scene.columns * scene.rows > MAX_CELLS:
        raise RuleError(
            f"{name} has {scene.columns:,} × {scene.rows:,} cells, and the limit is {MAX_CELLS:,}."
        )
    if len(scene.walls) > MAX_WALLS:
        raise RuleError(f"{name} has {len(scene.walls):,} walls, and the limit is {MAX_WALLS:,}.")
    lattice = Lattice.of(Grid.of(scene))
    if lattice.size > _MOST_NODES:
        raise RuleError(f"{name} is too long and narrow to search: {scene.columns:,} × {scene.rows:,} cells.")
    return lattice


def _same_surface(before: Scene, after: Scene, level: str) -> bool:
    return (before.paint, before.regions, floor_of(before, level)) == (
        after.paint,
        after.regions,
        floor_of(after, level),
    )


def _with_doors_of(scene: Scene, previous: Board) -> Walls | None:
    """The previous board's walls with this scene's doors, if nothing else about them differs."""
    old, new = previous.scene.walls, scene.walls
    if old is new:
        return previous.walls
    if list(old) != list(new):
        return None
    shut = previous.walls.shut.copy()
    for name in compress(new, map(is_not, old.values(), new.values())):
        before, after = old[name], new[name]
        if before == after:
            continue
        if not (before.door and after.door) or before.changed(door=after.door) != after:
            return None
        if after.is_on(previous.level):
            shut[previous.walls.ids.index(name)] = after.door != "open"
    return replace(previous.walls, shut=shut)
