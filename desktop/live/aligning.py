"""Bringing our scenes and tokens into line with Foundry's, and keeping what the GM has added."""

import re
from collections.abc import Iterable, Iterator
from typing import TypeVar

from bridge.effects import SetDoor
from desktop.campaign.campaign import Campaign
from desktop.campaign.documents import SCENES, Change
from desktop.live.documents import ORIGINAL_SCENES
from rules.creature import Creature
from rules.scene import Picture, Scene
from rules.token import Token

T = TypeVar("T")

_PUSHED_CONDITIONS = ("prone", "squeezing")
_OWN_FIELDS = ("id", "hit_points", "conditions", "modifiers")
_FOUNDRY_ID = re.compile(r"(?![0-9a-f]{16})[0-9A-Za-z]{16}")  # Ours are as long, but hexadecimal.


def with_gms_work(scene: Scene, mine: Scene | None) -> Scene:
    """Foundry's scene, with the paint and walls that were added here and the pictures that came before."""
    if mine is None:
        return scene
    drawn = {
        id_: wall
        for id_, wall in mine.walls.items()
        if id_ not in scene.walls and not _FOUNDRY_ID.fullmatch(id_)
    }
    scene = scene.changed(walls=scene.walls | drawn, paint=mine.paint)
    for picture in (mine.picture, *(level.picture for level in mine.levels)):
        if picture and picture.digest:
            scene = with_picture(scene, picture.file_name, picture.digest)
    # Foundry says where its picture lies, so a nudge made for an import's guess no longer applies.
    return scene.changed(picture_nudge=mine.picture_nudge) if mine.live_world else scene


def with_picture(scene: Scene, source: str, digest: str) -> Scene:
    def found(picture: Picture | None) -> Picture | None:
        return picture.changed(digest=digest) if picture and picture.file_name == source else picture

    levels = tuple(level.changed(picture=found(level.picture)) for level in scene.levels)
    return scene.changed(picture=found(scene.picture), levels=levels)


def with_modifiers_of(earlier: Creature, now: Creature) -> Creature:
    """For a token's first report. An import read its features' wording, so it may know more of them."""
    kinds = {modifier.kind for modifier in earlier.modifiers}
    return now.changed(
        modifiers=(*earlier.modifiers, *(each for each in now.modifiers if each.kind not in kinds))
    )


def with_news(mine: Creature, before: Creature, now: Creature) -> Creature:
    """Take what has changed in Foundry, so that the GM's own edits and modifiers stay."""
    news = {name: value for name, value in now if name not in _OWN_FIELDS and value != getattr(before, name)}
    conditions = _merged(mine.conditions, _unpushed(before.conditions), _unpushed(now.conditions))
    modifiers = _merged(mine.modifiers, before.modifiers, now.modifiers)
    return mine.changed(**news, conditions=conditions, modifiers=modifiers)


def aligned(mine: Token, original: Token) -> Token:
    """With all that a command can change as Foundry has it: place, hit points, prone and squeezing."""
    creature = mine.creature.changed(hit_points=original.creature.hit_points)
    for condition in _PUSHED_CONDITIONS:
        creature = creature.with_condition(condition, active=condition in original.creature.conditions)
    core = mine.core if mine.at == original.at else None
    return mine.changed(
        creature=creature, at=original.at, elevation=original.elevation, level=original.level, core=core
    )


def aligned_doors(campaign: Campaign, doors: Iterable[SetDoor]) -> Iterator[Change]:
    scenes: dict[str, Scene] = {}
    for door in doors:
        scene = scenes.get(door.scene_id) or campaign[SCENES].get(door.scene_id)
        state = campaign[ORIGINAL_SCENES][door.scene_id].doors.get(door.wall_id)
        if scene and state and (wall := scene.walls.get(door.wall_id)) and wall.door != state:
            scenes[scene.id] = scene.changed(walls={**scene.walls, door.wall_id: wall.changed(door=state)})
    return map(SCENES.put, scenes.values())


def _merged(mine: tuple[T, ...], before: tuple[T, ...], now: tuple[T, ...]) -> tuple[T, ...]:
    kept = (each for each in mine if each in now or each not in before)
    return (*kept, *(each for each in now if each not in before and each not in mine))


def _unpushed(conditions: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(name for name in conditions if name not in _PUSHED_CONDITIONS)
