"""A route carried out: as far as the turn pays for and its checks allow."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.board.pricing.spending import after_deeds, after_steps, dashing
from rules.board.route import Route, Step, ZoneHarm
from rules.checks import Check, Outcome, Outcomes
from rules.errors import RuleError
from rules.movement.budget import Budget
from rules.movement.cost import standing_up
from rules.movement.passing import Contest
from rules.ruleset import Ruleset
from rules.token import Token
from rules.units import Units


class Suffered(NamedTuple):
    harm: ZoneHarm
    saved: bool  # A save that was waived counts as made.


@dataclass(frozen=True)
class Played:
    headline: str
    token: Token  # Afterwards. The damage of a fall is still to be rolled.
    steps: tuple[Step, ...]  # Those that it took.
    fall_dice: int
    stopped: bool  # By a failed check.
    carried: tuple[Token, ...] = ()  # Its riders and those that it holds, afterwards.
    suffered: tuple[Suffered, ...] = ()  # Their damage is still to be rolled.


def playable(route: Route, *, overruled: bool = False) -> tuple[Step, ...]:
    """The steps that fit this turn and leave it somewhere it may stay."""
    return route.steps if overruled else _to_a_resting_place(_paid_for(route))


def next_check(route: Route, outcomes: Outcomes, *, overruled: bool = False) -> Check | None:
    if any(map(_ends_the_move, outcomes)):
        return None
    due = [check for _, check in _checks(playable(route, overruled=overruled))]
    return due[len(outcomes)] if len(outcomes) < len(due) else None


def play(
    route: Route, rules: Ruleset, outcomes: Outcomes = (), *, overruled: bool = False, units: Units = "ft"
) -> Played:
    steps, mover, edition = playable(route, overruled=overruled), route.mover, rules.edition
    rolled = list(zip(_checks(steps), outcomes, strict=False))
    turn, prone, note = dashing(mover, route.dashes, edition), False, ""
    if failed := next((each for each, outcome in rolled if _ends_the_move(outcome)), None):
        number, check = failed
        prone = "prone" in check.on_failure
        note = "Falls prone. " if prone else "Stopped. "
        # A failed landing or save happens at the end of its step, and any other failure before it.
        arrives = check.on_failure == "prone" or any(harm.save is check for harm in steps[number].harms)
        taken = steps[: number + 1] if arrives else _to_a_resting_place(steps[:number])
        spent = (deed for step in steps[len(taken) : number + 1] for deed in step.deeds)
        turn, steps = after_deeds(turn, mover.creature, spent, edition), taken
    token = moved(mover.changed(turn=turn), steps, rules)
    lost = [check for (_, check), outcome in rolled if outcome and not outcome.passed]
    harms = (harm for step in steps for harm in step.harms)
    suffered = tuple(
        Suffered(harm, bool(harm.save) and not any(harm.save is each for each in lost)) for harm in harms
    )
    budget = Budget(route.creature, rules, token.turn, units)
    for condition in ["prone"] * prone + [
        harm.condition for harm, saved in suffered if harm.condition and not saved
    ]:
        token = token.changed(creature=token.creature.with_condition(condition))
    dice, carried = sum(step.fall_dice for step in steps), carried_after(route, steps)
    return Played(note + budget.short_line, token, steps, dice, failed is not None, carried, suffered)


def dragged_suffered(route: Route, steps: Sequence[Step]) -> Iterator[tuple[str, Suffered]]:
    """With the id of who suffers it, on those of the route's steps. What a save decides is left to the GM."""
    for token_id, step, harm in route.dragged:
        if step < len(steps) and not harm.save:
            yield token_id, Suffered(harm, saved=False)


def carried_after(route: Route, steps: Sequence[Step]) -> tuple[Token, ...]:
    places = steps[-1].carried if steps else ()
    return (
        tuple(place.holding(token) for token, place in zip(route.carried, places, strict=False))
        or route.carried
    )


def moved(token: Token, steps: Sequence[Step], rules: Ruleset) -> Token:
    if not steps:
        return token
    last, creature = steps[-1], token.creature
    only_fell = bool(last.fall) and not last.expense.feet
    creature = creature.with_condition(
        "prone", active=last.motion == "crawl" or last.fall_dice > 0 or (only_fell and creature.prone)
    )
    if last.motion != "stand":
        creature = creature.with_condition(
            "squeezing", active=last.squeezed and rules.squeezing == "extra-foot"
        )
    token = last.place.holding(token).changed(
        core=token.core if last.motion == "stand" else last.core, underway=last.underway
    )
    return token.changed(creature=creature, turn=after_steps(token.turn, creature, steps, rules.edition))


def budget_after(route: Route, rules: Ruleset, units: Units) -> Budget:
    """With as much of the route as this turn pays for."""
    turn = dashing(route.mover, route.dashes, rules.edition)
    turn = after_steps(turn, route.creature, _paid_for(route), rules.edition)
    return Budget(route.creature, rules, turn, units)


def stood_up(token: Token, rules: Ruleset) -> Token:
    creature = token.creature
    if not creature.prone:
        raise RuleError(f"{creature.label} is not prone.")
    turn = token.turn.spending([standing_up(creature, rules.edition)])
    if creature.stopped_by(rules.edition) or Budget(creature, rules, turn).fault:
        raise RuleError(f"{creature.label} has too little movement left to stand up.")
    return token.changed(creature=creature.with_condition("prone", active=False), turn=turn)


def after_contest(token: Token, kind: Contest, defender_id: str, *, won: bool) -> Token:
    turn = token.turn.doing(kind, token.creature)
    return token.changed(turn=turn.changed(opened=(*turn.opened, defender_id)) if won else turn)


def _paid_for(route: Route) -> tuple[Step, ...]:
    return route.steps[: route.affordable] + ((route.begun,) if route.begun else ())


def _ends_the_move(outcome: Outcome | None) -> bool:
    return outcome is not None and not outcome.passed and outcome.check.on_failure != "nothing"


def _checks(steps: Sequence[Step]) -> Iterator[tuple[int, Check]]:
    return ((number, check) for number, step in enumerate(steps) for check in step.checks)


def _to_a_resting_place(steps: tuple[Step, ...]) -> tuple[Step, ...]:
    return steps[: max((number + 1 for number, step in enumerate(steps) if step.can_stop), default=0)]
