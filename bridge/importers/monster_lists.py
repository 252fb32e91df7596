"""The monster lists of 5e-bits and Open5e (its first and second API, and its data files)."""

import re
from collections.abc import Iterator
from typing import Any

from bridge.importers.features import Feature, modifiers_from
from bridge.importers.fields import Document, children, dig, flag, number, section, text, values
from bridge.importers.reading import parse_json
from bridge.importers.sheets import (
    HEIGHTS,
    ability_named,
    reach_in,
    size_named,
    skill_named,
    speeds_in,
    usable_scores,
)
from rules.creature import ABILITY_NAMES, FOES, SKILL_ABILITIES, Ability, Creature, HitPoints, Skill, Speed

_MODES: tuple[Speed, ...] = ("walk", "fly", "swim", "climb", "burrow")
_ABILITY_LISTS = ("special_abilities", "traits", "actions", "bonus_actions", "legendary_actions")


def _score_path(name: str) -> str:
    return f"{name}|ability_score_{name}|ability_scores.{name}"


def is_listed_monster(record: Document) -> bool:
    return dig(section(record, "fields") or record, _score_path("strength")) is not None


def listed_key(record: Document) -> str:
    """Its key in its own list. A 5e-bits address tells the 2014 monster from the 2024 one."""
    return text(record, "url|key|pk|slug|index") or text(record, "name|fields.name")


def creature_from_list(record: Document, creature_id: str) -> Creature:
    monster = section(record, "fields") or record
    doubts: list[str] = []
    size = size_named(text(monster, "size.name|size"), doubts)
    features = list(_features(monster))
    if not features and not any(dig(monster, key) == [] for key in _ABILITY_LISTS):
        doubts.append("The list holds no attacks or traits, so its reach was taken as 5 ft.")
    scores = {
        short: number(monster, _score_path(name.lower()), None) for short, name in ABILITY_NAMES.items()
    }
    hit_points = int(number(monster, "hit_points", 0))
    return Creature(
        id=creature_id,
        name=text(monster, "name"),
        side=FOES,
        size=size,
        speeds=speeds_in(_speed_line(monster), doubts),
        abilities=usable_scores(scores, doubts),
        skills=dict(_skills(monster)),
        saves=dict(_saves(monster)),
        height=HEIGHTS[size],
        reach=reach_in(feature.wording for feature in features),
        swarm="swarm" in f"{text(monster, 'type.name|type')} {text(monster, 'name')}".lower().split(),
        hit_points=HitPoints(value=hit_points, maximum=hit_points) if hit_points else None,
        modifiers=modifiers_from(features, doubts),
        doubts=tuple(doubts),  # Last, as each line above may add one.
    )


def _unpacked(monster: Document, key: str) -> dict[str, Any]:
    """The monster with that field, which Open5e's first data files keep as JSON inside a string."""
    packed = text(monster, f"{key}_json")
    return {key: parse_json(packed) if packed else monster.get(key)}


def _speed_line(monster: Document) -> str:
    given = _unpacked(monster, "speed")
    if line := text(given, "speed"):
        return line
    speeds = section(given, "speed") or monster
    unit = text(speeds, "unit")
    parts = [f"{mode} {text(speeds, mode)} {unit}" for mode in _MODES if text(speeds, mode)]
    return ", ".join(parts) + (" (hover)" if flag(speeds, "hover") else "")


def _features(monster: Document) -> Iterator[Feature]:
    for key in _ABILITY_LISTS:
        for feature in children(_unpacked(monster, key), key):
            yield Feature(text(feature, "name"), text(feature, "desc"))


def _proficiencies(monster: Document, prefix: str) -> Iterator[tuple[str, int]]:
    for entry in values(monster, "proficiencies"):
        if found := re.fullmatch(f"{prefix}-(.+)", text(entry, "proficiency.index").lower()):
            yield found[1], int(number(entry, "value", 0))


def _skills(monster: Document) -> Iterator[tuple[Skill, int]]:
    given = {**monster, **_unpacked(monster, "skills")}
    for skill in SKILL_ABILITIES:
        key = skill.replace("-", "_")
        path = f"skill_bonus_{key}|skill_bonuses.{key}|skills.{key}|skills.{key.replace('_', ' ')}"
        if (bonus := number(given, path, None)) is not None:
            yield skill, int(bonus)
    for name, total in _proficiencies(monster, "skill"):
        if named := skill_named(name):
            yield named, total


def _saves(monster: Document) -> Iterator[tuple[Ability, int]]:
    for ability, title in ABILITY_NAMES.items():
        key = title.lower()
        if (bonus := number(monster, f"saving_throw_{key}|saving_throws.{key}|{key}_save", None)) is not None:
            yield ability, int(bonus)
    for name, total in _proficiencies(monster, "saving-throw"):
        if named := ability_named(name):
            yield named, total
