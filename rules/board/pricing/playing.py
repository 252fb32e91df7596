"""A route carried out: as far as the turn pays for and its checks allow."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.board.pricing.spending import after_steps, dashing
from rules.board.route import Route, Step
from rules.checks import Check, Outcome
from rules.errors import RuleError
from rules.movement.budget import Budget
from rules.movement.cost import standing_up
from rules.movement.falling import fall_dice
from rules.movement.passing import Contest
from rules.ruleset import Ruleset
from rules.token import Token
from rules.units import Units

Outcomes = Sequence[Outcome | None]  # One for each check so far, in order. None is a check that was waived.


@dataclass(frozen=True)
class Played:
    headline: str
    token: Token  # Afterwards. The damage of a fall is still to be rolled.
    steps: tuple[Step, ...]  # Those that it took.
    fall_dice: int
    stopped: bool  # By a failed check.


def playable(route: Route, *, overruled: bool = False) -> tuple[Step, ...]:
    """The steps that fit this turn and leave it somewhere it may stay."""
    return route.steps if overruled else _to_a_resting_place(route.steps[: route.affordable])


def next_check(route: Route, outcomes: Outcomes, *, overruled: bool = False) -> Check | None:
    if any(outcome and not outcome.passed for outcome in outcomes):
        return None
    due = [check for _, check in _checks(playable(route, overruled=overruled))]
    return due[len(outcomes)] if len(outcomes) < len(due) else None


def play(
    route: Route, rules: Ruleset, outcomes: Outcomes = (), *, overruled: bool = False, units: Units = "ft"
) -> Played:
    steps, mover = playable(route, overruled=overruled), route.mover
    rolled = zip(_checks(steps), outcomes, strict=False)
    failed = next(((number, check) for (number, check), each in rolled if each and not each.passed), None)
    turn, prone, note = dashing(mover, route.dashes), False, ""
    if failed:
        number, check = failed
        prone, note = (
            "prone" in check.on_failure,
            "Falls prone. " if "prone" in check.on_failure else "Stopped. ",
        )
        taken = steps[: number + 1] if check.on_failure == "prone" else _to_a_resting_place(steps[:number])
        for deed in (deed for step in steps[len(taken) : number + 1] for deed in step.deeds):
            turn = turn.doing(deed, mover.creature) if turn.slot_for(deed, mover.creature) else turn
        steps = taken
    token = moved(mover.changed(turn=turn), steps, rules)
    if prone:
        token = token.changed(creature=token.creature.with_condition("prone"))
    budget = Budget(token.creature, rules, token.turn, units)
    dice = sum(fall_dice(step.fall or 0) for step in steps)
    return Played(note + budget.short_line, token, steps, dice, stopped=failed is not None)


def moved(token: Token, steps: Sequence[Step], rules: Ruleset) -> Token:
    if not steps:
        return token
    last, creature = steps[-1], token.creature
    creature = creature.with_condition(
        "prone", active=last.motion == "crawl" or fall_dice(last.fall or 0) > 0
    )
    if last.motion != "stand":
        creature = creature.with_condition(
            "squeezing", active=last.squeezed and rules.squeezing == "extra-foot"
        )
        token = token.changed(at=last.at, elevation=last.elevation, core=last.core)
    return token.changed(creature=creature, turn=after_steps(token.turn, creature, steps))


def budget_after(route: Route, rules: Ruleset, units: Units) -> Budget:
    """With as much of the route as this turn pays for."""
    mover = route.mover
    turn = after_steps(dashing(mover, route.dashes), mover.creature, route.steps[: route.affordable])
    return Budget(mover.creature, rules, turn, units)


def stood_up(token: Token, rules: Ruleset) -> Token:
    creature = token.creature
    if not creature.prone:
        raise RuleError(f"{creature.label} is not prone.")
    turn = token.turn.spending([standing_up(creature)])
    if creature.immobilised_by or Budget(creature, rules, turn).fault:
        raise RuleError(f"{creature.label} has too little movement left to stand up.")
    return token.changed(creature=creature.with_condition("prone", active=False), turn=turn)


def after_contest(token: Token, kind: Contest, defender_id: str, *, won: bool) -> Token:
    turn = token.turn.doing(kind, token.creature)
    return token.changed(turn=turn.changed(opened=(*turn.opened, defender_id)) if won else turn)


def _checks(steps: Sequence[Step]) -> Iterator[tuple[int, Check]]:
    return ((number, check) for number, step in enumerate(steps) for check in step.checks)


def _to_a_resting_place(steps: tuple[Step, ...]) -> tuple[Step, ...]:
    return steps[: max((number + 1 for number, step in enumerate(steps) if step.can_stop), default=0)]
