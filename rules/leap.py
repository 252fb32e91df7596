"""Whether one jump makes it: over a gap, or up to a ledge. It needs no map."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from rules.checks import ATHLETICS, Check, Outcome, Roller, chance_of_all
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
from rules.movement.turn import SLOT_NAMES, Deed, Turn
from rules.ruleset import JumpStyle, Ruleset
from rules.ruling import Ruling
from rules.units import Units, exact, length
from rules.values import Value

Result = Literal["clears", "grabs", "strains", "short", "hits", "cannot"]

_SUCCESSES = ("clears", "grabs", "strains")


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
    goal: str  # The gap's width or the ledge's height, in the units asked for.
    limits: JumpLimits
    result: Result
    ran: bool  # It needs a run-up, and has one.
    distance: Fraction  # How far, or how high, the feet really go.
    rise: Fraction  # The top of the arc.
    expenses: tuple[Expense, ...]  # Standing up, the run-up and the jump.
    deeds: tuple[Deed, ...]  # Each takes an action or a bonus action.
    turn: Turn  # With the jump paid for.
    within_turn: bool

    @property
    def makes_it(self) -> bool:
        """If its checks pass."""
        return self.result in _SUCCESSES

    @property
    def cost(self) -> Fraction:
        return sum((exact(expense.cost) for expense in self.expenses), Fraction(0))

    @property
    def chance(self) -> Fraction:
        """That it gets there with every check passed."""
        return chance_of_all(self.checks) if self.makes_it else Fraction(0)


@dataclass(frozen=True)
class Aftermath:
    """How a jump ended, once its checks were rolled."""

    headline: str
    made_it: bool
    prone: bool


@dataclass(frozen=True)
class _Bill:
    expenses: tuple[Expense, ...]
    deeds: tuple[Deed, ...]
    turn: Turn
    fits: bool
    why: tuple[str, ...]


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
    """In the table's style that does best, spending no action if it need not. None if it has none."""
    styles = sorted(rules.jumps, key=lambda style: style == "action")
    rulings = (rule_on_leap(creature, leap, style, rules, turn=turn, units=units) for style in styles)
    return max(rulings, key=_merit, default=None)


def aftermath(ruling: LeapRuling, outcomes: Sequence[Outcome]) -> Aftermath:
    """A check that has no outcome was waived."""
    failures = {outcome.check.on_failure for outcome in outcomes if not outcome.passed}
    prone = bool(failures & {"prone", "stop-prone"})
    stopped = ruling.makes_it and bool(failures - {"prone"})
    feet = ruling.goal
    if stopped:
        headline = f"Misses the {feet} ledge" if ruling.leap.kind == "ledge" else "Hits the obstacle"
    elif ruling.result == "clears":
        headline = f"Clears {feet}" if ruling.leap.kind == "gap" else f"Lands on the {feet} ledge"
    else:
        headline = f"Grabs the {feet} ledge" if ruling.makes_it else ruling.headline
    return Aftermath(headline + (" and falls prone" if prone else ""), ruling.makes_it and not stopped, prone)


def _merit(ruling: LeapRuling) -> tuple[object, ...]:
    if not ruling.makes_it:
        return False, ruling.limits.long if ruling.leap.kind == "gap" else ruling.limits.high
    return True, ruling.within_turn, ruling.chance, ruling.result == "clears", -len(ruling.deeds)


def _attempt(
    creature: Creature, leap: Leap, style: JumpStyle, rules: Ruleset, turn: Turn, units: Units, *, ran: bool
) -> LeapRuling:
    limits = jump_limits(creature, style, running=ran, units=units)
    working = limits.why if leap.kind == "ledge" else limits.why[:-1]  # The last line is about reach.
    if creature.speed("walk"):
        flight = (_over_gap if leap.kind == "gap" else _up_to_ledge)(creature, leap, limits, units)
        bill = _pay(creature, style, flight.distance, rules, turn, units, ran=ran)
    else:
        state = f"is {creature.immobilised_by}" if creature.immobilised_by else "has no walk speed"
        flight, working = _Flight("cannot", "Cannot jump", Fraction(0)), (f"{creature.label} {state}.",)
        bill = _Bill((), (), turn, fits=False, why=())
    checks = flight.checks
    if leap.difficult_landing and flight.result == "clears":
        checks += (landing_check(creature),)
    caveat = ", with a Dash" if "dash" in bill.deeds else "" if bill.fits else ", but not this turn"
    return LeapRuling(
        headline=flight.headline + (caveat if flight.result in _SUCCESSES else ""),
        why=(*working, *flight.why, *bill.why, *map(str, checks)),
        checks=checks,
        leap=leap,
        goal=length(leap.feet, units),
        limits=limits,
        result=flight.result,
        ran=ran and needs_run_up(creature, style),
        distance=flight.distance,
        rise=limits.rise(flight.distance) if leap.kind == "gap" else flight.distance,
        expenses=bill.expenses,
        deeds=bill.deeds,
        turn=bill.turn,
        within_turn=bill.fits,
    )


def _pay(
    creature: Creature,
    style: JumpStyle,
    feet: Fraction,
    rules: Ruleset,
    turn: Turn,
    units: Units,
    *,
    ran: bool,
) -> _Bill:
    expenses = [standing_up(creature)] if creature.prone else []
    if ran and (missing := RUN_UP_FEET - turn.spending(expenses).run_up) > 0:
        expenses.append(price(Leg(feet=float(missing)), creature, rules))
    if feet:
        expenses.append(jump_expense(style, float(feet)))
    after, why = turn.spending(expenses), [expense.reason(units) for expense in expenses]
    deeds: list[Deed] = []
    fault = Budget(creature, rules, after, units).fault
    if style == "action" and feet:
        if slot := after.slot_for("jump", creature):
            after, deeds = after.doing("jump", creature), ["jump"]
            why.append(f"The jump takes its {SLOT_NAMES[slot]}.")
        else:
            fault = "It has no action or bonus action left for the jump."
    if fault and (slot := after.slot_for("dash", creature)):
        dashing = after.doing("dash", creature)
        if not Budget(creature, rules, dashing, units).fault:
            after, deeds, fault = dashing, [*deeds, "dash"], None
            why.append(f"That is more movement than it has left, so it Dashes with its {SLOT_NAMES[slot]}.")
    if fault:
        why.append(f"It does not fit this turn. {fault}")
    return _Bill(tuple(expenses), tuple(deeds), after, fault is None, tuple(why))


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
        how = f"after a jump of {length(needed, units)}" if needed else "from the ground"
        why = f"Its feet do not get there, but its hands do {how}."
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
