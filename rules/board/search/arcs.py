"""The kernel's tables of jumps and teleports: every offset that each way reaches, and what it passes over."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product

import numpy as np

from rules.board.geometry.arrays import Array, Ints
from rules.board.geometry.distance import distance, metric_of
from rules.board.geometry.grid import Node, height_of
from rules.board.geometry.lattice import Lattice
from rules.board.geometry.lines import Flightpath, flightpath
from rules.board.geometry.wall_index import STOPS_MOVES, STOPS_SIGHT, WallIndex
from rules.board.mover.crowd import enemies_that_close
from rules.board.mover.posture import LEVEL
from rules.board.search.records import ACTION, ARC, BONUS_ACTION, WAY, Jumps
from rules.board.search.space import Space, tie_of
from rules.effects.traits import Teleport
from rules.jumping import RUN_UP_FEET, JumpWay
from rules.ruleset import Diagonals

LONGEST_PLANNED = 30  # In cells.
Way = JumpWay | Teleport

_SLOTS = {None: 0, "action": ACTION, "bonus_action": BONUS_ACTION}
_NO_WALLS = WallIndex.empty()
_NO_JUMPS = Jumps(
    np.empty(0, WAY), np.empty(0, ARC), np.empty(0, np.int64), *_NO_WALLS, np.empty((0, 6)), 0.0, 0.0, 0
)


def longest(way: Way, cell_feet: float) -> float:
    """In feet, from take-off to landing."""
    feet = way.feet if isinstance(way, Teleport) else way.widest_gap(cell_feet) + cell_feet
    return min(feet, LONGEST_PLANNED * cell_feet)


def run_up_steps(lattice: Lattice) -> int:
    return math.ceil(RUN_UP_FEET / lattice.step_feet - 1e-9)


def jump_tables(space: Space, ways: Sequence[Way], foot_cost: float) -> Jumps:
    """`foot_cost` is what a foot of the walk speed costs on the kernel's scale."""
    if not ways:
        return _NO_JUMPS
    view, lattice, size = space.view, space.view.lattice, space.view.creature.size
    arcs, passed, bounds = _arcs(
        lattice, view.rules.diagonals, tuple(ways), height_of(size), space.map.is_level
    )
    rows, once = [], ACTION << 1
    for way, (first, end) in zip(ways, bounds, strict=True):
        if isinstance(way, Teleport):
            row = 0, 0, _SLOTS[way.slot], once, STOPS_SIGHT * way.needs_sight, True
        else:
            flat = -1 if way.flat_cost is None else round(way.flat_cost * foot_cost)
            slots = 0 if not way.deed else BONUS_ACTION if way.name else BONUS_ACTION | ACTION
            stops = STOPS_MOVES | STOPS_SIGHT * way.needs_sight
            row = (
                run_up_steps(lattice) * way.needs_run_up,
                flat,
                slots,
                once * bool(way.uses_left),
                stops,
                False,
            )
        rows.append((first, end, *row))
        once = min(once << bool(row[3]), 128)
    corner = np.array(lattice.point_of((lattice.left, lattice.top)))
    across, down = (
        np.subtract(lattice.point_of(each), lattice.point_of((0, 0))) for each in ((1, 0), (0, 1))
    )
    axes = np.array([(*(corner + a * across + b * down), *across, *down) for a, b in lattice.shape(size)])
    ceiling = view.board.scene.ceiling
    return Jumps(
        np.array(rows, WAY),
        arcs,
        passed,
        *WallIndex.stacked([board.wall_index for board in space.levels]),
        axes,
        float(height_of(size)),
        math.inf if ceiling is None else float(ceiling),
        enemies_that_close(view.board, view.rules, size),
    )


@lru_cache(maxsize=64)
def _arcs(
    lattice: Lattice, rule: Diagonals, ways: tuple[Way, ...], body_height: float, is_level: bool
) -> tuple[Array, Ints, list[tuple[int, int]]]:
    """The arcs of all the ways, each way's shortest first; the nodes that they pass; and each way's rows."""
    metric, cell = metric_of(lattice.grid.kind, rule), lattice.grid.cell_feet
    rows: list[tuple[object, ...]] = []
    passed: list[int] = []
    bounds = []
    for way in ways:
        own = []
        for a, b in _offsets(lattice, longest(way, cell)):
            (even, flips), (odd, _) = (distance(metric, a, b, 0, parity) for parity in (0, 1))
            gap = max(0, even * lattice.step_feet - cell)
            if even * lattice.step_feet > longest(way, cell) + LEVEL:
                continue
            if isinstance(way, Teleport):
                path, heights = Flightpath((), ()), (body_height, way.feet)
            elif gap > LEVEL or not is_level:
                path, heights = (
                    flightpath(lattice.grid.kind, (a, b)),
                    (way.rise(gap, cell), way.catches(gap, cell)),
                )
            else:
                continue
            ends = (
                len(passed),
                len(passed) + len(path.crossed),
                len(passed) + len(path.crossed) + len(path.grazed),
            )
            passed += lattice.flat(path.crossed + path.grazed)
            dearer, tie = (
                (even > odd) + 2 * (odd > even),
                tie_of(*np.subtract(lattice.grid.point_of((a, b)), lattice.grid.point_of((0, 0)))),
            )
            own.append(
                (
                    a + b * lattice.width,
                    a,
                    b,
                    min(even, odd),
                    dearer,
                    flips * metric.alternates,
                    gap <= LEVEL,
                    *heights,
                    tie,
                    *ends,
                )
            )
        bounds.append((len(rows), len(rows) + len(own)))
        rows += sorted(own, key=lambda row: row[3])
    return np.array(rows, ARC), np.array(passed, np.int64), bounds


def _offsets(lattice: Lattice, feet: float) -> Iterator[Node]:
    """Every one in a square that wide. With no grid, those along the sixteen directions."""
    radius = min(int(feet / lattice.step_feet + LEVEL), max(lattice.width, lattice.height))
    if lattice.grid.is_gridless:
        return ((a * times, b * times) for a, b in lattice.directions for times in range(1, radius + 1))
    return ((a, b) for a, b in product(range(-radius, radius + 1), repeat=2) if a or b)
