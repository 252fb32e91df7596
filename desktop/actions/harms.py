"""How an action ends: damage is dealt, holds break, and Foundry hears of each change."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from bridge.effects import Damage, Effect
from desktop.actions import effects
from desktop.actions.game import Game
from desktop.campaign.documents import SCENES, TOKENS, Change
from rules.board.geometry.grid import Grid
from rules.dice import Roll
from rules.fight.damage import Harm, deal
from rules.fight.holds import broken_holds
from rules.reasons import Reason
from rules.tactics.measuring import feet_apart
from rules.token import Token

Harms = Mapping[str, Sequence[Harm]]  # By the victim's id. They are rolled, and the GM may have changed them.


class Ending(NamedTuple):
    changes: list[Change]
    effects: list[Effect]  # Damage and conditions. The moves are the caller's to send first.
    reasons: list[Reason]
    rolls: list[Roll]


def ending_of(
    game: Game, changed: Iterable[Token], harms: Harms | None = None, knocked_down: Collection[str] = ()
) -> Ending:
    """`changed` are tokens of one scene. Those `knocked_down` stay prone even if their fall is waived."""
    stored, result = game.campaign[TOKENS], Ending([], [], [], [])
    now = {token.id: token for token in changed}
    for name, own in (harms or {}).items():
        injury = deal(now.get(name) or stored[name], own, stays_prone=name in knocked_down)
        token = now[name] = injury.token
        result.reasons.extend(injury.reasons)
        result.rolls.extend(injury.rolls)
        result.effects.extend(_damage(token, harm) for harm in injury.harms)
    if now and (scene := game.campaign[SCENES].get(next(iter(now.values())).scene_id)):
        everyone = {token.id: token for token in game.tokens_on(scene.id)} | now
        now |= {
            each.id: each for each in broken_holds(everyone.values(), partial(feet_apart, Grid.of(scene)))
        }
    for token in now.values():
        result.changes.append(TOKENS.put(token))
        result.effects.extend(effects.conditions(stored.get(token.id, token), token))
    return result


def _damage(token: Token, harm: Harm) -> Damage:
    return Damage(
        scene_id=token.scene_id,
        token_id=token.id,
        amount=harm.amount,
        damage_type=harm.dice.type,
        cause=harm.cause,
    )
