"""A level's paint and regions, compiled: what lies at each node."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from rules.board.geometry.arrays import Flags, Floats, Ints, ahead
from rules.board.geometry.grid import height_of
from rules.board.geometry.lattice import Lattice
from rules.board.terrain.paint import PLAIN, terrain_layer
from rules.creature import Creature, Size
from rules.scene import Region, Scene, Terrain

OFF_BOARD = 0  # The number of the spot beyond the edge, which is solid.


class Spot(NamedTuple):
    """One mix of paint and regions. Each node has the number of one."""

    terrain: Terrain
    regions: tuple[Region, ...]
    ground: float  # On the scale of a token's elevation.

    def regions_met(self, size: Size, elevation: float) -> list[Region]:
        top = elevation + height_of(size)
        return [
            region
            for region in self.regions
            if (region.bottom is None or region.bottom < top)
            and (region.top is None or region.top > elevation)
        ]

    def difficulty(self, creature: Creature, elevation: float) -> tuple[bool, bool]:
        """Whether it is difficult on the ground, and whether it is in the air, as a web between trees is."""
        met = self.regions_met(creature.size, elevation)
        aloft = [
            region.bottom is not None and region.bottom > self.ground and elevation > self.ground
            for region in met
            if region.difficult and creature.side not in region.spares
        ]
        return self.terrain.difficult or not all(aloft), any(aloft)


@dataclass(frozen=True, eq=False)
class Surface:
    spots: tuple[Spot, ...]
    numbers: Ints  # By [node down, node across].
    blocked: Ints  # A bit for each direction that ends in a solid cell or passes the corner of one.
    tariffs: dict[object, Any] = field(default_factory=dict)  # Price lists, by the kind of mover.

    @classmethod
    def of(cls, scene: Scene, level: str, lattice: Lattice) -> "Surface":
        floor = floor_of(scene, level)
        palette, index = terrain_layer(scene, level)
        terrains = (PLAIN.changed(kind="solid"), *palette)
        spots = [Spot(terrain, (), floor + terrain.ground) for terrain in terrains]
        numbers = lattice.spread(index.astype(np.intp) + 1, OFF_BOARD)
        for region in scene.regions.values():
            if region.is_on(level) and (region.difficult or region.multipliers):
                _lay_region(region, lattice, spots, numbers.ravel())
        solid = np.array([spot.terrain.kind == "solid" for spot in spots])[numbers.ravel()]
        return cls(tuple(spots), numbers, _solid_bits(solid, lattice).reshape(numbers.shape))

    @cached_property
    def highest(self) -> float:
        return max(spot.ground + spot.terrain.obstacle for spot in self.spots)

    @cached_property
    def solid(self) -> Flags:
        """By spot, as is the next."""
        return np.array([spot.terrain.kind == "solid" for spot in self.spots])

    @cached_property
    def obstacles(self) -> Floats:
        return np.array([spot.terrain.obstacle for spot in self.spots], np.float64)


def floor_of(scene: Scene, level: str) -> float:
    """The height of unpainted ground."""
    return next((each.bottom or 0 for each in scene.levels if each.id == level), 0)


def _lay_region(region: Region, lattice: Lattice, spots: list[Spot], numbers: Ints) -> None:
    inside = _nodes_in(region, lattice)
    inside = inside[numbers[inside] != OFF_BOARD]
    before, which = np.unique(numbers[inside], return_inverse=True)
    numbers[inside] = len(spots) + which
    spots += [spots[old]._replace(regions=(*spots[old].regions, region)) for old in before.tolist()]


def _nodes_in(region: Region, lattice: Lattice) -> Ints:
    import shapely  # Slow to load, and most scenes have no region.

    found = [np.empty(0, np.intp)]
    for polygon in region.polygons:
        if len(polygon.outline) < 3:
            continue
        window = lattice.window(map(lattice.nearest, polygon.outline), 2)
        if window.width > 0 and window.height > 0:
            shape = shapely.Polygon(polygon.outline, [hole for hole in polygon.holes if len(hole) > 2])
            a, b = window.node_of(np.arange(window.size))
            inside = shapely.intersects_xy(shape, *lattice.point_of((a, b)))
            found.append(np.asarray(lattice.index_of((a[inside], b[inside]))))
    return np.unique(np.concatenate(found))


def _solid_bits(solid: Flags, lattice: Lattice) -> Ints:
    bits = np.zeros(lattice.size, np.uint32)
    for direction, (a, b) in enumerate(lattice.directions):
        blocked = ahead(solid, lattice.offsets[direction])
        if abs(a) == abs(b) and not lattice.grid.is_hex:
            blocked = blocked | ahead(solid, a) | ahead(solid, b * lattice.width)
        bits |= blocked.astype(np.uint32) << direction
    return bits
