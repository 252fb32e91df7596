"""With no grid, the search keeps to sixteen directions. Its corners are cut wherever that is no worse."""

import math
from collections.abc import Sequence

from rules.board.mover.posture import LEVEL
from rules.board.pricing.walk import Walk
from rules.board.search.searching import Move
from rules.jumping import RUN_UP_FEET
from rules.scene import Point


def straightened(walk: Walk, moves: Sequence[Move], waypoints: Sequence[Point]) -> list[Move]:
    """`walk` is at the start, and is not changed. The pricing judges each short cut."""
    corners = _corners(walk.at, moves, waypoints)
    kept, fixed = list[Move](), _fixed(corners, waypoints, walk.view.lattice.grid.cell_feet)
    at_last, at_corner = walk.branch(), walk.branch()
    for number, move in enumerate(corners):
        round_corner, direct = at_corner.branch(), at_last.branch()
        round_corner.steps = list(at_corner.steps)
        round_corner.take(*move)
        if (
            number
            and not fixed[number - 1]
            and _is_plain(move)
            and move.stride.speeds == kept[-1].stride.speeds
        ):
            direct.take(*move)
            if (
                not direct.faults
                and direct.cost <= round_corner.cost + LEVEL
                and _harm(direct) <= _harm(round_corner)
            ):
                kept[-1], at_corner = move, direct
                continue
        at_last, at_corner = at_corner, at_corner.branch()
        at_corner.take(*move)
        kept.append(move)
    return kept


def _is_plain(move: Move) -> bool:
    return not (move.stride.motion or move.stride.drops or move.stride.shortcut)


def _corners(start: Point, moves: Sequence[Move], waypoints: Sequence[Point]) -> list[Move]:
    """With each run of steps in one line as one."""
    corners, origin = list[Move](), start
    for move in moves:
        last = corners[-1] if corners else None
        if last and _is_plain(last) and _is_plain(move) and last.stride.at not in waypoints:
            bend = (
                math.dist(origin, last.stride.at)
                + math.dist(last.stride.at, move.stride.at)
                - math.dist(origin, move.stride.at)
            )
            level = move.layer is last.layer and (len(corners) < 2 or corners[-2].layer is last.layer)
            if (
                bend < 1e-9
                and level
                and last.stride.speeds == move.stride.speeds
                and origin != last.stride.at
            ):
                corners[-1] = move
                continue
        origin = last.stride.at if last else start
        corners.append(move)
    return corners


def _fixed(corners: Sequence[Move], waypoints: Sequence[Point], cell_feet: float) -> list[bool]:
    """Which corners must stay: waypoints, both ends of a jump or a drop, and those of a run-up."""
    fixed, run_up = [], 0.0
    for move, following in reversed(list(zip(corners, [*corners[1:], None], strict=True))):
        if following and following.stride.motion == "jump":
            run_up = RUN_UP_FEET
        elif following:
            run_up -= math.dist(move.stride.at, following.stride.at) * cell_feet
        fixed.append(run_up > LEVEL or not _is_plain(move) or move.stride.at in waypoints)
    return fixed[::-1]


def _harm(walk: Walk) -> int:
    return sum(
        len(step.provokes) + len(step.hazards) + len(step.harms) + len(step.checks) for step in walk.steps
    )
