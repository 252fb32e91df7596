"""The kernel's steps: to each neighbouring node, to the next height, off a ledge, and along stairs."""

import math

import numpy as np

from rules.board.geometry.arrays import Record
from rules.board.geometry.compiled import inlined
from rules.board.mover.posture import LEVEL, STEP_HEIGHT
from rules.board.search.labels import fresh_label, is_hopeless, located, measure, offer
from rules.board.search.records import (
    ACTION,
    BONUS_ACTION,
    CHECKING,
    DROP,
    FALLING,
    HARM,
    HAZARD,
    NEVER,
    PRONE,
    PROVOKING,
    SPENDING,
    STAIRS,
    VERTICAL,
    Aim,
    Map,
    Pool,
    Turn,
)

_BEND = 1  # As a tie. A step's length is many times this, so the shortest line wins and then the straightest.


@inlined
def row_at(board: Map, layer: int, node: int) -> int:
    return int(board.layers[layer]["first_row"] + board.kinds[board.layers[layer]["body"], node])


@inlined
def worry(label: Record, turn: Turn, about: int, times: int) -> None:
    label["cost"] += turn.worries[about]["toll"] * times
    label["rank"] += turn.worries[about]["rank"] * times


@inlined
def provoke(label: Record, turn: Turn, left: int) -> None:
    """`left` has a bit for each enemy whose reach it leaves."""
    left &= ~label["met"]
    label["met"] |= left
    while left:
        worry(label, turn, PROVOKING, 1)
        left &= left - 1


@inlined
def suffer(label: Record, turn: Turn, harm: Record) -> None:
    if harm["bits"] & ~label["met"]:
        label["met"] |= harm["bits"]
        worry(label, turn, HAZARD, harm["hazards"])
        worry(label, turn, HARM, harm["once"])
    worry(label, turn, HARM, harm["each_step"])


@inlined
def after_spending(turn: Turn, used: int, slots: int) -> int:
    """The actions used once one of `slots` is, the bonus action first. -1 if none of them is left."""
    if not turn.counts_actions or not slots:
        return used
    free = slots & ~used
    return used | (free & -free) if free else -1


@inlined
def switch_to(label: Record, turn: Turn, speed: int) -> None:
    switch = turn.switches[label["phase"], speed]
    if label["cost"] > switch["latest"]:
        label["cost"] = NEVER
    elif label["cost"] < switch["least"]:
        # Every switch leaves the same half, so what was spent before it only breaks ties.
        label["cost"], label["rank"] = switch["least"], label["rank"] + (label["cost"] >> 8)
    label["phase"], label["speed"] = switch["phase"], speed


@inlined
def standing_label(pool: Pool, turn: Turn, number: int) -> Record:
    """A fresh label that goes on from that one, having stood up if it lay prone."""
    label = fresh_label(pool, number)
    if label["run"] == PRONE:
        switch_to(label, turn, turn.stand_speed)
        label["cost"], label["run"] = label["cost"] + turn.stand_cost, 0
    return label


@inlined
def _cores_after(board: Map, body: int, cores: int, node: int, direction: int) -> int:
    """Where a body's core can be after a step. 0 if the step is closed."""
    if board.all_cores == 1:
        return int(~board.blocked[body, 0, node] >> direction & 1)
    after, ahead = 0, node + board.directions[direction]["offset"]
    for core in range(len(board.core_after)):
        if cores >> core & 1 and not board.blocked[body, core, node] >> direction & 1:
            after |= board.joined[body, board.core_after[core, direction], ahead]
    return after


@inlined
def _is_like_an_end(board: Map, layer: int, node: int, ahead: int, between: int) -> bool:
    """With no grid, a long step may pass only over what is like one of its ends."""
    body, first = board.layers[layer]["body"], layer * board.width * board.height
    kind, mark = board.kinds[body, node + between], board.marks[first + node + between]
    return bool(
        (kind == board.kinds[body, node] and mark == board.marks[first + node])
        or (kind == board.kinds[body, ahead] and mark == board.marks[first + ahead])
    )


@inlined
def _meet_creatures(label: Record, turn: Turn, here: Record, there: Record) -> None:
    entered = there["closed"] & ~here["closed"]
    while entered:
        used = after_spending(turn, label["used"], BONUS_ACTION | ACTION)
        if used < 0 or not turn.contests:
            label["cost"] = NEVER
            return
        label["used"], entered = used, entered & (entered - 1)
        worry(label, turn, SPENDING, 1)
        worry(label, turn, CHECKING, 1)
    if not turn.spared >> label["speed"] & 1:
        provoke(label, turn, here["threats"] & ~there["threats"])


@inlined
def take_steps(pool: Pool, board: Map, turn: Turn, aim: Aim, number: int) -> None:  # noqa: C901
    """Offer a label for each step from that one. This loop is nearly all of the search's time."""
    origin = pool.labels[number]
    place, parity, size = origin["slot"] >> 1, origin["slot"] & 1, board.width * board.height
    layer, _, _ = located(board, place)
    node, body = place - layer * size, board.layers[layer]["body"]
    row = row_at(board, layer, node)
    here, crowd = board.footings[row], board.crowds[board.marks[place]]
    for link in range(board.links.shape[1]):
        onto = board.links[layer, link]
        if onto < 0:
            break
        other_body = board.layers[onto]["body"]
        aloft = board.layers[layer]["aloft"] or board.layers[onto]["aloft"]
        lands = board.layers[layer]["aloft"] != board.layers[onto]["aloft"]  # Or takes off.
        # The last direction is straight up or down, and only leads to another layer.
        for move in range(len(board.directions) - (onto == layer)):
            direction = board.directions[move]
            ahead = node + direction["offset"]
            steps, flips, cores, forced = board.lengths[parity, move], board.flips[move], origin["cores"], 0
            if direction["offset"]:
                cores = _cores_after(board, body, origin["cores"], node, move)
                if other_body != body:
                    cores &= _cores_after(board, other_body, origin["cores"], node, move)
                if not cores and turn.passes_objects:
                    cores, forced = board.all_cores, 1
            elif board.all_cores > 1:
                cores &= board.joined[other_body, int(math.log2(cores & -np.int64(cores))), node]
            if not cores or crowd["corners"] >> move & 1:
                continue
            ahead_row = row_at(board, onto, ahead)
            there = board.footings[ahead_row]
            rise = there["elevation"] - here["elevation"]
            steep = abs(rise) > (LEVEL if aloft else STEP_HEIGHT - LEVEL)
            if aloft and not turn.lowest <= there["elevation"] <= turn.highest:
                continue
            if (lands and abs(rise) > board.cell_feet + LEVEL) or not (steep or direction["offset"]):
                continue
            if direction["passes"] and not (
                (aloft or not steep)
                and _is_like_an_end(board, onto, node, ahead, direction["passes"])
                and _is_like_an_end(board, onto, node, ahead, direction["also_passes"])
            ):
                continue
            if onto != layer and board.crowds[board.marks[layer * size + ahead]]["closed"] & ~crowd["closed"]:
                continue  # A step that changes height must be open at both heights.
            ahead_crowd = board.crowds[board.marks[onto * size + ahead]]
            tie = (direction["tie"] + _BEND * (move != origin["move"])) * turn.ties
            crowded = forced | ahead_crowd["crowded"]
            # A drop is a second way down a ledge, and is as long as a level step.
            for drops in range(1 + (steep and not aloft and rise < 0 and not ahead_crowd["occupied"])):
                length, flipped = steps, flips
                if steep and not drops:
                    up = rise / board.step_feet
                    length, flipped = measure(
                        board.metric, direction["across"], direction["down"], up, parity
                    )
                slot = (onto * size + ahead) * 2 + ((parity + flipped) & board.metric_parity)
                climbs = steep and not aloft and not drops
                for speed in range(turn.rates.shape[2]):
                    rate = turn.rates[ahead_row, crowded + 2 * climbs, speed]
                    if rate == math.inf:
                        continue
                    if aloft or board.smooth:
                        rate_here = turn.rates[row, np.int64(crowd["crowded"]), speed]
                        if rate_here == math.inf and aloft:
                            continue
                        if rate_here < math.inf and board.smooth and not steep:
                            rate = (rate + rate_here) / 2
                    run = 0
                    if speed == turn.walk and there["runs"] and not steep:
                        run = min(max(origin["run"], 0) + int(length + 1e-9), turn.longest_run)
                    cost, phase = int(length * rate), turn.switches[origin["phase"], speed]["phase"]
                    if is_hopeless(
                        pool,
                        board,
                        slot,
                        origin["cost"] + cost,
                        origin["rank"] + tie,
                        run,
                        origin["used"],
                        phase,
                    ):
                        continue
                    label = standing_label(pool, turn, number)
                    switch_to(label, turn, speed)
                    label["cost"] += cost
                    label["rank"] += tie
                    label["slot"], label["run"], label["cores"] = slot, run, cores
                    label["move"] = DROP if drops else move if direction["offset"] else VERTICAL
                    if drops:
                        worry(label, turn, FALLING, int(-rise > turn.harmless_drop) * (1 + int(-rise // 10)))
                        label["run"] = PRONE if -rise > turn.harmless_drop else 0
                    if crowd["threats"] | ahead_crowd["closed"]:
                        _meet_creatures(label, turn, crowd, ahead_crowd)
                    if there["harmful"]:
                        suffer(label, turn, board.harms[ahead_row, turn.speeds[speed]])
                    if label["cost"] <= turn.switches[origin["phase"], speed]["limit"]:
                        offer(pool, board, aim)


@inlined
def take_stairs(pool: Pool, board: Map, turn: Turn, aim: Aim, number: int) -> None:
    origin = pool.labels[number]
    place, size = origin["slot"] >> 1, board.width * board.height
    first = int(np.searchsorted(board.stair_starts, place))
    while first < len(board.stairs) and board.stair_starts[first] == place:
        end, steps = board.stairs[first]["end"], board.stairs[first]["steps"]
        first += 1
        layer, _, _ = located(board, end)
        row, crowd = row_at(board, layer, end - layer * size), board.crowds[board.marks[end]]
        for speed in range(turn.rates.shape[2]):
            rate = turn.rates[row, np.int64(crowd["crowded"]), speed]
            if rate == math.inf or crowd["closed"]:
                continue
            label = standing_label(pool, turn, number)
            switch_to(label, turn, speed)
            label["cost"] += int(steps * rate)
            label["rank"] += _BEND
            label["slot"], label["move"], label["run"] = end * 2 + (origin["slot"] & 1), STAIRS, 0
            label["cores"] = board.all_cores
            _meet_creatures(label, turn, board.crowds[board.marks[place]], crowd)
            suffer(label, turn, board.harms[row, turn.speeds[speed]])
            if label["cost"] <= turn.switches[origin["phase"], speed]["limit"]:
                offer(pool, board, aim)
