"""The kernel's tables of jumps and teleports: every offset that each way reaches, and what it passes over."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from rules.board.geometry.arrays import Array, Ints
from rules.board.geometry.distance import distance, metric_of
from rules.board.geometry.grid import Node, height_of
from rules.board.geometry.lattice import Lattice
from rules.board.geometry.lines import flightpath
from rules.board.geometry.wall_index import WallIndex
from rules.board.geometry.walls import STOPS_MOVES, STOPS_SIGHT
from rules.board.mover.crowd import enemies_that_close
from rules.board.mover.posture import LEVEL
from rules.board.search.records import ACTION, ARC, BONUS_ACTION, LANDING, NEVER, WAY, Jumps
from rules.board.search.space import Space, tie_of
from rules.effects.traits import Teleport
from rules.jumping import RUN_UP_FEET, JumpWay
from rules.ruleset import Diagonals

LONGEST_PLANNED = 30  # In cells.
_LONGEST_RUN = 24  # In steps: as many as a label has bits for.
_SECTORS = 24
_SHORTER_JUMPS = 1.1  # Of two routes that are alike, the one that takes off later wins.
Way = JumpWay | Teleport

_SLOTS = {None: 0, "action": ACTION, "bonus_action": BONUS_ACTION}
_NO_JUMPS = Jumps(
    np.empty(0, WAY),
    np.empty(0, ARC),
    np.empty((2, 0), LANDING),
    np.empty(0, np.int64),
    np.empty(0, np.int32),
    *WallIndex.empty(),
    (0.0,) * 6,
    np.empty((0, 2), np.int64),
    NEVER,
    NEVER,
    0.0,
    0.0,
    0,
)


class _Line(NamedTuple):
    """What every way to one offset has in common."""

    offset: tuple[int, int, int]  # In nodes, across and down.
    sector: int
    crossed: Sequence[int]
    grazed: Sequence[int]
    landings: list[list[tuple[float, int, int]]]  # By whether its cost is flat, and by parity.


def longest(way: Way, cell_feet: float) -> float:
    """In feet, from take-off to landing."""
    feet = way.feet if isinstance(way, Teleport) else way.widest_gap(cell_feet) + cell_feet
    return min(feet, LONGEST_PLANNED * cell_feet)


def run_up_steps(lattice: Lattice) -> int:
    return min(math.ceil(RUN_UP_FEET / lattice.step_feet - 1e-9), _LONGEST_RUN)


def jump_tables(space: Space, ways: Sequence[Way], foot_cost: float) -> Jumps:
    """`foot_cost` is what a foot of the walk speed costs on the kernel's scale."""
    if not ways:
        return _NO_JUMPS
    view, lattice, size = space.view, space.view.lattice, space.view.creature.size
    arcs, landings, passed, bounds = _arcs(
        lattice, view.rules.diagonals, tuple(ways), height_of(size), space.map.is_level
    )
    rows, once = [], ACTION << 1
    for way, (first, end) in zip(ways, bounds, strict=True):
        if isinstance(way, Teleport):
            row = 0, 0, 0, _SLOTS[way.slot], once, STOPS_SIGHT * way.needs_sight, True
        else:
            rate = round(way.cost_per_foot * lattice.step_feet * foot_cost) if way.flat_cost is None else 0
            slots = 0 if not way.deed else BONUS_ACTION if way.name else BONUS_ACTION | ACTION
            run, stops = run_up_steps(lattice) * way.needs_run_up, STOPS_MOVES | STOPS_SIGHT * way.needs_sight
            row = (
                run,
                round((way.flat_cost or 0) * foot_cost),
                rate,
                slots,
                once * bool(way.uses_left),
                stops,
                False,
            )
        rows.append((first, end, *row))
        once = min(once << bool(row[4]), 128)
    (x, y), (xa, ya), (xb, yb) = (
        lattice.point_of((lattice.left + a, lattice.top + b)) for a, b in ((0, 0), (1, 0), (0, 1))
    )
    least = [
        row[3] + int(row[4] * landings["length"][:, row[0] : row[1]].min()) if row[1] > row[0] else NEVER
        for row in rows
    ]
    ceiling = view.board.scene.ceiling
    return Jumps(
        np.array(rows, WAY),
        arcs,
        landings,
        passed,
        np.empty(_SECTORS, np.int32),
        *WallIndex.stacked([board.wall_index for board in space.levels]),
        (x, y, xa - x, ya - y, xb - x, yb - y),
        np.array(lattice.shape(size), np.int64),
        min(least, default=NEVER),
        min((cost for cost, row in zip(least, rows, strict=True) if row[2]), default=NEVER),
        float(height_of(size)),
        math.inf if ceiling is None else float(ceiling),
        enemies_that_close(view.board, view.rules, size),
    )


@lru_cache(maxsize=64)
def _arcs(
    lattice: Lattice, rule: Diagonals, ways: tuple[Way, ...], body_height: float, is_level: bool
) -> tuple[Array, Array, Ints, list[tuple[int, int]]]:
    """The arcs, each way's shortest first; their landings; the nodes passed; and each way's rows."""
    cell, arcs, landings, passed, bounds = (
        lattice.grid.cell_feet,
        list[object](),
        list[object](),
        list[int](),
        [],
    )
    for way in ways:
        first, feet = len(arcs), longest(way, cell)
        flat = isinstance(way, Teleport) or way.flat_cost is not None
        radius = min(int(feet / lattice.step_feet + LEVEL), max(lattice.width, lattice.height))
        for span, alike in _lines(lattice, rule, radius).items():
            gap = max(0, span - cell)
            if span > feet + LEVEL or (is_level and gap <= LEVEL and not isinstance(way, Teleport)):
                continue
            heights = (
                (body_height, way.feet)
                if isinstance(way, Teleport)
                else (way.rise(gap, cell), way.catches(gap, cell))
            )
            for line in alike:
                start = grazed = len(passed)
                if not isinstance(way, Teleport):
                    passed += [*line.crossed, *line.grazed]
                    grazed += len(line.crossed)
                arcs.append((*line.offset, gap <= LEVEL, *heights, line.sector, start, grazed, len(passed)))
                landings.append(line.landings[flat])
        bounds.append((first, len(arcs)))
    return (
        np.array(arcs, ARC),
        np.array(landings, LANDING).reshape(-1, 2).T.copy(),
        np.array(passed, np.int64),
        bounds,
    )


@lru_cache(maxsize=64)
def _lines(lattice: Lattice, rule: Diagonals, radius: int) -> dict[float, list[_Line]]:
    """By length, the shortest first: all in a square, or with no grid those along the sixteen directions."""
    if lattice.grid.is_gridless:
        nodes = [(a * times, b * times) for a, b in lattice.directions for times in range(1, radius + 1)]
    else:
        nodes = [(a, b) for a, b in product(range(-radius, radius + 1), repeat=2) if a or b]
    lines: dict[float, list[_Line]] = {}
    for span, node in sorted((lattice.measure(each, rule).feet, each) for each in nodes):
        lines.setdefault(span, []).append(_line(lattice, rule, node))
    return lines


@lru_cache(maxsize=8192)
def _line(lattice: Lattice, rule: Diagonals, node: Node) -> _Line:
    (a, b), grid, metric = node, lattice.grid, metric_of(lattice.grid.kind, rule)
    offset, path = a + b * lattice.width, flightpath(grid.kind, node)
    tie = tie_of(math.dist(grid.point_of(node), grid.point_of((0, 0))) * _SHORTER_JUMPS, 0)
    measures = list(enumerate(distance(metric, a, b, 0, parity) for parity in (0, 1)))
    landings = [
        [
            (steps, 2 * offset + (parity + flips * (not flat)) % 2 * metric.alternates, tie)
            for parity, (steps, flips) in measures
        ]
        for flat in (False, True)
    ]
    sector = round(math.atan2(b, a) / math.tau * _SECTORS) % _SECTORS
    return _Line((offset, a, b), sector, lattice.flat(path.crossed), lattice.flat(path.grazed), landings)
