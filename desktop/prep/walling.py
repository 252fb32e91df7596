"""Drawing and removing walls and doors."""

import math
from collections.abc import Collection, Iterator

from desktop.campaign.actions import Action
from desktop.campaign.documents import SCENES, new_id
from rules.board.geometry.grid import Grid
from rules.errors import HeadlongError
from rules.scene import MAX_WALLS, Point, Scene, Wall

_IN_LINE = 0.02  # In cells: a door this near to a wall's line is in that wall.


def snapped(scene: Scene, point: Point) -> Point:
    """The nearest corner of a cell, or the point itself if there is no grid."""
    grid = Grid.of(scene)
    if grid.is_gridless:
        return point
    return min(grid.corners(grid.cell_at(point)), key=lambda corner: math.dist(corner, point))


def draw_wall(scene: Scene, wall: Wall) -> Action:
    """It takes the place of whatever it lies along, so a door drawn on a wall makes a doorway."""
    walls: dict[str, Wall] = {}
    for wall_id, old in scene.walls.items():
        # Cutting a wall that also stands on other levels would open it there too.
        pieces = list(_beside(old, wall)) if _on_same_levels(scene, old, wall) else [old]
        walls.update((new_id() if number else wall_id, piece) for number, piece in enumerate(pieces))
    walls[new_id()] = wall
    if len(walls) > MAX_WALLS:
        raise HeadlongError(f"A scene can have at most {MAX_WALLS:,} walls.")
    return Action(f"Draw a {'door' if wall.door else 'wall'}", [SCENES.put(scene.changed(walls=walls))])


def remove_walls(scene: Scene, wall_ids: Collection[str]) -> Action:
    walls = {wall_id: wall for wall_id, wall in scene.walls.items() if wall_id not in wall_ids}
    title = f"Remove {len(wall_ids)} walls"
    if len(wall_ids) == 1:
        title = f"Remove a {'door' if scene.walls[next(iter(wall_ids))].door else 'wall'}"
    return Action(title, [SCENES.put(scene.changed(walls=walls))])


def _on_same_levels(scene: Scene, one: Wall, other: Wall) -> bool:
    return all(one.is_on(level.id) == other.is_on(level.id) for level in scene.levels)


def _beside(old: Wall, new: Wall) -> Iterator[Wall]:
    """What is left of the old wall where the new one does not lie along it."""
    (x, y), size = old.start, math.dist(old.start, old.end)
    if not size:
        yield old
        return
    dx, dy = (old.end[0] - x) / size, (old.end[1] - y) / size
    ends = sorted(((px - x) * dx + (py - y) * dy, (px, py)) for px, py in (new.start, new.end))
    (first, first_point), (last, last_point) = ends
    in_line = all(abs((py - y) * dx - (px - x) * dy) < _IN_LINE for _, (px, py) in ends)
    if not in_line or last < _IN_LINE or first > size - _IN_LINE:
        yield old
        return
    if first > _IN_LINE:
        yield old.changed(end=first_point)
    if last < size - _IN_LINE:
        yield old.changed(start=last_point)
