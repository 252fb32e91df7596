"""Whether one jump makes it: over a gap, or up to a ledge. It needs no map."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from rules.checks import ATHLETICS, Check, Roller, chance_of_all
from rules.creature import Creature, Feet
from rules.jumping import (
    RUN_UP_FEET,
    JumpLimits,
    collision_check,
    jump_expense,
    jump_limits,
    landing_check,
    low_obstacle_check,
    needs_run_up,
)
from rules.movement.budget import Budget
from rules.movement.cost import Expense, Leg, price, standing_up
from rules.movement.turn import SLOT_NAMES, Turn
from rules.ruleset import JumpStyle, Ruleset
from rules.ruling import Ruling
from rules.units import Units, exact, length
from rules.values import Value

Result = Literal["clears", "grabs", "strains", "short", "hits"]


class Leap(Value):
    kind: Literal["gap", "ledge"] = "gap"
    feet: Feet  # The gap's width, or the ledge's height.
    running: bool = True  # There is room for a run-up.
    obstacle: Feet = 0  # The height of something in the way of a long jump.
    difficult_landing: bool = False
    higher_dc: int | None = None  # The GM's DC for jumping higher than the rule allows.


@dataclass(frozen=True, kw_only=True)
class LeapRuling(Ruling):
    leap: Leap
    limits: JumpLimits
    result: Result
    ran: bool
    distance: Fraction  # How far, or how high, the feet really go.
    rise: Fraction  # The top of the arc.
    expenses: tuple[Expense, ...]  # Standing up, the run-up and the jump.
    turn: Turn  # With the jump paid for.
    within_turn: bool

    @property
    def makes_it(self) -> bool:
        """If its checks pass."""
        return self.result in ("clears", "grabs", "strains")

    @property
    def cost(self) -> Fraction:
        return sum((exact(expense.cost) for expense in self.expenses), Fraction(0))

    @property
    def chance(self) -> Fraction:
        """That it gets there with every check passed."""
        return chance_of_all(self.checks) if self.makes_it else Fraction(0)


@dataclass(frozen=True)
class _Flight:
    result: Result
    headline: str
    distance: Fraction
    why: tuple[str, ...] = ()
    checks: tuple[Check, ...] = ()


def rule_on_leap(
    creature: Creature,
    leap: Leap,
    style: JumpStyle,
    rules: Ruleset,
    *,
    turn: Turn | None = None,
    units: Units = "ft",
) -> LeapRuling:
    """It takes the run-up only if that does better than jumping from where it stands."""
    turn = turn or Turn()
    has_run = turn.run_up >= RUN_UP_FEET and not creature.prone
    choices = [has_run, True] if leap.running and needs_run_up(creature, style) else [has_run]
    return max((_attempt(creature, leap, style, rules, turn, units, ran=ran) for ran in choices), key=_merit)


def best_leap(
    creature: Creature, leap: Leap, rules: Ruleset, *, turn: Turn | None = None, units: Units = "ft"
) -> LeapRuling | None:
    """In whichever of the table's styles does best, spending no action if it need not. None if it has none."""
    styles = sorted(rules.jumps, key=lambda style: style == "action")
    rulings = (rule_on_leap(creature, leap, style, rules, turn=turn, units=units) for style in styles)
    return max(rulings, key=_merit, default=None)


def _merit(ruling: LeapRuling) -> tuple[object, ...]:
    if not ruling.makes_it:
        return False, ruling.limits.long if ruling.leap.kind == "gap" else ruling.limits.high
    return True, ruling.within_turn, ruling.chance, ruling.result == "clears"


def _attempt(
    creature: Creature, leap: Leap, style: JumpStyle, rules: Ruleset, turn: Turn, units: Units, *, ran: bool
) -> LeapRuling:
    limits = jump_limits(creature, style, running=ran, units=units)
    flight = (_over_gap if leap.kind == "gap" else _up_to_ledge)(creature, leap, limits, units)
    checks = flight.checks
    if leap.difficult_landing and flight.result == "clears":
        checks += (landing_check(creature),)

    expenses = [standing_up(creature)] if creature.prone else []
    if ran and (missing := RUN_UP_FEET - turn.spending(expenses).run_up) > 0:
        expenses.append(price(Leg(feet=float(missing)), creature, rules))
    expenses.append(jump_expense(style, float(flight.distance)))
    after, costs = turn.spending(expenses), [expense.reason(units) for expense in expenses]
    slot = after.slot_for("jump", creature) if style == "action" else None
    if slot:
        after = after.doing("jump", creature)
        costs.append(f"The jump takes its {SLOT_NAMES[slot]}.")
    fault = Budget(creature, rules, after, units).fault
    if style == "action" and not slot:
        fault = "It has no action or bonus action left for the jump."
    if fault:
        costs.append(f"It does not fit this turn. {fault}")

    working = limits.why if leap.kind == "ledge" else limits.why[:-1]  # The last line is about reach.
    return LeapRuling(
        headline=flight.headline + (", but not this turn" if fault and flight.result == "clears" else ""),
        why=(*working, *flight.why, *costs, *map(str, checks)),
        checks=checks,
        leap=leap,
        limits=limits,
        result=flight.result,
        ran=ran,
        distance=flight.distance,
        rise=limits.rise(flight.distance) if leap.kind == "gap" else flight.distance,
        expenses=tuple(expenses),
        turn=after,
        within_turn=fault is None,
    )


def _over_gap(creature: Creature, leap: Leap, limits: JumpLimits, units: Units) -> _Flight:
    gap, obstacle = exact(leap.feet), exact(leap.obstacle)
    if gap > limits.long:
        headline = f"Falls {length(gap - limits.long, units)} short of {length(gap, units)}"
        return _Flight("short", headline, limits.long)
    # A realistic jump rises with its length, so it goes further than the gap if that clears the obstacle.
    distance = min(limits.long, max(gap, 4 * obstacle)) if limits.style == "realistic" else gap
    rise = limits.rise(distance)
    over = f"A jump of {length(distance, units)} rises {length(rise, units)}"
    if obstacle > rise:
        checks = (collision_check(creature),) if limits.style == "action" else ()
        return _Flight(
            "hits", f"Hits the {length(obstacle, units)} obstacle", distance, (f"{over}.",), checks
        )
    spare = f"with {length(limits.long - gap, units)} to spare" if limits.long > gap else "exactly"
    why = (f"{over}, enough for the {length(obstacle, units)} obstacle.",) if obstacle else ()
    checks = (low_obstacle_check(creature),) if obstacle and limits.style == "realistic" else ()
    return _Flight("clears", f"Clears {length(gap, units)} {spare}", distance, why, checks)


def _up_to_ledge(creature: Creature, leap: Leap, limits: JumpLimits, units: Units) -> _Flight:
    ledge = exact(leap.feet)
    name = f"the {length(ledge, units)} ledge"
    if ledge <= limits.high:
        return _Flight("clears", f"Lands on {name}", ledge)
    if ledge <= limits.reach:
        needed = max(Fraction(0), limits.high - (limits.reach - ledge))
        why = f"Its feet do not get there, but its hands do after a jump of {length(needed, units)}."
        return _Flight("grabs", f"Grabs {name}", needed, (why, "Pulling itself up is a climb."))
    missing = ledge - limits.reach
    if leap.higher_dc is None:
        why = "The GM may allow an Athletics check to jump higher."
        return _Flight("short", f"Misses {name} by {length(missing, units)}", limits.high, (why,))
    purpose = f"to jump {length(missing, units)} higher than the rule allows"
    check = Check(
        roller=Roller.of(creature, ATHLETICS), against=leap.higher_dc, purpose=purpose, on_failure="stop"
    )
    return _Flight("strains", f"Grabs {name} on a check", limits.high + missing, checks=(check,))
