"""Where enemies can reach the mover. Reach goes round a corner, but not through a wall."""

import math
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from rules.board.crowd import disc_round, nodes_of, tokens_near
from rules.board.geometry.grid import Grid, Node, height_of
from rules.ruleset import Diagonals
from rules.token import Token

if TYPE_CHECKING:
    from rules.board.places import Places

_LONGEST_REACH = 40  # In cells.


def threats(places: "Places", height: float) -> dict[int, tuple[str, ...]]:
    """By node, the ids of the enemies who could strike a body that tall there."""
    found: dict[int, tuple[str, ...]] = {}
    for enemy in tokens_near(places, _LONGEST_REACH):
        sheet = enemy.creature
        if sheet.reach and sheet.can_react and sheet.is_enemy_of(places.creature):
            reached = _round_disc if places.window.grid.is_gridless else _round_cells
            for index in set(reached(places, enemy, height)):
                found[index] = (*found.get(index, ()), enemy.id)
    return found


def _gap_in_height(elevation: float, height: float, feet: float, enemy: Token) -> float:
    """Negative where the two spans overlap."""
    return max(elevation - feet - height_of(enemy.creature.size), feet - elevation - height)


def _round_cells(places: "Places", enemy: Token, height: float) -> Iterator[int]:
    window, grid = places.window, places.window.grid
    rule, reach = places.situation.rules.diagonals, enemy.creature.reach
    feet = places.situation.elevation_of(enemy)
    for (a, b), offset in _cells_reached(places, enemy).items():
        for da, db in grid.shape(places.creature.size):
            if window.contains(node := (a - da, b - db)):
                index = window.index_of(node)
                gap = _gap_in_height(places.elevation.item(index), height, feet, enemy)
                if _in_reach(grid, offset, max(0, math.floor(gap / grid.cell_feet + 1e-9) + 1), rule, reach):
                    yield index


def _cells_reached(places: "Places", enemy: Token) -> dict[Node, Node]:
    """Each with its offset from the nearest of the enemy's own cells."""
    window, grid = places.window, places.window.grid
    own = nodes_of(places, enemy)
    reached = dict.fromkeys(own, (0, 0))
    front = own
    for _ in range(min(max(1, int(enemy.creature.reach / grid.cell_feet + 1e-9)), _LONGEST_REACH)):
        inner, front = front, []
        for a, b in inner:
            for da, db in (
                _open_directions(places, (a, b)) if window.contains((a, b), 1) else window.directions
            ):
                if (node := (a + da, b + db)) not in reached:
                    offsets = [(node[0] - x, node[1] - y) for x, y in own]
                    reached[node] = (
                        offsets[0] if len(own) == 1 else min(offsets, key=lambda each: _steps(grid, each))
                    )
                    front.append(node)
    return reached


def _open_directions(places: "Places", node: Node) -> Iterator[Node]:
    window, links = places.window, places.links
    index = window.index_of(node)
    bits = links.item(index)
    for direction, (a, b) in enumerate(window.directions):
        if not bits >> direction & 1:
            yield a, b
        elif direction > 3 and not window.grid.is_hex:
            across, down = (1 if a > 0 else 2), (4 if b > 0 else 8)
            by_side = not bits & across and not links.item(index + a) & down
            if by_side or (not bits & down and not links.item(index + b * window.width) & across):
                yield a, b


@cache
def _steps(grid: Grid, offset: Node) -> float:
    return grid.measure(offset, "exact").feet


@cache
def _in_reach(grid: Grid, offset: Node, rise: int, rule: Diagonals, reach: float) -> bool:
    """The next cell always is, even where a diagonal counts as more than a step."""
    adjacent = grid.measure(offset, "5/5/5", rise).feet <= grid.cell_feet
    return adjacent or grid.measure(offset, rule, rise).feet <= reach + 1e-9


def _round_disc(places: "Places", enemy: Token, height: float) -> Iterator[int]:
    window, walls = places.window, places.board.walls
    cell_feet, feet = window.grid.cell_feet, places.situation.elevation_of(enemy)
    x, y = centre = window.grid.body_centre(enemy.at, enemy.creature.size)
    cells = min(enemy.creature.reach / cell_feet, _LONGEST_REACH)
    among = walls.blocking & walls.meeting(feet, feet + height_of(enemy.creature.size))
    walled = (among & walls.near((x - cells - 4, y - cells - 4), (x + cells + 4, y + cells + 4))).any()
    for node, gap in disc_round(places, enemy, cells):
        index = window.index_of(node)
        above = _gap_in_height(places.elevation.item(index), height, feet, enemy)
        if math.hypot(max(gap, 0), max(above, 0) / cell_feet) < cells - 1e-9 and not (
            walled and len(walls.touching(centre, window.point_of(node), among))
        ):
            yield index
