"""Doors that a map draws as several segments, such as double doors and curved gates."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import product
from math import dist

from rules.scene import Cell, Point, Wall

_TOUCHING = 0.05  # In cells. Ends this near were meant to meet.


def segments_of_door(walls: Mapping[str, Wall], wall_id: str) -> tuple[str, ...]:
    """The ids of the segments that open and shut together, that one first.

    Segments are one door where their ends meet and they are alike. If a wall meets them there too, it
    parts two rooms, as in a row of prison cells, and each room keeps a door of its own.
    """
    door = walls[wall_id]
    ends: defaultdict[Cell, list[tuple[Point, str]]] = defaultdict(list)
    for other_id, wall in walls.items():
        if _height(wall) == _height(door) and wall.blocks != "none":
            for end in (wall.start, wall.end):
                ends[round(end[0]), round(end[1])].append((end, other_id))

    def meeting_at(point: Point) -> list[str]:
        columns, rows = ({round(part - _TOUCHING), round(part + _TOUCHING)} for part in point)
        near = (each for cell in product(columns, rows) for each in ends[cell])
        return [other_id for end, other_id in near if dist(end, point) <= _TOUCHING]

    found, waiting = {wall_id: None}, [door.start, door.end]
    while waiting:
        met = meeting_at(waiting.pop())
        if all(_kind(walls[other_id]) == _kind(door) for other_id in met):
            for other_id in (each for each in met if each not in found):
                found[other_id] = None
                waiting += walls[other_id].start, walls[other_id].end
    return tuple(found)


def _height(wall: Wall) -> object:
    return wall.levels, wall.bottom


def _kind(wall: Wall) -> object:
    return wall.door, wall.secret, wall.window
