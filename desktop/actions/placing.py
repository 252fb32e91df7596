"""Putting tokens on the map and taking them off, none of which is movement."""

from collections.abc import Sequence

from bridge.effects import Stop
from desktop.actions import effects
from desktop.actions.game import Game
from desktop.actions.harms import ending_of
from desktop.campaign.actions import Action
from desktop.campaign.documents import TOKENS, new_id
from rules.board.route import Place
from rules.creature import Creature
from rules.fight.holds import released
from rules.token import Token


def new_token(sheet: Creature, scene_id: str, present: Sequence[Token]) -> Token:
    """A second goblin is Goblin 2."""
    token_id, names = new_id(), {token.creature.label for token in present}
    numbered = (f"{sheet.label} {number}" for number in range(2, len(names) + 3))
    name = next(name for name in (sheet.label, *numbered) if name not in names)
    return Token(
        id=token_id, creature=sheet.changed(id=token_id, name=name), scene_id=scene_id, roster_id=sheet.id
    )


def reposition(game: Game, placed: Sequence[Token]) -> Action:
    """`placed` are in their new places. Each takes its riders along, and leaves its own mount behind."""
    moved: dict[str, tuple[Token, Token]] = {}
    for after in placed:
        riders = (token for token in game.tokens_on(after.scene_id) if token.rides == after.id)
        moved |= {each.id: (each, Place.of(after).holding(each)) for each in riders}
        moved[after.id] = game.campaign[TOKENS][after.id], after.changed(rides="")
    table = [
        order
        for old, new in moved.values()
        for order in effects.moving(
            old,
            [
                Stop(
                    at=new.at,
                    elevation=new.elevation,
                    motion="place",
                    level=new.level if new.level != old.level else "",
                )
            ],
        )
    ]
    ending = ending_of(game, (new for _, new in moved.values()))
    who = placed[0].creature.label if len(placed) == 1 else f"{len(placed)} creatures"
    return Action(f"Reposition {who}", ending.changes, effects=[*table, *ending.effects], kind="setup")


def remove(game: Game, token: Token) -> Action:
    """Nobody goes on riding it, holding it or being held by it."""
    others = [each for each in game.tokens_on(token.scene_id) if each.id != token.id]
    freed = {each.id: each for held in token.holds for each in released(token.id, held, [token, *others])}
    for each in (
        freed.get(other.id, other) for other in others if other.rides == token.id or token.id in other.holds
    ):
        freed[each.id] = each.changed(
            rides="" if each.rides == token.id else each.rides,
            holds=tuple(name for name in each.holds if name != token.id),
        )
    ending = ending_of(game, (each for each in freed.values() if each.id != token.id))
    changes = [*(each for each in ending.changes if each.id != token.id), TOKENS.drop(token.id)]
    return Action(f"Take {token.creature.label} off the map", changes, effects=ending.effects, kind="setup")
