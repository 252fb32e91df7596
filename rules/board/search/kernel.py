"""The search itself: take up the cheapest label, make its moves, and stop at the goal or the budget."""

from rules.board.geometry.arrays import Array
from rules.board.geometry.compiled import entry_point, index, inlined
from rules.board.search.labels import bucket_of, fresh_label, located, next_label, offer, recycle
from rules.board.search.leaping import take_jumps
from rules.board.search.paying import crowd_at, row_at
from rules.board.search.records import (
    COUNT,
    DEAD,
    FRESH,
    GOAL,
    HALTS,
    HAS_STAIRS,
    NEVER,
    RESTS,
    STAIRS,
    Allowance,
    Heuristic,
    Jumps,
    Map,
    Pool,
)
from rules.board.search.stepping import take_stairs, take_steps


@entry_point
def search(
    pool: Pool,
    board: Map,
    jumps: Jumps,
    allowance: Allowance,
    heuristic: Heuristic,
    starts: Array,
    spare: int,
) -> int:
    """It returns the count of labels used, or 0 if it was cancelled or has only `spare` of them left.

    The pool's heads, buckets and counters must be zeros, and it leaves the heads so. Labels that are not ways
    of arriving are marked as dead.
    """
    labels, seeds = pool.labels, len(starts)
    labels[0]["cost"], labels[0]["lacks"], labels[0]["queued"], labels[0]["rival"] = NEVER, -1, 0, DEAD
    pool.buckets[0], pool.counters[FRESH], pool.counters[COUNT] = 1, seeds + 1, seeds + 2
    for seed in range(1, seeds + 1):
        labels[seed] = starts[seed - 1]
        offer(pool, board, heuristic, fresh_label(pool, seed))
        labels[seed]["rival"], labels[seed]["queued"] = DEAD, 0
    finished = _spread(pool, board, jumps, allowance, heuristic, spare)
    labels[pool.counters[FRESH]]["rival"], labels[pool.counters[FRESH]]["queued"] = DEAD, 0
    for number in range(pool.counters[COUNT]):
        if labels[number]["rival"] != DEAD:
            pool.heads[index(labels[number]["slot"])] = 0
    return int(pool.counters[COUNT] * finished)


@inlined
def _spread(
    pool: Pool, board: Map, jumps: Jumps, allowance: Allowance, heuristic: Heuristic, spare: int
) -> bool:
    last_bucket = NEVER
    while len(pool.labels) - pool.counters[COUNT] > spare:
        number = next_label(pool, board, heuristic)
        label = pool.labels[index(number)]
        if not number or pool.cancelled[0]:
            return not number
        if label["rival"] == DEAD:
            recycle(pool, number)
            continue
        if last_bucket < NEVER and bucket_of(board, heuristic, label) > last_bucket:
            return True
        place = label["slot"] >> 1
        layer, across, down = located(board, place)
        rests = board.footings[row_at(board, layer, across + down * board.width)]["rests"]
        label["queued"] = RESTS if rests and not crowd_at(board, place)["occupied"] else 0
        flags = board.flags[index(place)]
        if flags & GOAL:
            last_bucket = min(last_bucket, int((label["cost"] + heuristic.margin) * heuristic.buckets_a_cost))
        if flags & HAS_STAIRS:
            take_stairs(pool, board, allowance, heuristic, number)
        # Stairs that take whoever steps on them do not take one who has just arrived by them.
        halts = flags & HALTS and label["move"] != STAIRS
        if not halts or board.flags[pool.labels[label["before"]]["slot"] >> 1] & HALTS:
            if label["cost"] + allowance.cheapest_step <= allowance.limit:
                take_steps(pool, board, allowance, heuristic, number)
            if label["cost"] + allowance.cheapest_jump <= allowance.limit:
                take_jumps(pool, board, jumps, allowance, heuristic, number)
    return False
