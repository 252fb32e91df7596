"""A body carried along a line by force, step by step, until the force is spent or something stops it."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from rules.board.board import Board
from rules.board.geometry.grid import Grid
from rules.board.route import Waypoint
from rules.board.situation import Situation
from rules.scene import Hazard, Point
from rules.token import Token
from rules.units import exact, length

Hit = Literal["wall", "creature"]

_WALL_RISE = 5  # Ground that rises by this many feet is a wall, and ground that drops by it is a ledge.
_GRIDLESS_STEP_FEET = Fraction(1, 2)
_TIE_BREAK = 1e-7, 2e-7  # Keeps a line that runs along the border of two cells to one side of it.


@dataclass
class Slide:
    token: Token  # Where it has got to.
    left: Fraction
    travelled: Fraction = Fraction(0)
    diagonals: int = 0
    path: tuple[Waypoint, ...] = ()
    hit: Hit | None = None
    over_a_drop: bool = False
    hazards: tuple[Hazard, ...] = ()
    why: tuple[str, ...] = ()

    def say(self, line: str) -> None:
        if line not in self.why:
            self.why += (line,)


def current_under(board: Board, token: Token) -> Point:
    """The strongest, in feet a round."""
    currents = (terrain.current for terrain in board.terrain_under(token.at, token.creature.size))
    return max(currents, key=lambda current: math.hypot(*current), default=(0, 0))


def slide(
    situation: Situation, heading: Point, feet: Fraction, *, until: Point | None, with_current: bool
) -> Slide:
    """It stops short of passing `until`. With the current, it follows the bends and stays in it."""
    board, size = situation.board, situation.mover.creature.size
    slid = Slide(situation.mover, feet)
    if heading == (0, 0):
        slid.say("There is no current here." if with_current else "The force has no direction from there.")
        return slid
    point = board.grid.body_centre(slid.token.at, size)
    while True:
        ahead = _advanced(board.grid, point, heading)
        if until and math.dist(ahead, until) >= math.dist(point, until):
            return slid
        point = ahead
        at = board.grid.at_for(point if board.grid.is_gridless else _nudged(point), size)
        if with_current and board.grid.holds(at, size):
            heading = current_under(board, slid.token.changed(at=at))
            if heading == (0, 0) and not board.obstruction(size, slid.token.at, at, slid.token.elevation):
                slid.say("The current ends there.")
                return slid
        if not _step(situation, slid, at):
            return slid


def _advanced(grid: Grid, point: Point, heading: Point) -> Point:
    """One step further along the line."""
    if grid.is_gridless:
        steps = math.hypot(*heading) * grid.cell_feet / float(_GRIDLESS_STEP_FEET)
    else:
        (a, b), (c, d) = grid.node_at((0, 0)), grid.node_at(heading)
        steps = max(abs(c - a), abs(d - b), abs(c - a + d - b) if grid.is_hex else 0)
    return point[0] + heading[0] / steps, point[1] + heading[1] / steps


def _nudged(point: Point) -> Point:
    return point[0] + _TIE_BREAK[0], point[1] + _TIE_BREAK[1]


def _step(situation: Situation, slid: Slide, at: Point) -> bool:
    """Move the body there if it can go."""
    board, token = situation.board, slid.token
    feet, diagonals = _measured(situation, slid, at)
    if feet > slid.left:
        return False
    if barrier := _barrier(board, token, at):
        slid.hit = "wall"
        slid.say(f"{barrier} stops it with {length(slid.left, board.scene.units)} of the force left.")
        return False

    size = token.creature.size
    ground = board.ground_under(at, size)
    on_foot = slid.over_a_drop or abs(token.elevation - board.ground_under(token.at, size)) < 1e-6
    over_a_drop = on_foot and token.elevation - ground >= _WALL_RISE
    elevation = ground if on_foot and not over_a_drop else token.elevation
    if others := situation.occupants(at, elevation):
        slid.hit = "creature"
        slid.say(f"{others[0].creature.label} is in the way, and stops it without damage.")
        return False
    slowed = situation.rules.terrain_slows_push and board.difficult_under(token.creature, at, elevation)
    if slowed:
        slid.say("Difficult terrain uses up the force twice as fast.")
    if (cost := 2 * feet if slowed else feet) > slid.left:
        return False

    slid.left -= cost
    slid.travelled += feet
    slid.diagonals += diagonals
    slid.over_a_drop = over_a_drop
    slid.path += (Waypoint(at, elevation),)
    slid.token = token.changed(at=at, elevation=elevation, core=None)
    if elevation == ground:
        met = (terrain.hazard for terrain in board.terrain_under(at, size) if terrain.hazard)
        slid.hazards = tuple(dict.fromkeys((*slid.hazards, *met)))
    return True


def _measured(situation: Situation, slid: Slide, at: Point) -> tuple[Fraction, int]:
    grid = situation.board.grid
    if grid.is_gridless:
        return _GRIDLESS_STEP_FEET, 0
    (a, b), (c, d) = grid.node_of(slid.token.cell), grid.node_of((round(at[0]), round(at[1])))
    feet, diagonals = grid.measure((c - a, d - b), situation.rules.diagonals, counted=slid.diagonals)
    return exact(feet), diagonals


def _barrier(board: Board, token: Token, at: Point) -> str | None:
    """The hard thing in the way, as the subject of a sentence."""
    size = token.creature.size
    if not board.grid.holds(at, size):
        return "The edge of the map"
    if fault := board.obstruction(size, token.at, at, token.elevation):
        return "A shut door" if fault.kind == "door" else "A wall"
    ground = board.ground_under(at, size)
    if ground <= max(token.elevation, board.ground_under(token.at, size)):
        return None
    if any(terrain.obstacle for terrain in board.terrain_under(at, size)):
        return "An obstacle"
    return "The rising ground" if ground - token.elevation >= _WALL_RISE else None
