"""A live actor as a creature. dnd5e has already derived its numbers, so nothing is applied again."""

from typing import Literal

from bridge.importers.dnd5e.actors import creature_from_actor
from bridge.importers.dnd5e.checks import SKILL_KEYS
from bridge.importers.features import Feature, modifiers_from, sure_footing
from bridge.importers.reading import naming
from bridge.importers.sheets import HEIGHTS, condition_named, height_in, in_feet, size_named, usable_speeds
from bridge.protocol.reports import LiveActor
from bridge.protocol.requests import ActorFetched
from rules.creature import ABILITY_NAMES, FOES, PARTY, SPEEDS, Creature, HitPoints

_KINDS: dict[str, Literal["character", "vehicle"]] = {"character": "character", "vehicle": "vehicle"}


def live_creature(actor: LiveActor, creature_id: str) -> Creature:
    doubts: list[str] = []
    size = size_named(actor.size, doubts)
    feet = {speed: in_feet(actor.speeds[speed], actor.units) for speed in SPEEDS if speed in actor.speeds}
    modifiers = modifiers_from(map(Feature, actor.features), doubts)
    modifiers += sure_footing(actor.ignored_terrain, doubts)
    health = actor.health
    return Creature(
        id=creature_id,
        name=actor.name,
        kind=_KINDS.get(actor.type, "monster"),
        side=PARTY if actor.type == "character" or actor.owners else FOES,
        size=size,
        speeds=usable_speeds(feet, hover=actor.hover, doubts=[]),  # A grappled creature rightly has none.
        abilities={key: actor.abilities[key] for key in ABILITY_NAMES if key in actor.abilities},
        skills={skill: actor.skills[key] for skill, key in SKILL_KEYS.items() if key in actor.skills},
        saves={key: actor.saves[key] for key in ABILITY_NAMES if key in actor.saves},
        height=height_in(actor.height) or HEIGHTS[size],
        reach=max(5, in_feet(actor.reach or 0, actor.units)),
        swarm=actor.swarm,
        hit_points=HitPoints(value=health.value, maximum=health.maximum) if health else None,
        conditions=tuple(sorted(set(map(condition_named, actor.statuses)))),
        modifiers=modifiers,
        doubts=tuple(doubts),
    )


def fetched_creature(fetched: ActorFetched, creature_id: str) -> Creature:
    """Only the source has its features' wording, and only the live values have final numbers."""
    with naming(fetched.live.name):
        read, live = (
            creature_from_actor(fetched.source, creature_id),
            live_creature(fetched.live, creature_id),
        )
    kinds = {modifier.kind for modifier in read.modifiers}
    modifiers = (*read.modifiers, *(modifier for modifier in live.modifiers if modifier.kind not in kinds))
    return live.changed(modifiers=modifiers, reach=max(read.reach, live.reach))
