"""A priced route in words."""

from collections.abc import Iterator, Sequence

from rules.board.route import Fault, Step
from rules.board.situation import Situation
from rules.board.spending import after_steps
from rules.movement.budget import Budget
from rules.movement.falling import fall_reason
from rules.movement.legs import SQUEEZING_PENALTIES
from rules.movement.turn import Turn, merged, totals
from rules.units import length

_MOST_LEGS_TOLD = 6
_DEED_NAMES = {"jump": "An action jump", "overrun": "Overrun", "tumble": "Tumble"}


def told(
    situation: Situation, turn: Turn, steps: Sequence[Step], affordable: int, faults: Sequence[Fault]
) -> tuple[str, tuple[str, ...]]:
    """The headline and the reasons. `turn` is as it was before the steps, with any Dash."""
    creature, units = situation.mover.creature, situation.board.scene.units
    expenses = merged(step.expense for step in steps[: affordable + 4 * _MOST_LEGS_TOLD])
    if len(expenses) > _MOST_LEGS_TOLD or len(steps) > affordable + 4 * _MOST_LEGS_TOLD:
        expenses = totals(step.expense for step in steps)
    why = [fault.text for fault in faults]
    dashes = turn.dashes - situation.mover.turn.dashes
    if dashes:
        why.append(f"It Dashes{' twice' * (dashes > 1)}, which adds each speed again for this turn.")
    why += [expense.reason(units) for expense in expenses] or [f"{creature.label} stays where it is."]
    budget = Budget(creature, situation.rules, after_steps(turn, creature, steps[: affordable + 1]), units)
    if affordable == len(steps):
        cost = length(steps[-1].cost if steps else 0, units)
        sums = budget.sum_line if len(budget.turn.expenses) <= 3 else f"{cost}, {budget.left_text}"
        headline = "With a Dash: " * bool(dashes) + sums
        why += budget.switching_lines
    else:
        headline = f"{length(steps[-1].cost, units)}: more than this turn allows"
        paid = length(steps[affordable - 1].cost if affordable else 0, units)
        stop = "It has no action left for what comes next." if not budget.fault else ""
        why.append(f"This turn pays for the first {paid}. {stop}".strip())
    return headline, (*why, *dict.fromkeys(_remarks(situation, steps)))


def _remarks(situation: Situation, steps: Sequence[Step]) -> Iterator[str]:
    units = situation.board.scene.units
    others = {other.id: other for other in situation.others}
    for step in steps:
        if step.style and step.style != "action":
            yield f"It makes a {step.style} jump to a spot {length(step.expense.feet, units)} away."
        for deed in step.deeds:
            yield f"{_DEED_NAMES[deed]} takes an action or a bonus action."
        yield from map(str, step.checks)
        if step.squeezed and situation.rules.squeezing == "extra-foot":
            yield SQUEEZING_PENALTIES
        if step.fall:
            yield fall_reason(step.fall, units)
        for hazard in step.hazards:
            yield f"It enters {hazard.name}."
        for enemy in step.provokes:
            yield f"Leaving the reach of {others[enemy].creature.label} provokes an opportunity attack."
