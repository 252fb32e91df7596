"""What a creature has done so far this turn."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import groupby
from math import fsum
from typing import Literal

from rules.creature import Creature
from rules.errors import RuleError
from rules.movement.cost import Expense
from rules.units import exact
from rules.values import Value

Deed = Literal["dash", "disengage", "jump", "overrun", "tumble"]
Slot = Literal["action", "bonus_action"]

SLOT_NAMES: dict[Slot, str] = {"action": "action", "bonus_action": "bonus action"}


class Turn(Value):
    expenses: tuple[Expense, ...] = ()
    action: Deed | None = None
    bonus_action: Deed | None = None
    diagonals: int = 0  # Their count runs through the whole turn.
    opened: tuple[str, ...] = ()  # Enemies beaten in a contest, whose space it may still cross once.

    @property
    def dashes(self) -> int:
        return (self.action, self.bonus_action).count("dash")

    @property
    def disengaged(self) -> bool:
        return "disengage" in (self.action, self.bonus_action)

    @property
    def cost(self) -> Fraction:
        return sum((exact(expense.cost) for expense in self.expenses), Fraction(0))

    @property
    def run_up(self) -> Fraction:
        """The feet just covered on foot."""
        feet = Fraction(0)
        for expense in reversed(self.expenses):
            if expense.motion != "walk":
                break
            feet += exact(expense.feet)
        return feet

    def spending(self, expenses: Iterable[Expense]) -> "Turn":
        return self.changed(expenses=merged((*self.expenses, *expenses)))

    def slot_for(self, deed: Deed, creature: Creature) -> Slot | None:
        """Where the deed would go: the bonus action if it may, which leaves the action for an attack."""
        if self.bonus_action is None and _may_be_bonus(deed, creature):
            return "bonus_action"
        return "action" if self.action is None else None

    def doing(self, deed: Deed, creature: Creature) -> "Turn":
        slot = self.slot_for(deed, creature)
        if slot is None:
            needs = "action or bonus action" if _may_be_bonus(deed, creature) else "action"
            raise RuleError(f"{creature.label} has no {needs} left to {deed.capitalize()}.")
        return self.changed(**{slot: deed})

    def undoing(self, deed: Deed) -> "Turn":
        """With the deed taken back, from the action first."""
        if self.action == deed:
            return self.changed(action=None)
        return self.changed(bonus_action=None) if self.bonus_action == deed else self


def merged(expenses: Iterable[Expense]) -> tuple[Expense, ...]:
    """With neighbours that are priced alike joined. Each jump stays a jump of its own."""
    joined: list[Expense] = []
    for _, group in groupby(expenses, _pricing):
        alike = list(group)
        joined += alike if len(alike) == 1 or alike[0].motion == "jump" else [_sum(alike)]
    return tuple(joined)


def totals(expenses: Iterable[Expense]) -> tuple[Expense, ...]:
    """One for each way of pricing, wherever in the move it applied."""
    alike: dict[object, list[Expense]] = {}
    for expense in expenses:
        alike.setdefault(_pricing(expense), []).append(expense)
    return tuple(map(_sum, alike.values()))


def _sum(alike: list[Expense]) -> Expense:
    feet, cost = fsum(each.feet for each in alike), fsum(each.cost for each in alike)
    return alike[0].changed(feet=float(exact(feet)), cost=float(exact(cost)))


def _pricing(expense: Expense) -> tuple[object, ...]:
    return expense.motion, expense.speed, expense.causes


def _may_be_bonus(deed: Deed, creature: Creature) -> bool:
    if deed == "dash":
        return creature.modifier("bonus-dash") is not None
    if deed == "disengage":
        return creature.modifier("bonus-disengage") is not None
    return True
