"""What the live table keeps in the campaign. None of it is ever part of an undo step."""

from typing import Literal

from pydantic import Field

from bridge.effects import Effect
from bridge.protocol.commands import Command, Part
from bridge.protocol.reports import CombatTurn
from bridge.translate.commands import Orders
from bridge.translate.originals import LiveScene, OriginalScene, OriginalToken
from desktop.campaign.campaign import Campaign
from desktop.campaign.documents import SCENES, Collection
from rules.movement.turn import Turn
from rules.token import Token
from rules.values import Value


class Game(Value):
    """The world that this campaign was last linked to."""

    id: str = "game"
    world: str


class Fight(Value):
    """The combat on a live scene, whose id it shares. Its tokens' ids are ours."""

    id: str
    turn: CombatTurn
    ended: Token | None = None  # The creature before it, as its turn ended, in case the GM steps back.


class Delivery(Value):
    """An action, or its undoing, on its way to Foundry. A held one waits for the GM to send or drop it."""

    id: str
    step_id: str
    title: str
    world: str
    effects: tuple[Effect, ...]
    undoing: bool = False
    turns: dict[str, Turn] = Field(default={})  # By token: the budget to give back if it never happens.
    stage: Literal["held", "queued", "sent"]
    command: Command | None = None  # Once it is sent.


class Receipt(Value):
    """An undo step, whose id it shares, that stands in Foundry."""

    id: str
    inverse: Orders


class Posting(Value):
    """The latest version of a card, of a scene's terrain or of a journal entry."""

    id: str
    part: Part


GAMES = Collection("foundry-games", Game)
ORIGINAL_SCENES = Collection("foundry-scenes", OriginalScene)
ORIGINAL_TOKENS = Collection("foundry-tokens", OriginalToken)
FIGHTS = Collection("foundry-fights", Fight)
OUTBOX = Collection("foundry-outbox", Delivery)
RECEIPTS = Collection("foundry-receipts", Receipt)
POSTINGS = Collection("foundry-postings", Posting)


def live_scene(campaign: Campaign, scene_id: str) -> LiveScene | None:
    """None for a rehearsal, an imported scene and any other that does not mirror a running game."""
    original = campaign[ORIGINAL_SCENES].get(scene_id)
    scene = campaign[SCENES].get(scene_id) if original else None
    if not (original and scene and scene.live_world) or scene.rehearsal_of:
        return None
    tokens = campaign[ORIGINAL_TOKENS]
    return LiveScene(scene, original, {id_: tokens[id_] for id_ in tokens if id_.startswith(f"{scene_id}.")})
