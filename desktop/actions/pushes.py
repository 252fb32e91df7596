"""Forced movement and falls."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from bridge.effects import Effect, Stop
from desktop.actions import effects
from desktop.actions.cards import cards, hazard_notes
from desktop.actions.game import Game
from desktop.actions.injuries import Injury, damage_effects, impacts, injured
from desktop.campaign.actions import Action
from desktop.campaign.documents import TOKENS
from rules.movement.collisions import Collision
from rules.reasons import Reason, texts
from rules.token import Token

if TYPE_CHECKING:
    from rules.board.forced.force import ForcedMove, Shove


def force_injuries(game: Game, ruling: "ForcedMove") -> list[Injury]:
    """Rolled, for the GM to look over before `force` deals them."""
    return [
        injury
        for shove in ruling.shoves
        for injury in impacts(game.random, shove.before, collision=shove.collision_dice, fall=shove.fall_dice)
    ]


def force(game: Game, ruling: "ForcedMove", injuries: Sequence[Injury] | None = None) -> Action:
    """Without `injuries`, they are rolled here."""
    injuries = force_injuries(game, ruling) if injuries is None else injuries
    changes, table, results = [], list[Effect](), list[Reason]()
    for shove in ruling.shoves:
        before, after = shove.before, injured(shove.after, injuries)
        own = [each for each in injuries if each.token_id == before.id]
        changes.append(TOKENS.put(after))
        table += effects.moving(before, _stops(shove))
        table += [*damage_effects(before.scene_id, own), *effects.conditions(before, after)]
        results += [each.reason(before.creature.label) for each in own]
    notes = hazard_notes(hazard for shove in ruling.shoves for hazard in shove.hazards)
    speaker = min((shove.before for shove in ruling.shoves), key=lambda token: token.hidden)
    headline, *others = (Reason("warning", shove.headline, (shove.before.id,)) for shove in ruling.shoves)
    rolls = [each.roll for each in injuries]
    table += cards(
        game,
        speaker,
        "Forced movement",
        headline,
        [*others, *results],
        rolls,
        notable=bool(rolls or notes),
        notes=notes,
    )
    return Action(ruling.headline, changes, [*ruling.why, *texts(results), *notes], table)


def push(game: Game, token: Token, ruling: Collision, injuries: Sequence[Injury]) -> Action:
    """With no map."""
    title = f"{token.creature.label} is pushed"
    reasons = [*ruling.reasons, *(each.reason(token.creature.label) for each in injuries)]
    rolls = [each.roll for each in injuries]
    return Action(
        f"{title}: {ruling.headline}",
        [TOKENS.put(injured(token, injuries))],
        texts(reasons),
        cards(game, token, title, Reason("warning", ruling.headline), reasons, rolls, notable=bool(rolls)),
    )


def _stops(shove: "Shove") -> list[Stop]:
    stops = [Stop(at=each.at, elevation=each.elevation or 0, motion="forced") for each in shove.path]
    if shove.fall:
        stops.append(Stop(at=shove.after.at, elevation=shove.after.elevation, motion="fall"))
    return stops
