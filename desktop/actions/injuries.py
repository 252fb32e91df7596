"""Damage that has been rolled, which the GM may still change before it is dealt."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from random import Random

from bridge.effects import Damage
from rules.dice import Roll, roll_dice
from rules.reasons import Reason
from rules.token import Token


@dataclass(frozen=True)
class Injury:
    token_id: str
    cause: str  # Completes "damage from": the fall, Spike Growth.
    damage_type: str
    roll: Roll
    amount: int  # What is dealt. It starts as what the rules give.

    def made(self, amount: int) -> "Injury":
        return replace(self, amount=amount)

    def reason(self, name: str) -> Reason:
        dice = f"{self.roll.formula}: {self.roll.working}"
        dice += "" if self.amount == self.roll.total else f", made {self.amount}"
        text = f"{name} takes {self.amount or 'no'} {self.damage_type} damage from {self.cause} ({dice})."
        return Reason("warning", text, (self.token_id,))


def impacts(random: Random, token: Token, *, collision: int = 0, fall: int = 0) -> list[Injury]:
    """Each is given as a number of d6."""
    dice = {"the collision": collision, "the fall": fall}
    rolls = {cause: roll_dice(random, count, 6) for cause, count in dice.items() if count}
    return [Injury(token.id, cause, "bludgeoning", roll, roll.total) for cause, roll in rolls.items()]


def injured(token: Token, injuries: Iterable[Injury]) -> Token:
    amount = sum(each.amount for each in injuries if each.token_id == token.id)
    return token.changed(creature=token.creature.damaged(amount)) if amount else token


def damage_effects(scene_id: str, injuries: Iterable[Injury]) -> list[Damage]:
    return [
        Damage(
            scene_id=scene_id,
            token_id=each.token_id,
            amount=each.amount,
            damage_type=each.damage_type,
            cause=each.cause,
        )
        for each in injuries
        if each.amount
    ]
