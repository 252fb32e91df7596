"""Opening, shutting and locking doors."""

from bridge.effects import SetDoor
from desktop.campaign.actions import Action
from desktop.campaign.documents import SCENES
from rules.board.geometry.doors import segments_of_door
from rules.scene import DoorState, Scene

_DOOR_VERBS: dict[DoorState, str] = {"open": "Open", "closed": "Close", "locked": "Lock"}


def set_door(scene: Scene, wall_id: str, state: DoorState) -> Action:
    before, segments = scene.walls[wall_id].door or "closed", segments_of_door(scene.walls, wall_id)
    orders = [SetDoor(scene_id=scene.id, wall_id=each, before=before, after=state) for each in segments]
    walls = scene.walls | {each: scene.walls[each].changed(door=state) for each in segments}
    verb = "Unlock" if (before, state) == ("locked", "closed") else _DOOR_VERBS[state]
    noun = "window" if scene.walls[wall_id].window else "door"
    return Action(f"{verb} a {noun}", [SCENES.put(scene.changed(walls=walls))], effects=orders)
