"""What steps do to a turn."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from rules.board.route import Step
from rules.creature import Creature
from rules.movement.budget import Budget
from rules.movement.turn import Turn
from rules.ruleset import Ruleset
from rules.token import Token


def dashing(token: Token, dashes: int) -> Turn:
    turn = token.turn
    for _ in range(dashes):
        turn = turn.doing("dash", token.creature)
    return turn


def dashes_left(token: Token) -> int:
    turn, count = token.turn, 0
    while turn.slot_for("dash", token.creature):
        turn, count = turn.doing("dash", token.creature), count + 1
    return count


def slots_left(turn: Turn) -> int:
    return (turn.action, turn.bonus_action).count(None)


def after_steps(turn: Turn, creature: Creature, steps: Sequence[Step]) -> Turn:
    """A deed that finds no action left is not recorded."""
    for deed in (deed for step in steps for deed in step.deeds):
        turn = turn.doing(deed, creature) if turn.slot_for(deed, creature) else turn
    entered = {enemy for step in steps for enemy in step.entered}
    return turn.spending(step.expense for step in steps).changed(
        diagonals=turn.diagonals + sum(step.diagonals for step in steps),
        opened=tuple(enemy for enemy in turn.opened if enemy not in entered),
    )


def affordable(turn: Turn, creature: Creature, rules: Ruleset, steps: Sequence[Step]) -> int:
    """How many of the steps the turn can pay for."""

    def too_many(count: int) -> bool:
        taken = steps[:count]
        if sum(len(step.deeds) for step in taken) > slots_left(turn):
            return True
        return Budget(creature, rules, turn.spending(step.expense for step in taken)).fault is not None

    budget = Budget(creature, rules, turn)
    most = max((float(budget.full(speed)) for speed in budget.speeds), default=0)
    bound = bisect_right(steps, most + 1e-6, key=lambda step: step.cost)
    return bisect_left(range(1, bound), True, key=too_many) if bound and too_many(bound) else bound
