"""A turn played with no map, leg by leg."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from rules.checks import ATHLETICS, Check, Roller
from rules.creature import Creature
from rules.movement.budget import Budget
from rules.movement.cost import MOTION_NAMES, Expense, Leg, paying_speeds, price, standing_up
from rules.movement.turn import Turn, merged
from rules.ruleset import Ruleset
from rules.ruling import Ruling
from rules.units import Units, exact

SQUEEZING_PENALTIES = (
    "While squeezed it has disadvantage on attacks and Dexterity saves, and attacks on it have advantage."
)


@dataclass(frozen=True, kw_only=True)
class LegsRuling(Ruling):
    legal: bool
    cost: Fraction  # Of these legs alone.
    budget: Budget  # With the creature and its turn as they are afterwards.


def athletics_option(creature: Creature, mode: str, dc: int) -> Check:
    """The check that the GM may call for in rough water or on a slippery climb."""
    purpose = "to make headway in rough water" if mode == "swim" else "to keep its grip on the climb"
    roller = Roller.of(creature, ATHLETICS)
    return Check(roller=roller, against=dc, purpose=purpose, on_failure="stop", optional=True)


def rule_on_legs(
    creature: Creature,
    legs: Sequence[Leg],
    rules: Ruleset,
    *,
    turn: Turn | None = None,
    units: Units = "ft",
    athletics_dc: int | None = None,
) -> LegsRuling:
    """`athletics_dc` says that the water is rough or the climb slippery."""
    expenses: list[Expense] = []
    for leg in legs:
        if creature.prone and leg.mode != "crawl":
            expenses.append(standing_up(creature))
            creature = creature.with_condition("prone", active=False)
        creature = creature.with_condition("prone") if leg.mode == "crawl" else creature
        creature = creature.with_condition(
            "squeezing", active=leg.squeezing and rules.squeezing == "extra-foot"
        )
        expenses.append(price(leg, creature, rules))

    budget = Budget(creature, rules, (turn or Turn()).spending(expenses), units)
    fault = next(filter(None, map(_wrong_speed, legs)), None) or budget.fault
    hard_modes = dict.fromkeys(leg.mode for leg in legs if leg.mode in ("swim", "climb"))
    checks = tuple(athletics_option(creature, mode, athletics_dc) for mode in hard_modes if athletics_dc)

    why = [fault] if fault else []
    if budget.turn.dashes:
        why.append("Dash adds each speed again for this turn.")
    why += [expense.reason(units) for expense in merged(expenses)] or [f"{creature.label} makes no move."]
    why += budget.switching_lines
    if rules.squeezing == "extra-foot" and any(leg.squeezing for leg in legs):
        why.append(SQUEEZING_PENALTIES)
    return LegsRuling(
        headline=budget.sum_line,
        why=(*why, *map(str, checks)),
        checks=checks,
        legal=fault is None,
        cost=sum((exact(expense.cost) for expense in expenses), Fraction(0)),
        budget=budget,
    )


def _wrong_speed(leg: Leg) -> str | None:
    if leg.speed is None or leg.speed in paying_speeds(leg.mode):
        return None
    return f"The {leg.speed} speed cannot pay for {MOTION_NAMES[leg.mode]}."
