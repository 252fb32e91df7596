"""The enemies that a creature could try to tumble through or overrun now."""

from rules.board.situation import Situation
from rules.movement.budget import Budget
from rules.movement.passing import passage
from rules.tactics.measuring import feet_apart
from rules.token import Token


def rivals(situation: Situation) -> list[Token]:
    """Those whose space is closed to it, and near enough for the movement that it has left."""
    rules, body = situation.rules, situation.view()
    turn = body.token.turn
    if not rules.overrun_and_tumble or not turn.slot_for("tumble", body.creature, rules.edition):
        return []
    budget = Budget(body.creature, rules, turn)
    left = max(map(budget.remaining, budget.speeds), default=0)
    return [
        other
        for other in body.group.others
        if other.id not in turn.opened
        and passage(body.creature, other.creature, rules) == "closed"
        and feet_apart(situation.board.grid, body.token, other) < left
    ]
