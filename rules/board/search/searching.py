"""Running the kernel for one leg of a route, and reading what it found."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from rules.board.geometry.arrays import Array, Ints
from rules.board.geometry.distance import distance
from rules.board.mover.layers import Layer
from rules.board.route import Stride
from rules.board.search import records
from rules.board.search.arcs import Way, jump_tables
from rules.board.search.kernel import search
from rules.board.search.limits import Limits, Policy, limits_of
from rules.board.search.records import ACTION, BONUS_ACTION, DROP, JUMP, STAIRS, TURN, Aim, Pool
from rules.board.search.space import Space
from rules.effects.traits import Teleport
from rules.errors import RuleError
from rules.movement.budget import Budget

MOST_LABELS = 12_000_000  # 48 bytes each.
_BUCKETS, _BUCKETS_A_STEP = 4096, 16


class CancelledError(RuleError):
    """A newer question has made this one needless."""


class TooWideError(RuleError):
    """The search would take more memory than it may."""


class Stopper:
    """Ends a running search, from any thread."""

    def __init__(self) -> None:
        self.flag = np.zeros(1, np.int64)

    def set(self, stopped: bool) -> None:
        self.flag[0] = stopped


class Move(NamedTuple):
    stride: Stride
    layer: Layer


class Seeds(NamedTuple):
    """Every worthwhile way of arriving at a waypoint, from which the next leg starts."""

    layer: Layer
    node: int
    labels: Array
    moves: list[list[Move]]  # By label, from the mover.


@dataclass(frozen=True, eq=False)
class Found:
    space: Space
    limits: Limits
    labels: Array
    seeds: Seeds | None

    @cached_property
    def kept(self) -> tuple[Ints, Ints]:
        """The numbers of the labels that no other beats, and their places."""
        numbers = np.flatnonzero(self.labels["rival"] != records.DEAD)
        return numbers, self.labels["slot"].take(numbers) >> 1

    def at(self, places: Ints) -> Ints:
        numbers, found = self.kept
        return numbers[found == places if places.size == 1 else np.isin(found, places)]

    def seeds_at(self, layer: Layer, node: int) -> Seeds:
        numbers = self.at(self.space.place(layer, node))
        return Seeds(
            layer, node, self.labels[numbers], [self.moves_to(number) for number in numbers.tolist()]
        )

    def moves_to(self, number: int) -> list[Move]:
        chain, before, moves = [], self.labels["before"], self.labels["move"]
        while moves.item(number) != records.START:
            chain.append(number)
            number = before.item(number)
        earlier = self.seeds.moves[before.item(number) - 1] if self.seeds else []
        return earlier + self.moves(np.array(chain[::-1], np.int64))

    def moves(self, numbers: Ints) -> list[Move]:
        """The last move of each of those labels."""
        labels, lattice, size = self.labels[numbers], self.space.view.lattice, self.space.view.creature.size
        layers, nodes = np.divmod(labels["slot"] >> 1, self.space.size)
        node = lattice.node_of(nodes)
        x, y = (
            lattice.grid.at_for(lattice.point_of(node), size)
            if lattice.grid.is_gridless
            else lattice.grid.cell_of(node)
        )
        speeds = [(speed,) for speed in self.limits.speeds]
        columns = (np.asarray(each).tolist() for each in (x, y, layers, labels["move"], labels["speed"]))
        return [
            Move(
                Stride((a, b), None, None, speeds[speed])
                if move < STAIRS
                else _special((a, b), move, speeds[speed], self.limits.ways),
                self.space.layers[layer],
            )
            for a, b, layer, move, speed in zip(*columns, strict=True)
        ]


def flood(space: Space, budget: Budget, policy: Policy, seeds: Seeds | None, stopper: Stopper) -> Found:
    """To everywhere that the turn can pay for."""
    limits = limits_of(space, budget, policy, far=False)
    aim = Aim(0, 0, 0.0, 0.0, 0.0, 0, _least_rate(limits) / _BUCKETS_A_STEP or TURN / 100)
    return _run(
        space, limits, aim, _starts(space, budget, limits, seeds), seeds, stopper, 20_000 * len(space.layers)
    )


def toward(
    space: Space,
    budget: Budget,
    policy: Policy,
    seeds: Seeds | None,
    stopper: Stopper,
    goals: Ints,
    *,
    last: bool,
) -> Found:
    """To the nearest of the goals, however many turns that takes.

    Before the `last` leg it goes on a little, since a dearer arrival may bring a run-up or a cheap diagonal.
    """
    limits, board, lattice = limits_of(space, budget, policy, far=True), space.map, space.view.lattice
    down, across = np.divmod(np.concatenate((goals, board.stairs["end"])) % space.size, lattice.width)
    steps = [
        distance(board.metric, a, b, 0, 0)[0]
        for a, b in zip((across - across[0]).tolist(), (down - down[0]).tolist(), strict=True)
    ]
    slack = board.metric_parity * (len(steps) > 1)
    least = _least_rate(limits)
    aim = Aim(
        across=int(across[0]),
        down=int(down[0]),
        # A little under the least, so that every move leads to a later bucket.
        rate=least * (1 - 1 / _BUCKETS_A_STEP),
        nearer=float(max(steps[: len(goals)]) + slack),
        furthest=float(min(steps[len(goals) :], default=np.inf)),
        margin=0 if last else 2 * TURN,
        bucket=least / _BUCKETS_A_STEP or TURN / 100,
    )
    board.flags[goals] |= records.GOAL
    try:
        return _run(
            space, limits, aim, _starts(space, budget, limits, seeds), seeds, stopper, 8 * len(board.flags)
        )
    finally:
        board.flags[goals] &= ~np.uint8(records.GOAL)


def used_by(budget: Budget) -> int:
    """The kernel's bits for the actions that are not free."""
    turn, unable = budget.turn, budget.creature.incapacitated_by
    return ACTION * bool(turn.action or unable) | BONUS_ACTION * bool(turn.bonus_action or unable)


def _least_rate(limits: Limits) -> float:
    return min(float(limits.turn.rates.min()), limits.turn.jump_rate if limits.ways else TURN * 100.0)


def _starts(space: Space, budget: Budget, limits: Limits, seeds: Seeds | None) -> Array:
    view, turn = space.view, budget.turn
    if seeds:
        labels = seeds.labels.copy()
        labels["slot"], labels["move"] = (
            space.place(seeds.layer, seeds.node) * 2 + labels["slot"] % 2,
            records.START,
        )
        return labels
    run = (
        min(int(turn.run_up / space.map.step_feet + 1e-9), limits.turn.longest_run)
        if limits.turn.longest_run
        else 0
    )
    slot = space.place(*view.start) * 2 + (turn.diagonals & space.map.metric_parity)
    met = sum({space.harm_bit(zone) for zone in turn.zones_met})
    return np.array(
        [(0, 0, met, slot, 0, 0, 0, run, view.start_cores(), used_by(budget), 0, records.START, 0)],
        records.LABEL,
    )


def _run(
    space: Space,
    limits: Limits,
    aim: Aim,
    starts: Array,
    seeds: Seeds | None,
    stopper: Stopper,
    expected: int,
) -> Found:
    board, count = space.map, len(starts)
    jumps = jump_tables(space, limits.ways, limits.foot_cost)
    spare = (
        (2 * board.links.shape[1] * len(board.directions) + len(board.stairs)) * len(limits.speeds)
        + len(jumps.arcs)
        + 2
    )
    room = min(expected, MOST_LABELS)
    while True:
        labels = np.empty(room + 2 * count + spare + 2, records.LABEL)
        labels[1 : count + 1] = starts
        buckets = np.zeros(_BUCKETS, np.int32)
        buckets[0] = 1
        counters = np.array([count + 2, 0, count + 1, 0])
        pool = Pool(labels, np.zeros(2 * len(board.flags), np.int32), buckets, counters, stopper.flag)
        outcome = search(pool, board, jumps, limits.turn, aim, count, spare)
        if outcome == records.CANCELLED:
            raise CancelledError("A newer question has replaced this one.")
        if outcome == records.DONE:
            labels["rival"][: count + 1] = labels["rival"][counters[records.FRESH]] = records.DEAD
            return Found(space, limits, labels[: counters[records.COUNT]], seeds)
        if room == MOST_LABELS:
            raise TooWideError("That is too much to search at once. Aim nearer, or add a waypoint.")
        room = min(room * 8, MOST_LABELS)


def _special(at: tuple[float, float], move: int, speeds: tuple[str], ways: Sequence[Way]) -> Stride:
    stride = Stride(at, speeds=speeds, drops=move == DROP, shortcut="stairs" if move == STAIRS else None)  # type: ignore[arg-type]
    if move < JUMP:
        return stride
    way = ways[move - JUMP]
    if isinstance(way, Teleport):
        return stride._replace(motion="jump", shortcut="teleport", feature=way.name)
    return stride._replace(motion="jump", style=way.style, feature=way.name)
