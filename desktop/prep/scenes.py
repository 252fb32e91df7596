"""The actions that make, rename and delete scenes."""

from desktop.campaign.actions import Action
from desktop.campaign.campaign import Campaign
from desktop.campaign.documents import FIGHTS, SCENES, SETUP, TOKENS, Change
from rules.scene import Scene


def viewing(campaign: Campaign, scene_id: str, level: str = "") -> Change:
    return SETUP.put(campaign.setup.changed(scene_id=scene_id, level=level))


def dropping(campaign: Campaign, scene_id: str) -> list[Change]:
    """The scene, its tokens and its fight."""
    tokens = (token for token in campaign[TOKENS].values() if token.scene_id == scene_id)
    fight = [FIGHTS.drop(scene_id)] if scene_id in campaign[FIGHTS] else []
    return [SCENES.drop(scene_id), *fight, *(TOKENS.drop(token.id) for token in tokens)]


def create_scene(campaign: Campaign, scene: Scene) -> Action:
    return Action(
        f"New blank grid: {scene.name}", [SCENES.put(scene), viewing(campaign, scene.id)], kind="setup"
    )


def rename_scene(scene: Scene, name: str) -> Action:
    return Action(f"Rename {scene.name} to {name}", [SCENES.put(scene.changed(name=name))], kind="setup")


def delete_scene(campaign: Campaign, scene: Scene) -> Action:
    return Action(
        f"Delete {scene.name}", [*dropping(campaign, scene.id), viewing(campaign, "")], kind="setup"
    )
