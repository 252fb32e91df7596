"""A priced route in words."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from rules.board.pricing.spending import after_steps
from rules.board.route import Fault, Step
from rules.movement.budget import Budget
from rules.movement.falling import fall_reason
from rules.movement.legs import SQUEEZING_PENALTIES
from rules.movement.turn import Turn, merged, totals
from rules.ruleset import Ruleset
from rules.units import Units, length

if TYPE_CHECKING:
    from rules.board.situation import Situation

_MOST_LEGS_TOLD = 6
_DEED_NAMES = {"jump": "An action jump", "overrun": "Overrun", "tumble": "Tumble"}


def told(
    situation: "Situation", turn: Turn, steps: Sequence[Step], affordable: int, faults: Sequence[Fault]
) -> tuple[str, tuple[str, ...]]:
    """The headline and the reasons. `turn` is as it was before the steps, with any Dash."""
    creature, units = situation.mover.creature, situation.board.scene.units
    why = [fault.text for fault in faults]
    dashes = turn.dashes - situation.mover.turn.dashes
    if dashes:
        why.append(f"It Dashes{' twice' * (dashes > 1)}, which adds each speed again for this turn.")
    names = {other.id: other.creature.label for other in situation.others}
    why += reasons(steps, situation.rules, names, units) or [f"{creature.label} stays where it is."]
    budget = Budget(creature, situation.rules, after_steps(turn, creature, steps[: affordable + 1]), units)
    if affordable == len(steps):
        headline = "With a Dash: " * bool(dashes) + budget.short_line
        why += budget.switching_lines
    else:
        headline = f"{length(steps[-1].cost, units)}: more than this turn allows"
        paid = length(steps[affordable - 1].cost if affordable else 0, units)
        stop = "It has no action left for what comes next." if not budget.fault else ""
        why.append(f"This turn pays for the first {paid}. {stop}".strip())
    return headline, tuple(why)


def reasons(steps: Sequence[Step], rules: Ruleset, names: Mapping[str, str], units: Units) -> list[str]:
    """Leg by leg, or by kind of leg if there are many. `names` are by token."""
    expenses = [step.expense for step in steps]
    changes = sum(before.causes != after.causes for before, after in pairwise(expenses))
    legs = merged(expenses) if changes < _MOST_LEGS_TOLD else totals(expenses)
    return [*(leg.reason(units) for leg in legs), *dict.fromkeys(_remarks(steps, rules, names, units))]


def _remarks(steps: Sequence[Step], rules: Ruleset, names: Mapping[str, str], units: Units) -> Iterator[str]:
    for step in steps:
        if step.style and step.style != "action":
            yield f"It makes a {step.style} jump to a spot {length(step.expense.feet, units)} away."
        for deed in step.deeds:
            yield f"{_DEED_NAMES[deed]} takes an action or a bonus action."
        yield from map(str, step.checks)
        if step.squeezed and rules.squeezing == "extra-foot":
            yield SQUEEZING_PENALTIES
        if step.fall:
            yield fall_reason(step.fall, units)
        for hazard in step.hazards:
            yield f"It enters {hazard.name}."
        for enemy in step.provokes:
            yield f"Leaving the reach of {names[enemy]} provokes an opportunity attack."
