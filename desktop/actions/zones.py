"""Making and ending zones, and what they do to those who stand in them."""

from collections.abc import Sequence

from desktop.actions.cards import cards, outcome_reasons, rolls_of
from desktop.actions.game import Game, name_of
from desktop.actions.harms import Harms, ending_of
from desktop.campaign.actions import Action
from desktop.campaign.documents import SCENES, TOKENS, new_id
from rules.checks import OutcomesByCheck
from rules.effects.kinds import Definition
from rules.fight.actions import having_taken
from rules.fight.strikes import Strike, opening_strikes
from rules.fight.turns import with_zone
from rules.phrases import listed
from rules.reasons import texts
from rules.scene import Scene, Zone
from rules.token import Token

_MOST_NAMES = 3


def strike_title(game: Game, strikes: Sequence[Strike]) -> str:
    names = list(dict.fromkeys(each.zone.name for each in strikes))
    victims = list(dict.fromkeys(name_of(game, each.victim) for each in strikes))
    return (
        f"{listed(names, _MOST_NAMES)} {'strike' if names[1:] else 'strikes'} {listed(victims, _MOST_NAMES)}"
    )


def cast(
    game: Game, scene: Scene, definition: Definition, zone: Zone, caster: Token | None
) -> tuple[Action, tuple[Strike, ...]]:
    """Also its strikes on those under it, whose dice are still to be rolled."""
    from rules.tactics.aiming import is_inside  # Here, so that the first window does not wait for it.

    zone_id, tokens = new_id(), game.tokens_on(scene.id)
    zones = with_zone(scene.zones, zone_id, zone)
    changes = [SCENES.put(scene.changed(zones=zones))]
    if caster:
        changes.append(TOKENS.put(having_taken(caster, definition.takes)))
    why = [
        f"{each.name} ends, since it needed concentration."
        for key, each in scene.zones.items()
        if key not in zones
    ]
    verb = "casts" if definition.origin == "spell" else "uses"
    title = f"{name_of(game, caster)} {verb} {zone.name}" if caster else f"Place {zone.name}"
    inside = (each for each in tokens if is_inside(scene, tokens, each, zone))
    strikes = opening_strikes(zone_id, zone, inside, caster, game.rules_on(scene).edition)
    return Action(title, changes, [*why, *filter(None, [definition.reminder])]), strikes


def end(scene: Scene, zone_id: str) -> Action:
    zones = {key: zone for key, zone in scene.zones.items() if key != zone_id}
    return Action(f"End {scene.zones[zone_id].name}", [SCENES.put(scene.changed(zones=zones))])


def set_secret(scene: Scene, zone_id: str, *, secret: bool) -> Action:
    zone = scene.zones[zone_id].changed(secret=secret)
    title = f"{'Hide' if secret else 'Reveal'} {zone.name}"
    return Action(title, [SCENES.put(scene.changed(zones=scene.zones | {zone_id: zone}))])


def strike(game: Game, strikes: Sequence[Strike], outcomes: OutcomesByCheck, harms: Harms) -> Action:
    now = {each.victim.id: game.campaign[TOKENS][each.victim.id] for each in strikes}
    for each in strikes:
        now[each.victim.id] = each.afflicted(now[each.victim.id], each.outcome_in(outcomes))
    ending, (first, *others) = ending_of(game, now.values(), harms), strikes
    reasons = [*(each.reason for each in others), *outcome_reasons(outcomes.values()), *ending.reasons]
    rolls = [*rolls_of(outcomes.values()), *ending.rolls]
    posted = cards(
        game, first.victim, first.victim.creature.label, first.reason, reasons, rolls, notable=True
    )
    return Action(
        strike_title(game, strikes),
        ending.changes,
        texts([first.reason, *reasons]),
        [*ending.effects, *posted],
    )
