"""The kernel's bookkeeping: which labels are worth keeping, and which to take up next.

A slot keeps every label that no other beats, so one search can trade cost against harm and actions. The queue
is a row of buckets, each so narrow that the order inside it does not matter.
"""

from rules.board.geometry.arrays import Record
from rules.board.geometry.compiled import inlined
from rules.board.geometry.distance import distance
from rules.board.search.records import BASE, COUNT, DEAD, FREE, FRESH, PENALTY_SHIFT, Aim, Map, Pool

measure = inlined(distance)


@inlined
def located(board: Map, place: int) -> tuple[int, int, int]:
    """Its layer, and its node across and down. Dividing floats is several times as quick as integers."""
    row = int(place / board.width)
    layer = int(row / board.height)
    return layer, place - row * board.width, row - layer * board.height


@inlined
def _is_better(label: Record, cost: int, rank: int) -> bool:
    """Whether it is no dearer and has no greater penalty. At the same cost, the ties count too."""
    shift = PENALTY_SHIFT * (label["cost"] != cost)
    return bool((label["cost"] <= cost) & (label["rank"] >> shift <= rank >> shift))


@inlined
def _beats(one: Record, other: Record) -> bool:
    """Whether all that can follow the other label can follow this one, and at least as well."""
    better = _is_better(one, other["cost"], other["rank"])
    lacks = (
        (one["used"] & ~other["used"]) | (other["cores"] & ~one["cores"]) | (one["phase"] ^ other["phase"])
    )
    return bool(better & (one["run"] >= other["run"]) & (lacks == 0))


@inlined
def is_hopeless(
    pool: Pool, board: Map, slot: int, cost: int, rank: int, run: int, used: int, phase: int
) -> bool:
    """A quick look before a move is worked out: is there a label as good as it could be at best?"""
    number = pool.heads[slot]
    while number:
        rival = pool.labels[number]
        lacks = (rival["used"] & ~used) | (board.all_cores ^ rival["cores"]) | (rival["phase"] ^ phase)
        better = _is_better(rival, cost, rank)
        if better & (rival["run"] >= run) & (lacks == 0):
            return True
        number = rival["rival"]
    return False


@inlined
def fresh_label(pool: Pool, before: int) -> Record:
    """A copy of that label, to be changed and then offered."""
    number = pool.counters[FRESH]
    pool.labels[number] = pool.labels[before]
    pool.labels[number]["before"] = before
    return pool.labels[number]


@inlined
def offer(pool: Pool, board: Map, aim: Aim) -> None:
    """Keep the fresh label unless a rival beats it, and drop the rivals that it beats."""
    number = pool.counters[FRESH]
    label = pool.labels[number]
    previous, other = 0, pool.heads[label["slot"]]
    while other:
        rival = pool.labels[other]
        if _beats(rival, label):
            return
        following = rival["rival"]
        if not _beats(label, rival):
            previous = other
        elif previous:
            pool.labels[previous]["rival"], rival["rival"] = following, DEAD
        else:
            pool.heads[label["slot"]], rival["rival"] = following, DEAD
        other = following
    label["rival"], pool.heads[label["slot"]] = pool.heads[label["slot"]], number
    _enqueue(pool, number, bucket_of(board, aim, label))
    free = pool.counters[FREE]
    if free:
        pool.counters[FRESH], pool.counters[FREE] = free, pool.labels[free]["queued"]
    else:
        pool.counters[FRESH] = pool.counters[COUNT]
        pool.counters[COUNT] += 1


@inlined
def recycle(pool: Pool, number: int) -> None:
    """For a label that was beaten while it waited, so that no other comes from it."""
    pool.labels[number]["queued"], pool.counters[FREE] = pool.counters[FREE], number


@inlined
def bucket_of(board: Map, aim: Aim, label: Record) -> int:
    """By its cost, and the least that the rest of the way can add."""
    rest = 0.0
    if aim.rate:
        _, across, down = located(board, label["slot"] >> 1)
        steps, _ = measure(board.metric, across - aim.across, down - aim.down, 0.0, label["slot"] & 1)
        rest = max(0.0, min(steps, aim.furthest) - aim.nearer) * aim.rate
    return int((label["cost"] + rest) / aim.bucket)


@inlined
def _enqueue(pool: Pool, number: int, bucket: int) -> None:
    bucket = min(max(bucket - pool.counters[BASE], pool.buckets[0]), len(pool.buckets) - 1)
    pool.labels[number]["queued"], pool.buckets[bucket] = pool.buckets[bucket], number


@inlined
def next_label(pool: Pool, board: Map, aim: Aim) -> int:
    """0 when none is left. The first item of the buckets is the number of the one being emptied."""
    last = len(pool.buckets) - 1
    while pool.buckets[0] == last or not pool.buckets[pool.buckets[0]]:
        if pool.buckets[0] < last:
            pool.buckets[0] += 1
        elif pool.buckets[last]:
            _move_buckets_on(pool, board, aim)
        else:
            return 0
    number = pool.buckets[pool.buckets[0]]
    pool.buckets[pool.buckets[0]] = pool.labels[number]["queued"]
    return int(number)


@inlined
def _move_buckets_on(pool: Pool, board: Map, aim: Aim) -> None:
    """Start the row of buckets at the cheapest of the labels that lay beyond it."""
    waiting = number = pool.buckets[-1]
    least = 1 << 62
    while number:
        least = min(least, bucket_of(board, aim, pool.labels[number]))
        number = pool.labels[number]["queued"]
    pool.counters[BASE], pool.buckets[0], pool.buckets[-1] = least - 1, 1, 0
    while waiting:
        number, waiting = waiting, pool.labels[waiting]["queued"]
        _enqueue(pool, number, bucket_of(board, aim, pool.labels[number]))
