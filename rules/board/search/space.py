"""The layers that one search may move through, and the kernel's tables of them."""

import math
from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from rules.board.geometry.arrays import Array, Flags, Floats, Ints
from rules.board.geometry.distance import distance, metric_of
from rules.board.geometry.lattice import Lattice
from rules.board.mover.crowd import ENEMY_BITS, NOBODY
from rules.board.mover.layers import Layer
from rules.board.mover.posture import LEVEL
from rules.board.mover.stairs import flights
from rules.board.mover.view import MoverView
from rules.board.search.records import DIRECTION, HALTS, HARM_AT, HAS_STAIRS, LAYER, STAIRWAY, STEP, Map
from rules.creature import SPEEDS
from rules.ruleset import Diagonals

_SAVE_HARM = 4  # A save weighs as much as so many points of damage.
_TIE_STEP = 64
_LEAST_RISE = 1e-6


class Space:
    """Each level's layers are together, the ground first and then the heights from the lowest."""

    def __init__(self, view: MoverView, layers: Sequence[Layer], lowest: float, highest: float):
        self.view, self.layers, self.lowest, self.highest = view, layers, lowest, highest
        self.size = view.lattice.size
        self.levels = list(dict.fromkeys(layer.board for layer in layers))
        self._harm_bits: dict[object, int] = {}
        self.map = self._map()

    def place(self, layer: Layer, node: int | Ints) -> Ints:
        return np.asarray(self.layers.index(layer) * self.size + node)

    def rows(self, places: Ints) -> Ints:
        if len(self.layers) == 1:
            return np.asarray(self.map.kinds[0].take(places))
        layers, nodes = np.divmod(places, self.size)
        return np.asarray(
            self.map.layers["first_row"][layers] + self.map.kinds[self.map.layers["body"][layers], nodes]
        )

    def rests(self, places: Ints) -> Flags:
        """Whether a move may end at each."""
        return np.asarray(
            self.map.footings["rests"][self.rows(places)]
            & ~self.map.crowds["occupied"][self.map.marks[places]]
        )

    @cached_property
    def rates(self) -> Floats:
        """What a foot costs, by [row, crowded + 2 × steep, speed]."""
        return _joined([layer.costs.rates for layer in self.layers])

    def harm_bit(self, zone_id: str) -> int:
        return self._harm_bits.setdefault(zone_id, 1 << ENEMY_BITS + len(self._harm_bits) % (63 - ENEMY_BITS))

    def _map(self) -> Map:
        lattice, layers, rule = self.view.lattice, self.layers, self.view.rules.diagonals
        owners = list({id(layer.kinds): layer for layer in layers}.values())
        bodies = [id(layer.kinds) for layer in owners]
        footings = _joined([layer.costs.footings for layer in layers])
        rows, first = [], 0
        for layer in layers:
            rows.append(
                (
                    bodies.index(id(layer.kinds)),
                    first,
                    self.levels.index(layer.board),
                    layer.posture.altitude is not None,
                )
            )
            first += len(layer.costs.kinds)
        marks, crowds = np.zeros(len(layers) * self.size, np.int32), [NOBODY]
        for number, layer in enumerate(layers):
            nodes, presences = layer.crowd.presences
            marks[number * self.size + nodes] = sum(map(len, crowds)) + np.arange(len(nodes))
            crowds.append(presences)
        metric, (directions, steps) = metric_of(lattice.grid.kind, rule), _directions(lattice, rule)
        flags = np.zeros(len(marks), np.uint8)
        stair_starts, stairs = self._stairs(flags)
        return Map(
            width=lattice.width,
            height=lattice.height,
            per_width=1 / lattice.width,
            per_height=1 / lattice.height,
            step_feet=float(lattice.step_feet),
            cell_feet=float(lattice.grid.cell_feet),
            metric=metric,
            metric_parity=int(metric.alternates),
            is_level=all(layer.costs.is_level for layer in layers),
            smooth=lattice.grid.is_gridless,
            directions=directions,
            steps=steps,
            layers=np.array(rows, LAYER),
            links=self._links(),
            blocked=_joined([layer.body.blocked[None] for layer in owners]),
            joined=_joined([layer.body.joined[None] for layer in owners]),
            core_after=layers[0].body.core_after,
            all_cores=layers[0].body.all_cores,
            kinds=_joined([layer.kinds[None] for layer in owners]),
            footings=footings,
            harms=self._harms(rows, len(footings)),
            marks=marks,
            crowds=_joined(crowds),
            flags=flags,
            stair_starts=stair_starts,
            stairs=stairs,
        )

    def _links(self) -> Ints:
        """A step leads to or from the ground, to the next height, or to any height within one cell."""
        cell, linked = self.view.lattice.grid.cell_feet, []
        for number, layer in enumerate(self.layers):
            mine = layer.posture.altitude
            others = [
                other
                for other, each in enumerate(self.layers)
                if other != number
                and each.board is layer.board
                and (
                    mine is None
                    or (theirs := each.posture.altitude) is None
                    or abs(other - number) == 1
                    or abs(mine - theirs) < cell + LEVEL
                )
            ]
            linked.append([number, *others])
        most = max(map(len, linked))
        return np.array([each + [-1] * (most - len(each)) for each in linked], np.int64)

    def _harms(self, rows: Sequence[tuple[int, int, int, bool]], count: int) -> Array:
        """By [row, speed], in points of damage."""
        harms, step_feet = np.zeros((count, len(SPEEDS)), HARM_AT), self.view.lattice.step_feet
        own = self.view.creature.speeds_in(self.view.rules.edition)
        speeds = [(number, speed) for number, speed in enumerate(SPEEDS) if speed in own or speed == "walk"]
        for layer, (_, first, _, _) in zip(self.layers, rows, strict=True):
            for kind in layer.costs.harmful:
                for number, speed in speeds:
                    hazards, zones = layer.costs.hazards(kind, speed), layer.costs.zones(kind, speed)
                    once = each_step = 0.0
                    for effect in (each.zone.effect for each in zones):
                        points = effect.damage.count * (effect.damage.faces + 1) / 2 if effect.damage else 0
                        once += _SAVE_HARM * bool(effect.save) + points * (not effect.damage_every)
                        each_step += points * step_feet / effect.damage_every if effect.damage_every else 0
                    bits = sum({self.harm_bit(each.id) for each in zones})
                    harms[first + kind, number] = (
                        bits,
                        len(hazards),
                        *(min(math.ceil(each), 200) for each in (once, each_step)),
                    )
        return harms

    def _stairs(self, flags: Ints) -> tuple[Ints, Array]:
        """The places where stairs start, in order, and where each leads. It sets their flags."""
        grounds = {
            layer.board.level: number * self.size
            for number, layer in enumerate(self.layers)
            if layer.posture.altitude is None
        }
        found = []
        for (level, node), ways in flights(self.view.board, self.view.creature.size).items():
            for way in ways if level in grounds else ():
                flags[grounds[level] + node] |= HAS_STAIRS | HALTS * way.automatic
                if way.node >= 0 and way.level in grounds:
                    found.append(
                        (
                            grounds[level] + node,
                            grounds[way.level] + way.node,
                            way.stairs.feet / self.view.lattice.step_feet,
                        )
                    )
        found.sort()
        return np.array([each[0] for each in found], np.int64), np.array(
            [each[1:] for each in found], STAIRWAY
        )


def _joined(arrays: Sequence[Array]) -> Array:
    return arrays[0] if len(arrays) == 1 else np.concatenate(arrays)


def tie_of(across: float, down: float) -> int:
    """Of routes that are otherwise alike, the one with the shortest true length wins."""
    return max(2, round(math.hypot(across, down) * _TIE_STEP))


@lru_cache(maxsize=64)
def _directions(lattice: Lattice, rule: Diagonals) -> tuple[Array, Array]:
    """Those in which it may step, and then straight up or down."""
    grid, metric = lattice.grid, metric_of(lattice.grid.kind, rule)
    nodes = [*lattice.directions[: 4 if rule == "none" and grid.kind == "square" else None], (0, 0)]
    rows = []
    for a, b in nodes:
        half = (a // 2, 0) if abs(a) == 2 else (0, b // 2)
        passed = lattice.flat([half, (a - half[0], b - half[1])]) if abs(a * b) == 2 else (0, 0)
        rows.append(
            (a + b * lattice.width, a, b, *passed, tie_of(1, 0) if grid.is_hex or not a | b else tie_of(a, b))
        )
    steps = [
        [
            (length, (parity + flips) % 2 * metric.alternates)
            for length, flips in (distance(metric, *node, rise, parity) for node in nodes)
        ]
        for rise in (0, _LEAST_RISE)
        for parity in (0, 1)
    ]
    return np.array(rows, DIRECTION), np.array(steps, STEP)
