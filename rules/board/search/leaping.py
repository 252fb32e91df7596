"""The kernel's jumps and teleports. How far each goes and how high it rises is in the tables."""

from rules.board.geometry.arrays import Record
from rules.board.geometry.compiled import inlined
from rules.board.geometry.wall_index import tallest_wall
from rules.board.mover.posture import LEVEL, STEP_HEIGHT
from rules.board.search.labels import is_hopeless, located, measure, offer
from rules.board.search.records import (
    CHECKING,
    JUMP,
    JUMPING,
    PENALTY_SHIFT,
    SPENDING,
    Aim,
    Jumps,
    Map,
    Pool,
    Turn,
)
from rules.board.search.stepping import (
    after_spending,
    provoke,
    row_at,
    standing_label,
    suffer,
    switch_to,
    worry,
)

_TIES = (1 << PENALTY_SHIFT) - 1


@inlined
def _is_walled(
    jumps: Jumps, level: int, across: int, down: int, arc: Record, low: float, high: float, stops: int
) -> bool:
    """Whether a wall that rises above `low` and starts below `high` is in the way of any of its cells."""
    for cell in range(len(jumps.axes)):
        axes = jumps.axes[cell]
        x, y = axes[0] + across * axes[2] + down * axes[4], axes[1] + across * axes[3] + down * axes[5]
        dx, dy = (
            arc["across"] * axes[2] + arc["down"] * axes[4],
            arc["across"] * axes[3] + arc["down"] * axes[5],
        )
        if tallest_wall(jumps.walls, jumps.first_wall[level], (x, y, x + dx, y + dy), low, high, stops) >= 0:
            return True
    return False


@inlined
def _passes(board: Map, jumps: Jumps, layer: int, node: int, arc: Record, top: float) -> tuple[bool, int]:
    """Whether feet at that height clear all on the way, and the bits of those whose reach it crosses."""
    first, threats = layer * board.width * board.height, 0
    for number in range(arc["first"], arc["grazed"]):
        footing = board.footings[row_at(board, layer, node + jumps.passed[number])]
        crowd = board.crowds[board.marks[first + node + jumps.passed[number]]]
        if max(footing["to_clear"], crowd["head"]) > top:
            return False, 0
        threats |= crowd["threats"]
    for number in range(arc["grazed"], arc["end"], 2):
        enemies = 0
        for side in (number, number + 1):
            crowd = board.crowds[board.marks[first + node + jumps.passed[side]]]
            enemies += crowd["closed"] != 0 and crowd["head"] > top
        if enemies >= jumps.corner_enemies:
            return False, 0
    return True, threats


@inlined
def take_jumps(pool: Pool, board: Map, jumps: Jumps, turn: Turn, aim: Aim, number: int) -> None:  # noqa: C901
    origin = pool.labels[number]
    place, parity = origin["slot"] >> 1, origin["slot"] & 1
    layer, across, down = located(board, place)
    node = across + down * board.width
    here = board.footings[row_at(board, layer, node)]
    feet, headroom = here["elevation"], jumps.ceiling - jumps.body_height
    # A dearer label that is kept only for its run-up has nothing new to try from standing.
    repeats = is_hopeless(
        pool,
        board,
        origin["slot"],
        origin["cost"] - 1,
        origin["rank"] | _TIES,
        0,
        origin["used"],
        origin["phase"],
    )
    for way_number in range(len(jumps.ways)):
        way = jumps.ways[way_number]
        used = after_spending(turn, origin["used"], way["slots"])
        if (
            used < 0
            or used & way["once"]
            or way["run"] > max(origin["run"], 0)
            or (repeats and not way["run"])
        ):
            continue
        if not (way["teleports"] or here["takes_off"]):
            continue
        start = standing_label(pool, turn, number)
        limit = turn.limit
        if not way["teleports"]:
            limit = turn.switches[start["phase"], turn.walk]["limit"]
            switch_to(start, turn, turn.walk)
        worry(start, turn, JUMPING, 1)
        worry(start, turn, SPENDING, int(way["slots"] | way["once"] != 0))
        cost, rank, phase, used = (
            start["cost"],
            start["rank"],
            start["phase"],
            used | way["once"] * turn.counts_actions,
        )
        flat = way["flat_cost"] >= 0
        for arc_number in range(way["first"], way["end"]):
            arc = jumps.arcs[arc_number]
            if cost + (way["flat_cost"] if flat else int(arc["steps"] * turn.jump_rate)) > limit:
                break
            if not (0 <= across + arc["across"] < board.width and 0 <= down + arc["down"] < board.height):
                continue
            least = (
                way["flat_cost"]
                if flat
                else int((arc["steps"] + (arc["dearer"] >> parity & 1)) * turn.jump_rate)
            )
            tied = rank + arc["tie"] * turn.ties
            slot = (place + arc["offset"]) * 2 + (parity if flat else (parity + arc["flips"]) & 1)
            if board.is_level and is_hopeless(pool, board, slot, cost + least, tied, 0, used, phase):
                continue
            row = row_at(board, layer, node + arc["offset"])
            there, crowd = board.footings[row], board.crowds[board.marks[place + arc["offset"]]]
            if not there["lands"] or crowd["occupied"]:
                continue
            climb, top = there["elevation"] - feet, min(feet + arc["rise"], max(headroom, feet)) + LEVEL
            clear, threats, price = True, 0, least
            if not way["teleports"]:
                if -climb > turn.harmless_drop or climb > top - feet + arc["reach"] - arc["rise"]:
                    continue
                if arc["is_high"] and climb < STEP_HEIGHT - LEVEL:
                    continue  # To the next cell it is only a step, unless that is up a ledge.
                jumped = climb if feet + climb <= top else (top - feet) // board.step_feet * board.step_feet
                if jumped >= STEP_HEIGHT - LEVEL and not flat:
                    steps, flips = measure(
                        board.metric, arc["across"], arc["down"], jumped / board.step_feet, parity
                    )
                    price = int(steps * turn.jump_rate)
                    slot = (slot & ~1) + ((parity + flips) & board.metric_parity)
                if jumped < climb:
                    steps, _ = measure(board.metric, 0, 0, (climb - jumped) / board.step_feet, 0)
                    price += int(min(steps * turn.rates[row, 2, turn.walk], 2.0**52))
                if cost + price > limit or (
                    not board.is_level and is_hopeless(pool, board, slot, cost + price, tied, 0, used, phase)
                ):
                    continue
                clear, threats = _passes(board, jumps, layer, node, arc, top)
            else:
                steps, _ = measure(board.metric, arc["across"], arc["down"], climb / board.step_feet, 0)
                clear = steps * board.step_feet <= arc["reach"] + LEVEL
            level = board.layers[layer]["level"]
            if not clear or _is_walled(
                jumps, level, across, down, arc, top, feet + jumps.body_height, way["stops"]
            ):
                continue
            label = standing_label(pool, turn, number)
            label["cost"], label["rank"], label["phase"], label["used"] = (
                cost + price,
                tied,
                phase,
                used,
            )
            label["slot"], label["run"], label["cores"] = slot, 0, board.all_cores
            label["move"], label["speed"] = JUMP + way_number, max(turn.walk, 0)
            if not way["teleports"]:
                worry(label, turn, CHECKING, int(there["hard_landing"]))
                if not turn.spared >> turn.walk & 1:
                    provoke(
                        label,
                        turn,
                        (board.crowds[board.marks[place]]["threats"] | threats) & ~crowd["threats"],
                    )
            if there["harmful"]:
                suffer(label, turn, board.harms[row, turn.speeds[label["speed"]]])
            if label["cost"] <= limit:
                offer(pool, board, aim)
