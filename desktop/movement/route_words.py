"""A route in the few words that the answer has room for. Its full reasons are the route's own."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from desktop.movement.answer_card import Remark
from rules.board.geometry.grid import Grid
from rules.board.pricing.playing import budget_after
from rules.board.route import Route
from rules.checks import Roller
from rules.effects.kinds import Moment
from rules.effects.reminders import reminders
from rules.fight.charges import charges_earned, straight_run
from rules.movement.budget import Budget
from rules.movement.falling import fall_dice
from rules.movement.turn import SLOT_NAMES
from rules.ruleset import Ruleset
from rules.units import Units, length, percent

_MOST_NAMES = 3


def listed(names: list[str]) -> str:
    if len(names) > _MOST_NAMES:
        return f"{', '.join(names[: _MOST_NAMES - 1])} and {len(names) - _MOST_NAMES + 1} more"
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


@dataclass(frozen=True)
class RouteWords:
    route: Route
    grid: Grid
    rules: Ruleset
    units: Units
    names: Mapping[str, str]  # By token id.

    @cached_property
    def budget(self) -> Budget:
        """As the route leaves it."""
        return budget_after(self.route, self.rules, self.units)

    @property
    def cost(self) -> str:
        return length(self.route.cost, self.units)

    @property
    def headline(self) -> str:
        if not self.route.within_turn:
            return f"{self.cost}: more than this turn allows"
        return f"{'Dashes' if self.route.dashes else 'Spends'} {self.cost}, {self.budget.left_text}"

    def approach_headline(self, enemy: str, *, can_attack: bool) -> str:
        if not self.route.within_turn:
            return f"{enemy} is {self.cost} away: not this turn"
        if not self.route.steps:
            return f"{enemy} is in reach already"
        return f"Reaches {enemy}, {'and can attack' if can_attack else 'with no action left'}"

    @property
    def summary(self) -> str:
        """For a route that is offered beside another."""
        deeds = [deed.capitalize() for deed in self.route.deeds]
        return ", ".join((self.cost, *deeds, *["not this turn"] * (not self.route.within_turn)))

    @property
    def remarks(self) -> list[Remark]:
        """Harm first, then what it spends, then what to remember."""
        return list(dict.fromkeys((*self._harms(), *self._deeds(), *self._notes())))

    def _harms(self) -> Iterator[Remark]:
        route, sheet = self.route, self.route.mover.creature
        if attackers := [self.names[each] for each in dict.fromkeys(route.provokes)]:
            yield Remark(f"{listed(attackers)} {'get attacks' if attackers[1:] else 'gets an attack'}")
        for hazard in route.hazards:
            yield Remark(": ".join(filter(None, (hazard.name, hazard.note))))
        for feet in route.falls:
            dice = fall_dice(feet or 0, sheet, self.rules.edition)
            yield Remark(
                f"Falls {length(feet, self.units)}" + f": {dice}d6" * bool(dice) if feet else "Falls"
            )
        for check in route.checks:
            against = check.against
            target = (
                f"against {self.names.get(against.id, against.name)}"
                if isinstance(against, Roller)
                else f"DC {against}"
            )
            yield Remark(
                f"{check.roller.trial.name} {target}: {percent(check.chance)}",
                "muted" if check.optional else "bad",
            )
        if route.squeezed:
            yield Remark("Squeezes", "muted")

    def _deeds(self) -> Iterator[Remark]:
        for slot, name in SLOT_NAMES.items():
            if (deed := getattr(self.budget.turn, slot)) and not getattr(self.route.mover.turn, slot):
                yield Remark(f"{deed.capitalize()}: {name}", "muted")

    def _notes(self) -> Iterator[Remark]:
        route, sheet, edition = self.route, self.route.mover.creature, self.rules.edition
        moves = [step for step in route.steps[: route.affordable] if step.motion != "stand"]
        points = [
            self.grid.body_centre(at, sheet.size) for at in (route.mover.at, *(step.at for step in moves))
        ]
        run = straight_run(points, [step.expense.feet for step in moves])
        yield from (Remark(each.text, "good") for each in charges_earned(sheet, run, edition, self.units))
        moments: dict[Moment, object] = {
            "move": moves,
            "jump": route.jumps,
            "fall": route.falls,
            "provoke": route.provokes,
        }
        for moment in filter(moments.__getitem__, moments):
            yield from (Remark(each.text, "muted") for each in reminders(sheet, moment, edition))
