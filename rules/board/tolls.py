"""Which speed pays for one step, and how much."""

from rules.board.places import Places
from rules.board.route import Fault, Stride
from rules.board.situation import Situation
from rules.creature import SPEEDS, Speed
from rules.movement.cost import MOTION_NAMES, Expense, Leg, Mode, paying_speeds, price

_CANNOT = {
    "chasm": "cannot cross a chasm without jumping or flying",
    "water": "cannot cross water that way",
    "climb": "cannot climb there",
}


class Tolls:
    def __init__(self, situation: Situation):
        self._creature, self._rules = situation.mover.creature, situation.rules
        self._speeds = tuple(speed for speed in SPEEDS if self._creature.speed(speed))
        self._known: dict[object, tuple[Expense, bool]] = {}

    def expense(
        self, places: Places, index: int, stride: Stride, feet: float, *, steep: bool
    ) -> tuple[Expense, Fault | None]:
        """A step that no speed can take is priced as walking."""
        numbers, circumstances = places.numbers_under(index), places.circumstances.item(index)
        mode = None if stride.motion in ("jump", "stand") else stride.motion
        key = places.tariff, tuple(numbers), circumstances, mode, stride.speeds, feet, steep
        if key not in self._known:
            leg = self._cheapest(places, numbers, circumstances, mode, stride.speeds, steep)
            priced = leg or Leg(feet=1, speed=next(iter(self._speeds), "walk"))
            self._known[key] = price(priced.changed(feet=feet), self._creature, self._rules), leg is not None
        expense, possible = self._known[key]
        return expense, None if possible else self._refusal(places, index, mode)

    def _cheapest(
        self,
        places: Places,
        numbers: list[int],
        circumstances: int,
        mode: Mode | None,
        allowed: tuple[Speed, ...],
        steep: bool,
    ) -> Leg | None:
        tariff = places.tariff
        speeds = [speed for speed in self._speeds if not mode or speed in paying_speeds(mode)]
        speeds = [speed for speed in speeds if speed in allowed] or speeds
        legs = []
        for speed in speeds:
            leg = tariff.worst_leg(numbers, speed, steep, circumstances)
            if mode and (leg is None or leg.mode != mode):
                leg = tariff.forced_leg(numbers[0], mode, speed, circumstances)
            if leg:
                legs.append(leg)
        if not legs and not mode and allowed:
            return self._cheapest(places, numbers, circumstances, None, (), steep)
        by_feet = self._rules.speed_switch == "subtract" and allowed
        return min(
            legs,
            key=lambda leg: (
                tariff.foot(leg).cost / (1 if by_feet else self._creature.speed(leg.speed or "walk"))
            ),
            default=None,
        )

    def _refusal(self, places: Places, index: int, mode: Mode | None) -> Fault:
        name, grid = self._creature.label, places.window.grid
        if mode:
            return Fault("no-speed", f"{name} has no speed for {MOTION_NAMES[mode]}.")
        at = places.at_of(index)
        kinds = [terrain.kind for terrain in places.board.terrain_under(at, self._creature.size)]
        cannot = next(
            (text for kind, text in _CANNOT.items() if kind in kinds), "has no speed that goes there"
        )
        return Fault("terrain", f"{name} {cannot}.", cells=grid.body_cells(at, self._creature.size))
