"""A scratch copy of a scene and its tokens. It shares no id with the live game, so it cannot reach it."""

from collections.abc import Iterable
from hashlib import sha256

from pydantic import Field

from desktop.campaign.actions import Action
from desktop.campaign.campaign import Campaign
from desktop.campaign.documents import FIGHTS, SCENES, TOKENS, Change, Collection, Fight
from desktop.campaign.sources import merged_scene, with_doors
from desktop.prep.scenes import dropping, viewing
from rules.errors import HeadlongError
from rules.scene import Scene
from rules.token import Token
from rules.values import Value

_COPY = "rehearsal-"
_PREPARED = ("paint", "walls", "stairs", "ceiling")  # The fields of a scene that Prep edits.


class Beginning(Value):
    """What Reset goes back to. It shares the id of the rehearsal's scene."""

    id: str
    copied: Scene | None = None  # The copy as it was made, to tell what the GM has prepared in it since.
    placed: dict[str, Token] = Field(default={})  # The tokens that the real scene lacks, before any play.


BEGINNINGS = Collection("rehearsal-beginnings", Beginning)


def rehearsal_id(original_id: str) -> str:
    """Of a scene's or token's copy. It is always the same, so a reset keeps the selection."""
    return _COPY + sha256(original_id.encode()).hexdigest()[:16]


def start_rehearsal(campaign: Campaign, original: Scene) -> Action:
    """One that was set aside by opening another scene goes on from where it was."""
    copy = _scene_copy(original)
    changes = [viewing(campaign, copy.id, campaign.setup.level)]
    if copy.id not in campaign[SCENES]:
        changes += [SCENES.put(copy), BEGINNINGS.put(Beginning(id=copy.id, copied=copy))]
        changes += _fight_copies(campaign, original)
    return Action(f"Rehearse {original.name}", changes, kind="setup")


def note_placing(campaign: Campaign, token_ids: Iterable[str], *, setting_up: bool) -> list[Change]:
    """For tokens that have just changed. A placed one begins where it appeared, or was last set up."""
    changed: dict[str, Beginning] = {}
    for token in filter(None, map(campaign[TOKENS].get, token_ids)):
        if token.scene_id.startswith(_COPY) and not token.id.startswith(_COPY):
            beginning = changed.get(token.scene_id) or _beginning(campaign, token.scene_id)
            if setting_up or token.id not in beginning.placed:
                changed[beginning.id] = beginning.changed(placed={**beginning.placed, token.id: token})
    return [BEGINNINGS.put(each) for each in changed.values()]


def reset_rehearsal(campaign: Campaign, rehearsal: Scene) -> Action:
    """To the real scene as it is now, with what the GM has placed and prepared for the rehearsal."""
    original = campaign[SCENES].get(rehearsal.rehearsal_of)
    if original is None:
        raise HeadlongError(f"Cannot reset {rehearsal.name}: the scene that it copies has been deleted.")
    copy, beginning = _scene_copy(original), _beginning(campaign, rehearsal.id)
    edited = merged_scene(beginning.copied or copy, rehearsal, copy)
    prepared = copy.changed(**{field: getattr(edited, field) for field in _PREPARED})
    doors = {id_: wall.door for id_, wall in copy.walls.items() if wall.door}
    placed = [token for token in beginning.placed.values() if token.id in campaign[TOKENS]]
    changes = [
        *dropping(campaign, rehearsal.id),
        SCENES.put(with_doors(prepared, doors)),
        BEGINNINGS.put(beginning.changed(copied=copy)),
        *_fight_copies(campaign, original),
        *map(TOKENS.put, placed),
    ]
    return Action(f"Reset the rehearsal of {original.name}", changes)


def leave_rehearsal(campaign: Campaign, rehearsal: Scene) -> Action:
    back = rehearsal.rehearsal_of if rehearsal.rehearsal_of in campaign[SCENES] else ""
    dropped = [*dropping(campaign, rehearsal.id), BEGINNINGS.drop(rehearsal.id)]
    changes = [*dropped, viewing(campaign, back, campaign.setup.level)]
    return Action(f"Leave {rehearsal.name}", changes, kind="setup")


def _beginning(campaign: Campaign, scene_id: str) -> Beginning:
    """A rehearsal in a campaign of format 1 has none stored."""
    return campaign[BEGINNINGS].get(scene_id) or Beginning(id=scene_id)


def _scene_copy(original: Scene) -> Scene:
    zones = {name: zone.changed(owner=_copied(zone.owner)) for name, zone in original.zones.items()}
    return original.changed(
        id=rehearsal_id(original.id),
        name=f"{original.name} (rehearsal)",
        rehearsal_of=original.id,
        live_world="",
        zones=zones,
    )


def _fight_copies(campaign: Campaign, original: Scene) -> list[Change]:
    """Its tokens and their turn order, which Headlong keeps even if Foundry keeps the real one."""
    tokens = (token for token in campaign[TOKENS].values() if token.scene_id == original.id)
    changes = [TOKENS.put(_token_copy(token)) for token in tokens]
    if fight := campaign[FIGHTS].get(original.id):
        combatants = (each.changed(token_id=rehearsal_id(each.token_id)) for each in fight.order.combatants)
        order = fight.order.changed(combatants=tuple(combatants), up=_copied(fight.order.up))
        changes.append(FIGHTS.put(Fight(id=rehearsal_id(original.id), order=order)))
    return changes


def _token_copy(token: Token) -> Token:
    return token.changed(
        id=rehearsal_id(token.id),
        scene_id=rehearsal_id(token.scene_id),
        creature=token.creature.changed(id=rehearsal_id(token.id)),
        rides=_copied(token.rides),
        holds=tuple(map(rehearsal_id, token.holds)),
        turn=token.turn.changed(opened=tuple(map(rehearsal_id, token.turn.opened))),
    )


def _copied(token_id: str) -> str:
    return token_id and rehearsal_id(token_id)
