"""Damage and healing that the GM types in, for an attack that no Foundry has rolled."""

from desktop.actions.game import Game, name_of
from desktop.actions.harms import ending_of
from desktop.campaign.actions import Action
from rules.fight.actions import marked
from rules.fight.damage import healed
from rules.token import Token


def damage(game: Game, victim: Token, amount: int, attacker: Token | None = None) -> Action:
    """An attacker spends its action, unless that is spent already."""
    after, name = victim.changed(creature=victim.creature.damaged(amount)), name_of(game, victim)
    if attacker is None:
        return _changing(game, f"{name} takes {amount} damage", after)
    deed = f"hits {name} for {amount}" if amount else f"misses {name}"
    return _changing(game, f"{name_of(game, attacker)} {deed}", after, marked(attacker, "action"))


def heal(game: Game, token: Token, amount: int) -> Action:
    return _changing(game, f"{name_of(game, token)} is healed for {amount}", healed(token, amount))


def _changing(game: Game, title: str, token: Token, *others: Token) -> Action:
    points = token.creature.hit_points
    why = [f"It has {points.value} of {points.maximum} hit points."] if points else []
    return Action(title, ending_of(game, [token, *others]).changes, why)
