"""Putting tokens on the map and taking them off, none of which is movement."""

from collections.abc import Sequence

from bridge.effects import Stop
from desktop.actions import effects
from desktop.campaign.actions import Action
from desktop.campaign.documents import TOKENS, new_id
from rules.creature import Creature
from rules.token import Token


def new_token(sheet: Creature, scene_id: str, present: Sequence[Token]) -> Token:
    """A second goblin is Goblin 2."""
    token_id, names = new_id(), {token.creature.label for token in present}
    numbered = (f"{sheet.label} {number}" for number in range(2, len(names) + 3))
    name = next(name for name in (sheet.label, *numbered) if name not in names)
    return Token(
        id=token_id, creature=sheet.changed(id=token_id, name=name), scene_id=scene_id, roster_id=sheet.id
    )


def reposition(before: Token, after: Token) -> Action:
    stop = Stop(at=after.at, elevation=after.elevation, motion="place")
    return Action(
        f"Reposition {after.creature.label}",
        [TOKENS.put(after)],
        effects=effects.moving(before, [stop]),
        kind="setup",
    )


def remove(token: Token) -> Action:
    return Action(f"Take {token.creature.label} off the map", [TOKENS.drop(token.id)], kind="setup")
