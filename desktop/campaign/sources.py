"""Documents as a file or Foundry last gave them. Whatever differs from those is the GM's own work."""

from collections.abc import Mapping
from typing import Any

from desktop.campaign.documents import CREATURES, SCENES, TABLES, TOKENS, Collection
from rules.merging import merged
from rules.scene import DoorState, Scene, Wall

IMPORTED: dict[str, Collection[Any]] = {
    each.name: Collection(f"imported-{each.name}", each.model) for each in (CREATURES, SCENES, TOKENS, TABLES)
}
REPORTED_SCENES = Collection("foundry-reported-scenes", Scene)


def merged_scene(base: Scene, mine: Scene, theirs: Scene) -> Scene:
    """The source's news under the GM's edits. A wall is known by where it stands, if its id has changed."""
    if renamed := _renamed_walls(base.walls, theirs.walls):
        base, mine = (each.changed(walls=_with_ids(each.walls, renamed)) for each in (base, mine))
    return merged(base, mine, theirs, prefer="mine")


def with_doors(scene: Scene, states: Mapping[str, DoorState]) -> Scene:
    """A door that the GM has removed, or made a plain wall, stays so."""
    changed = {
        id_: wall.changed(door=state)
        for id_, state in states.items()
        if (wall := scene.walls.get(id_)) and wall.door and wall.door != state
    }
    return scene.changed(walls=scene.walls | changed) if changed else scene


def _renamed_walls(before: Mapping[str, Wall], now: Mapping[str, Wall]) -> dict[str, str]:
    """Some files number their walls afresh with each export, and Foundry gives an import its own ids."""
    arrived = {_stand(wall): id_ for id_, wall in now.items() if not _stands_alike(before.get(id_), wall)}
    left = ((id_, _stand(wall)) for id_, wall in before.items() if not _stands_alike(now.get(id_), wall))
    return {id_: arrived.pop(stand) for id_, stand in left if stand in arrived} if arrived else {}


def _with_ids(walls: Mapping[str, Wall], renamed: Mapping[str, str]) -> dict[str, Wall]:
    taken = set(renamed.values()) - set(renamed)  # The walls that had these ids have left the source.
    return {renamed.get(id_, id_): wall for id_, wall in walls.items() if id_ not in taken}


def _stands_alike(one: Wall | None, other: Wall) -> bool:
    return one is other or (one is not None and _stand(one) == _stand(other))


def _stand(wall: Wall) -> object:
    return wall.start, wall.end, wall.bottom, wall.top
