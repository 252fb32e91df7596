"""What a foot costs one kind of mover, at one height, on each spot of a board."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from rules.board.board import Board
from rules.board.geometry.arrays import Flags, Floats
from rules.board.terrain.surface import Spot, Surface
from rules.creature import Creature, Speed
from rules.movement.cost import Expense, Leg, Mode, Motion, cost_per_foot, price
from rules.ruleset import Ruleset
from rules.scene import Hazard, Point

STEP_HEIGHT = 5  # A smaller difference in the ground's height is walked.
CROWDED, SQUEEZED = 1, 2  # The sum of those that apply is a body's circumstances.
LEVEL = 1e-6  # Heights closer than this are the same.

_KIND_MODES: dict[str, Mode] = {"ground": "walk", "water": "swim", "climb": "climb"}
_ON_THE_GROUND = ("walk", "swim", "climb")
_MOST_KEPT = 64


class Posture(NamedTuple):
    """How a mover's height goes as it moves: fixed, or following the ground."""

    altitude: float | None = None  # It flies, burrows or dives at this height.
    lift: float = (
        0  # It cannot fly, so it stands on something that is not painted, this far above the ground.
    )
    sunken: bool = False  # It is at the bottom of a pit, so pits are ground to it.


def posture_of(board: Board, creature: Creature, at: Point, elevation: float) -> Posture:
    spots = board.spots_under(at, creature.size)
    above = elevation - max(spot.ground + spot.terrain.obstacle for spot in spots)
    if above > LEVEL:
        return Posture(altitude=elevation) if creature.speeds.get("fly") else Posture(lift=above)
    if elevation > min(spot.ground for spot in spots) - LEVEL:
        return Posture()
    pits = [spot for spot in spots if spot.terrain.kind == "chasm"]
    if pits and (not creature.speeds.get("fly") or elevation < _top_of(pits[0], sunken=True) + LEVEL):
        return Posture(sunken=True)
    if pits or creature.speeds.get("burrow") or all(spot.terrain.kind == "water" for spot in spots):
        return Posture(altitude=elevation)
    return Posture()  # The ground was raised under it.


def _top_of(spot: Spot, sunken: bool) -> float:
    if spot.terrain.kind == "chasm":
        return spot.ground - (spot.terrain.depth or 0) * sunken
    return spot.ground + spot.terrain.obstacle


class Tariff:
    """Every price comes from the movement rules, once for each spot, and is kept with the board."""

    def __init__(self, surface: Surface, creature: Creature, rules: Ruleset, posture: Posture, crawl: bool):
        self._spots, self._creature, self._rules = surface.spots, creature, rules
        self._posture, self._crawl = posture, crawl
        self._rates: dict[tuple[Speed, bool], Floats] = {}
        self._legs: dict[object, Leg | None] = {}
        self._prices: dict[Leg, Expense] = {}
        tops = np.array([_top_of(spot, posture.sunken) for spot in self._spots], np.float64)
        self.tops = tops + posture.lift  # By spot, as are the other arrays.
        self.elevations = (
            self.tops if posture.altitude is None else np.full(len(tops), posture.altitude, float)
        )
        self.is_level = bool(np.ptp(self.elevations) < LEVEL)

    @classmethod
    def of(cls, board: Board, creature: Creature, rules: Ruleset, posture: Posture, crawl: bool) -> "Tariff":
        kept = board.surface.tariffs
        key = (
            creature.size,
            creature.side,
            creature.modifiers,
            bool(creature.speed("walk")),
            rules,
            posture,
            crawl,
        )
        tariff: Tariff | None = kept.get(key)
        if tariff is None:
            if len(kept) >= _MOST_KEPT:
                kept.clear()
            tariff = kept[key] = cls(board.surface, creature, rules, posture, crawl)
        return tariff

    def rates(self, speed: Speed, steep: bool = False) -> Floats:
        """By circumstances times the number of spots, plus the spot. Infinite where that speed cannot pay."""
        if (speed, steep) not in self._rates:
            numbers = range(len(self._spots))
            legs = [self._leg(number, speed, steep, extra) for extra in range(4) for number in numbers]
            self._rates[speed, steep] = np.array([self._rate(leg) for leg in legs])
        return self._rates[speed, steep]

    def own_ground(self, speed: Speed) -> Flags | None:
        """For a swim or climb speed, the spots of which at least one must be under the body."""
        return self._own_ground.get(speed)

    def worst_leg(self, numbers: Sequence[int], speed: Speed, steep: bool, circumstances: int) -> Leg | None:
        """One foot over the worst of the spots under a body, or None if that speed cannot pay for it."""
        key = tuple(numbers), speed, steep, circumstances
        if key not in self._legs:
            own = None if steep and speed == "climb" else self.own_ground(speed)
            legs = [self._leg(number, speed, steep, circumstances) for number in numbers]
            worst = max(legs, key=lambda leg: (self._rate(leg), leg is None or leg.mode != "walk"))
            self._legs[key] = worst if own is None or own[list(numbers)].any() else None
        return self._legs[key]

    def forced_leg(self, number: int, mode: Mode, speed: Speed, circumstances: int) -> Leg:
        """One foot in a mode that someone has chosen, whatever is painted there."""
        return self._priced(number, mode, speed, circumstances) or Leg(feet=1, mode=mode, speed=speed)

    def foot(self, leg: Leg) -> Expense:
        if leg not in self._prices:
            self._prices[leg] = price(leg, self._creature, self._rules)
        return self._prices[leg]

    @cached_property
    def least_rate(self) -> float:
        """Under 1 only where a region makes movement cheaper."""
        extras = (
            sum(min(0, (factor if factor is not None else 1) - 1) for factor in region.multipliers.values())
            for spot in self._spots
            for region in spot.regions
        )
        return max(0, 1 + sum(set(extras)))

    @cached_property
    def hazards(self) -> list[Hazard | None]:
        """Those that it would touch if it went on foot."""
        return [
            spot.terrain.hazard if self._touches(number) else None for number, spot in enumerate(self._spots)
        ]

    @cached_property
    def hazardous(self) -> Flags:
        return np.array([hazard is not None for hazard in self.hazards])

    @cached_property
    def hard_landing(self) -> Flags:
        spared = self._creature.modifier("ignore-difficult") is not None
        return np.array([not spared and any(self._difficulty(number)) for number in range(len(self._spots))])

    @cached_property
    def no_jumping(self) -> Flags:
        return np.array([self._multiplier(number, "jump") is None for number in range(len(self._spots))])

    @cached_property
    def _own_ground(self) -> dict[Speed, Flags]:
        modes = [self._mode_on_foot(number) for number in range(len(self._spots))]
        return {speed: np.array([mode == speed for mode in modes]) for speed in ("swim", "climb")}

    @property
    def footing(self) -> Flags:
        """The spots that are crossed on foot, and not by swimming or climbing."""
        return ~(self._own_ground["swim"] | self._own_ground["climb"])

    def _touches(self, number: int) -> bool:
        return not self._posture.lift and abs(self.elevations[number] - self.tops[number]) < LEVEL

    def _rate(self, leg: Leg | None) -> float:
        return math.inf if leg is None else float(cost_per_foot(leg, self._creature, self._rules))

    def _leg(self, number: int, speed: Speed, steep: bool, circumstances: int) -> Leg | None:
        if self._spots[number].terrain.kind == "solid":
            # Solids are not a matter of price. A squeezed body overlaps them, and pays for the rest.
            return Leg(feet=1, mode=speed, speed=speed, multiplier=0)
        mode = self._mode(number, speed, steep)
        return mode and self._priced(number, mode, speed, circumstances)

    def _priced(self, number: int, mode: Mode, speed: Speed, circumstances: int) -> Leg | None:
        multiplier = self._multiplier(number, mode)
        if multiplier is None:
            return None
        difficult, aloft = self._difficulty(number)
        return Leg(
            feet=1,
            mode=mode,
            speed=speed,
            difficult=difficult,
            crowded=aloft or bool(circumstances & CROWDED),
            squeezing=bool(circumstances & SQUEEZED),
            multiplier=multiplier,
        )

    def _mode(self, number: int, speed: Speed, steep: bool) -> Mode | None:
        if speed not in _ON_THE_GROUND:
            return speed if not self._crawl and self._has_room(number, speed, steep) else None
        mode = self._mode_on_foot(number)
        if mode is None:
            return None
        if steep and speed != "swim" and (mode != "swim" or self._posture.altitude is None):
            return "climb"
        if speed == "walk":
            return "crawl" if mode == "walk" and self._crawl else mode
        if steep and self._posture.altitude is None:
            return None
        # A large body that is partly in the water swims, if the rest of it could walk.
        return speed if mode == speed or (mode == "walk" and self._creature.speed("walk")) else None

    def _mode_on_foot(self, number: int) -> Mode | None:
        terrain = self._spots[number].terrain
        above = self.elevations[number] - self.tops[number]
        if above > LEVEL or (above < -LEVEL and terrain.kind != "water"):
            return None
        if terrain.kind == "chasm":
            return "walk" if self._posture.sunken and terrain.depth else None
        return "climb" if terrain.obstacle and not self._posture.lift else _KIND_MODES.get(terrain.kind)

    def _has_room(self, number: int, speed: Speed, steep: bool) -> bool:
        spot = self._spots[number]
        above = self.elevations[number] - self.tops[number]
        if speed == "fly" and spot.terrain.kind == "chasm":
            return spot.terrain.depth is None or self.elevations[number] > _top_of(spot, sunken=True) - LEVEL
        if speed == "fly":
            return bool(above > -LEVEL)
        if speed == "burrow":
            return bool(above < LEVEL) and spot.terrain.kind == "ground"
        return not steep and bool(above > -LEVEL) and self._mode_on_foot(number) is not None

    def _difficulty(self, number: int) -> tuple[bool, bool]:
        return self._spots[number].difficulty(self._creature, self.elevations[number])

    def _multiplier(self, number: int, motion: Motion) -> float | None:
        """Each region adds its own extra feet."""
        total = 1.0
        for region in self._spots[number].regions_met(self._creature.size, self.elevations[number]):
            factor = region.multipliers.get(motion, 1)
            if factor is None:
                return None
            total += factor - 1
        return min(max(total, 0), 100)
