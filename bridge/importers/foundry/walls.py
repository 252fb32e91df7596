"""One Foundry wall."""

from typing import Literal

from bridge.importers.fields import Document, as_number, number, values, words
from bridge.importers.foundry.canvas import height_in_feet
from bridge.importers.reading import UnreadableError
from rules.scene import DoorState, Scene, Wall

_SIDES: dict[float, Literal["left", "right"]] = {1: "left", 2: "right"}
_DOOR_STATES: dict[float, DoorState] = {1: "open", 2: "locked"}
_SECRET_DOOR = 2


def wall_from_foundry(wall: Document, scene: Scene) -> Wall:
    ends = [as_number(part, "c") / scene.pixels_per_cell for part in values(wall, "c")]
    if len(ends) != 4:
        raise UnreadableError("c should hold the four coordinates of its ends")
    door = number(wall, "door", 0)
    return Wall(
        start=(ends[0], ends[1]),
        end=(ends[2], ends[3]),
        blocks=_SIDES.get(number(wall, "dir", 0), "both") if number(wall, "move", 1) else "none",
        blocks_sight=_blocks_sight(wall),
        door=_DOOR_STATES.get(number(wall, "ds", 0), "closed") if door else None,
        secret=door == _SECRET_DOOR,
        bottom=height_in_feet(wall, "flags.wall-height.bottom|flags.wallHeight.wallHeightBottom", scene),
        top=height_in_feet(wall, "flags.wall-height.top|flags.wallHeight.wallHeightTop", scene),
        levels=tuple(words(wall, "levels")),
    )


def _blocks_sight(wall: Document) -> bool:
    """One can see past a limited wall (10, once 2) and through a window's proximity wall (30)."""
    return number(wall, "sight|sense", 1) not in (0, 2, 10, 30)
