"""The damage of collisions and falls, rolled and dealt to one token."""

from dataclasses import dataclass, field
from random import Random
from typing import Literal

from bridge.effects import Damage
from rules.dice import Roll, roll_dice
from rules.token import Token


@dataclass
class Injury:
    token: Token  # With the damage so far taken off.
    rolls: list[Roll] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    effects: list[Damage] = field(default_factory=list)


def injure(token: Token, dice: dict[Literal["collision", "fall"], int], random: Random) -> Injury:
    injury = Injury(token)
    for cause, count in dice.items():
        if count:
            roll, sheet = roll_dice(random, count, 6), injury.token.creature
            injury.token = token.changed(creature=sheet.damaged(roll.total))
            injury.rolls.append(roll)
            injury.lines.append(
                f"The {cause} deals {sheet.label} {roll.formula}: {roll.working} bludgeoning damage."
            )
            injury.effects.append(
                Damage(scene_id=token.scene_id, token_id=token.id, amount=roll.total, cause=cause)
            )
    return injury
