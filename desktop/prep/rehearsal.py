"""A scratch copy of a scene and its tokens. It shares no id with the live game, so it cannot reach it."""

from hashlib import sha256

from desktop.campaign.actions import Action
from desktop.campaign.campaign import Campaign
from desktop.campaign.documents import SCENES, TOKENS, Change
from desktop.prep.scenes import dropping, viewing
from rules.errors import HeadlongError
from rules.scene import Scene
from rules.token import Token


def rehearsal_id(original_id: str) -> str:
    """Of a scene's or token's copy. It is always the same, so a reset keeps the selection."""
    return "rehearsal-" + sha256(original_id.encode()).hexdigest()[:16]


def start_rehearsal(campaign: Campaign, original: Scene) -> Action:
    """One that was set aside by opening another scene goes on from where it was."""
    copy_id = rehearsal_id(original.id)
    copies = [] if copy_id in campaign[SCENES] else _copies(campaign, original)
    return Action(f"Rehearse {original.name}", [*copies, viewing(campaign, copy_id, campaign.setup.level)])


def reset_rehearsal(campaign: Campaign, rehearsal: Scene) -> Action:
    original = campaign[SCENES].get(rehearsal.rehearsal_of)
    if original is None:
        raise HeadlongError(f"Cannot reset {rehearsal.name}: the scene that it copies has been deleted.")
    changes = [*dropping(campaign, rehearsal.id), *_copies(campaign, original)]
    return Action(f"Reset the rehearsal of {original.name}", changes)


def leave_rehearsal(campaign: Campaign, rehearsal: Scene) -> Action:
    back = rehearsal.rehearsal_of if rehearsal.rehearsal_of in campaign[SCENES] else ""
    changes = [*dropping(campaign, rehearsal.id), viewing(campaign, back, campaign.setup.level)]
    return Action(f"Leave {rehearsal.name}", changes)


def _copies(campaign: Campaign, original: Scene) -> list[Change]:
    scene = original.changed(
        id=rehearsal_id(original.id),
        name=f"{original.name} (rehearsal)",
        rehearsal_of=original.id,
        live_world="",
    )
    tokens = (token for token in campaign[TOKENS].values() if token.scene_id == original.id)
    return [SCENES.put(scene), *(TOKENS.put(_understudy(token, scene.id)) for token in tokens)]


def _understudy(token: Token, scene_id: str) -> Token:
    copy_id = rehearsal_id(token.id)
    return token.changed(
        id=copy_id,
        scene_id=scene_id,
        creature=token.creature.changed(id=copy_id),
        turn=token.turn.changed(opened=tuple(map(rehearsal_id, token.turn.opened))),
    )
