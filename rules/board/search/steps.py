"""The steps to neighbouring nodes: for every state, one weight and one target in each direction."""

from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache, reduce
from itertools import product

import numpy as np

from rules.board.geometry.arrays import Array, Flags, Floats, Ints, over
from rules.board.geometry.grid import Node
from rules.board.geometry.lattice import Lattice
from rules.board.places import Places, node_of
from rules.board.search.states import CROOKED, DEED_TOLL, HAZARD_TOLL, MOVING, PROVOKING, RISK, Policy, States
from rules.board.tariff import LEVEL, STEP_HEIGHT
from rules.creature import Speed
from rules.ruleset import Diagonals

_TOUCHING_THE_GROUND = ("walk", "swim", "climb", "burrow")
_NODES_IN_CACHE = 4096


def measured(places: Places, offset: Node, rises: Floats, parity: int) -> tuple[Floats, Ints]:
    """The feet and the diagonals of one offset, with each of those changes in height."""
    rule = places.situation.rules.diagonals
    heights, which = np.unique(np.abs(rises), return_inverse=True)
    table = np.array([places.window.measure(offset, rule, rise, parity) for rise in heights.tolist()])
    table = table.reshape(-1, 2)[which]
    return table[:, 0], table[:, 1].astype(np.intp)


@lru_cache(maxsize=64)
def step_measures(lattice: Lattice, rule: Diagonals, parity: int) -> tuple[Floats, Ints]:
    """By direction, the feet and the diagonals of a level step."""
    feet, diagonals = np.array([lattice.measure(each, rule, 0, parity) for each in lattice.directions]).T
    return feet, diagonals.astype(np.intp)


class Steps:
    def __init__(self, places: Places, states: States, policy: Policy, weights: Mapping[Speed, float]):
        self.places, self.states, self.policy, self.speed_weights = places, states, policy, weights
        self._offsets = np.array(places.window.offsets)
        self._rates: dict[tuple[Speed, bool], Floats] = {}

    def rate(self, speed: Speed, steep: bool = False) -> Floats:
        """By node, what a foot that ends there adds to a distance."""
        if (speed, steep) not in self._rates:
            rate = self.places.rates(speed, steep) * self.speed_weights[speed]
            if speed in _TOUCHING_THE_GROUND and self.places.tariff.hazardous.any():
                rate[self.places.under(self.places.tariff.hazardous)] += self.hazard_toll
            if self._is_shut_out:
                rate[list(self.places.crowd.closed)] = np.inf
            self._rates[speed, steep] = rate
        return self._rates[speed, steep]

    @cached_property
    def _is_shut_out(self) -> bool:
        """Whether it can never be in an enemy's space, which then needs no count of contests."""
        window, mover = self.places.window, self.places.situation.mover
        start = window.index_of(node_of(window, mover.at, mover.creature.size))
        may_enter = mover.turn.opened or (self.policy.contests and self.policy.allows_deeds)
        return not may_enter and start not in self.places.crowd.closed

    def best_rate(self, steep: bool = False) -> Floats:
        return np.array(reduce(np.minimum, (self.rate(speed, steep) for speed in self.speed_weights)))

    def best_speed(self, node: int, steep: bool) -> Speed:
        return min(self.speed_weights, key=lambda speed: self.rate(speed, steep).item(node))

    @property
    def hazard_toll(self) -> float:
        if not self.policy.hazards:
            return np.inf
        return HAZARD_TOLL if self.policy.deeds is None else RISK / 10

    def provoking(self, left: Ints) -> Floats:
        """The toll for leaving the reach of the enemies whose bits are set."""
        counts = np.bitwise_count(left)
        return counts * PROVOKING if self.policy.provokes else np.where(counts, np.inf, 0.0)

    def closed(self, core: int) -> Flags:
        """By [node, direction]."""
        count = len(self.places.window.offsets)
        packed = self.places.body.blocked[core].astype("<u2" if count > 8 else "u1").view(np.uint8)
        return np.unpackbits(packed, bitorder="little").reshape(self.states.nodes, -1)[:, :count].view(bool)

    def ledges(self, core: int) -> Flags:
        """By [node, direction], the open steps that change height. None of them passes over another node."""
        short = [len(crossed) <= 2 for crossed in self.places.window.crossed]
        return np.asarray((self.places.rises != 0) & ~self.closed(core) & short)

    def arrays(self) -> tuple[Floats, Ints]:
        """Weights and targets, by [deeds, gait, parity, core, node, direction]."""
        shape = (*self.states.shape, len(self.places.window.offsets))
        weights, targets = np.empty(shape), np.empty(shape, np.int32)
        for gait in range(shape[1]):
            self._fill_gait(gait, weights[0, gait], targets[0, gait])
        if not self.places.tariff.is_level:
            self._fill_steep(weights[0], targets[0])
        for nodes, directions, toll in self.tolls:
            weights[0][..., nodes, directions] += toll
        for deeds in range(1, shape[0]):
            weights[deeds] = weights[0]
            np.add(targets[0], self.states.number(deeds, 0, 0, 0, 0), out=targets[deeds])
        if not self._is_shut_out:
            self._add_contests(weights, targets)
        return weights, targets

    @cached_property
    def tolls(self) -> list[tuple[Array, Array, Array | float]]:
        """What other creatures add to steps: nodes, directions, and the amounts."""
        return list(self._tolls())

    def _tolls(self) -> Iterator[tuple[Array, Array, Array | float]]:
        places, opened = self.places, self.places.situation.mover.turn.opened
        corners = places.crowd.corners.items()
        if shut := [step for step, enemies in corners if not any(enemy.id in opened for enemy in enemies)]:
            nodes, directions = np.array(shut).T
            yield nodes, directions, np.inf
        if (self.policy.tidy or not self.policy.provokes) and places.threats:
            nodes, bits = np.array(list(places.threats)), places.threat_bits
            left = bits[nodes, None] & ~bits[self.ends(nodes[:, None], np.arange(len(self._offsets)))]
            yield nodes[:, None], np.arange(left.shape[1]), self.provoking(left)

    def _enter(self, rate: Floats, entered: Floats) -> None:
        """Fills in, by [node, direction], the rate that the step pays."""
        window, mover = self.places.window, self.places.situation.mover
        if window.grid.is_gridless:
            start = node_of(window, mover.at, mover.creature.size)
            if window.contains(start, 1) and np.isinf(rate[window.index_of(start)]):
                rate[window.index_of(start)] = 1  # It can leave a place that it could not enter.
            for direction, crossed in enumerate(window.crossed):
                entered[:, direction] = over(np.add, rate, crossed) / len(crossed)
            return
        rim = window.width + 1
        padded = np.concatenate((rate[:rim], rate, rate[:rim]))
        for first in range(0, window.size, _NODES_IN_CACHE):
            block = entered[first : first + _NODES_IN_CACHE]
            for direction, offset in enumerate(window.offsets):
                block[:, direction] = padded[rim + first + offset :][: len(block)]

    def _fill_gait(self, gait: int, weights: Floats, targets: Ints) -> None:
        """In place, as fresh memory is slow, and by rows, as numpy is slow along a short axis."""
        states, window = self.states, self.places.window
        if gait != MOVING and not (states.is_running(gait) and "walk" in self.speed_weights):
            weights[...], targets[...] = np.inf, 0
            return
        self._enter(self._on_foot() if gait != MOVING else self.best_rate(), weights[0, 0])
        weights[0, 1:] = weights[0, 0]
        by_rows = states.parities, states.cores, window.height, -1
        row_weights, row_targets = weights.reshape(by_rows), targets.reshape(by_rows)
        row_starts = np.arange(0, window.size, window.width, dtype=np.int32)[:, None]
        columns = np.arange(window.width, dtype=np.int32).repeat(len(window.offsets))
        for core in range(states.cores):
            np.putmask(weights[0, core], self.closed(core), np.inf)
            cores_after = self.cores_after(core)
            for parity in reversed(range(states.parities)):
                feet, diagonals = step_measures(
                    self.places.board.lattice, self.places.situation.rules.diagonals, parity
                )
                np.multiply(row_weights[0, core], self._along_a_row(feet), out=row_weights[parity, core])
                after = gait and states.running(gait - 1 + (feet / window.step_feet + 1e-9).astype(int))
                moves = states.number(0, after, parity + diagonals, cores_after, self._offsets)
                np.add(
                    row_starts,
                    columns + self._along_a_row(moves.astype(np.int32)),
                    out=row_targets[parity, core],
                )
        if self.policy.tidy and not window.grid.is_hex:
            row_weights += self._along_a_row(np.hypot(*np.array(window.directions).T) * CROOKED)
        # No search gets to the closed rim, but its steps must still lead to states that exist.
        top, bottom = row_targets[:, :, :3], row_targets[:, :, -3:]
        np.maximum(top, 0, out=top)
        np.minimum(bottom, states.number(1, 0, 0, 0, -1), out=bottom)

    def _along_a_row(self, by_direction: Array) -> Array:
        return by_direction[None].repeat(self.places.window.width, 0).ravel()

    def ends(self, nodes: Ints, directions: Ints | int) -> Ints:
        return np.asarray((nodes + self._offsets[directions]) % self.states.nodes)

    def cores_after(self, core: int) -> Ints:
        after = self.places.body.core_after
        return np.array(after[core]) if after else np.zeros(len(self.places.window.offsets), np.intp)

    def _on_foot(self) -> Floats:
        return np.where(self.places.footing, self.rate("walk"), np.inf)

    def _fill_steep(self, weights: Floats, targets: Ints) -> None:
        places, states, rate = self.places, self.states, self.best_rate(steep=True)
        weights[:, :, :, places.rises != 0] = np.inf
        for direction, crossed in enumerate(places.window.crossed if places.window.grid.is_gridless else ()):
            highest, lowest = (
                over(extreme, places.elevation, crossed) for extreme in (np.maximum, np.minimum)
            )
            weights[:, :, :, highest - lowest >= STEP_HEIGHT - LEVEL, direction] = np.inf
        for core in range(states.cores):
            steep = self.ledges(core)
            for (direction, offset), parity in product(
                enumerate(places.window.directions), range(states.parities)
            ):
                nodes = np.flatnonzero(steep[:, direction])
                ends = self.ends(nodes, direction)
                feet, diagonals = measured(places, offset, places.rises[nodes, direction], parity)
                slots = MOVING, parity, core, nodes, direction
                weights[slots] = rate[ends] * feet + np.hypot(*offset) * CROOKED
                targets[slots] = states.number(
                    0, MOVING, parity + diagonals, self.cores_after(core)[direction], ends
                )

    def _add_contests(self, weights: Floats, targets: Ints) -> None:
        entries = list(self.places.crowd.entries(self.places.situation.mover.turn.opened))
        if not entries:
            return
        nodes, directions, counts = np.array(entries).T
        most = self.policy.deeds if self.policy.contests else 0
        if most is None:
            weights[..., nodes, directions] += counts * (DEED_TOLL + RISK)
            return
        for deeds in range(len(weights)):
            affordable = deeds + counts <= most
            weights[deeds][..., nodes, directions] += np.where(affordable, counts * RISK, np.inf)
            targets[deeds][..., nodes, directions] += self.states.number(counts * affordable, 0, 0, 0, 0)
