"""Making and ending zones, and what they do to those who stand in them."""

from collections.abc import Sequence

from desktop.actions.cards import cards, outcome_reasons, rolls_of
from desktop.actions.game import Game
from desktop.actions.harms import Harms, ending_of
from desktop.campaign.actions import Action
from desktop.campaign.documents import SCENES, TOKENS, new_id
from rules.checks import OutcomesByCheck
from rules.effects.kinds import Definition
from rules.fight.actions import marked
from rules.fight.damage import Harm
from rules.fight.strikes import Strike
from rules.fight.turns import with_zone
from rules.reasons import texts
from rules.scene import Scene, Zone
from rules.token import Token


def cast(scene: Scene, definition: Definition, zone: Zone, caster: Token | None) -> Action:
    zones = with_zone(scene.zones, new_id(), zone)
    changes = [SCENES.put(scene.changed(zones=zones))]
    if caster and definition.takes and definition.takes != "legendary":
        changes.append(TOKENS.put(marked(caster, definition.takes)))
    why = [
        f"{each.name} ends, since it needed concentration."
        for key, each in scene.zones.items()
        if key not in zones
    ]
    title = f"{caster.creature.label} makes {zone.name}" if caster else f"Place {zone.name}"
    return Action(title, changes, [*why, *filter(None, [definition.reminder])])


def end(scene: Scene, zone_id: str) -> Action:
    zones = {key: zone for key, zone in scene.zones.items() if key != zone_id}
    return Action(f"End {scene.zones[zone_id].name}", [SCENES.put(scene.changed(zones=zones))])


def set_secret(scene: Scene, zone_id: str, *, secret: bool) -> Action:
    zone = scene.zones[zone_id].changed(secret=secret)
    title = f"{'Hide' if secret else 'Reveal'} {zone.name}"
    return Action(title, [SCENES.put(scene.changed(zones=scene.zones | {zone_id: zone}))])


def strike_harms(game: Game, strikes: Sequence[Strike], outcomes: OutcomesByCheck) -> Harms:
    """A save that is still to be rolled counts as failed, to show the worst."""
    harms: dict[str, list[Harm]] = {}
    for each in strikes:
        is_due = each.check is not None and each.check not in outcomes
        worst = Strike(each.zone_id, each.zone, each.victim, None) if is_due else each
        if harm := worst.harm(outcomes.get(each.check) if each.check else None, game.random):
            harms.setdefault(each.victim.id, []).append(harm)
    return harms


def strike(game: Game, strikes: Sequence[Strike], outcomes: OutcomesByCheck, harms: Harms) -> Action:
    now = {each.victim.id: game.campaign[TOKENS][each.victim.id] for each in strikes}
    for each in strikes:
        now[each.victim.id] = each.afflicted(
            now[each.victim.id], outcomes.get(each.check) if each.check else None
        )
    ending, (first, *others) = ending_of(game, now.values(), harms), strikes
    reasons = [*(each.reason for each in others), *outcome_reasons(outcomes.values()), *ending.reasons]
    rolls = [*rolls_of(outcomes.values()), *ending.rolls]
    posted = cards(
        game, first.victim, first.victim.creature.label, first.reason, reasons, rolls, notable=True
    )
    return Action(first.reason.text.rstrip("."), ending.changes, texts(reasons), [*ending.effects, *posted])
