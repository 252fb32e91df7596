"""The roster's changes to the campaign."""

from collections.abc import Mapping

from bridge.effects import SetCondition
from desktop.campaign.actions import Action
from desktop.campaign.campaign import Campaign
from desktop.campaign.documents import CREATURES, TOKENS, new_id
from rules.creature import Creature
from rules.token import Token

# Those that bear on movement, checks or opportunity attacks.
CONDITIONS = (
    "prone", "encumbered", "grappled", "restrained", "poisoned", "frightened", "blinded", "invisible",
    "ethereal", "incapacitated", "stunned", "paralyzed", "petrified", "unconscious", "dead",
)  # fmt: skip


def save_creature(campaign: Campaign, sheet: Creature, pictures: Mapping[str, bytes] | None = None) -> Action:
    """Its tokens follow in whatever was edited."""
    verb = "Edit" if sheet.id in campaign[CREATURES] else "Add"
    tokens = [token for token in campaign[TOKENS].values() if token.roster_id == sheet.id]
    before = campaign[CREATURES].get(sheet.id, sheet)
    followers = [TOKENS.put(token.following(before, sheet)) for token in tokens]
    return Action(
        f"{verb} {sheet.label}", [CREATURES.put(sheet), *followers], pictures=pictures or {}, kind="setup"
    )


def save_token(token: Token, sheet: Creature, pictures: Mapping[str, bytes] | None = None) -> Action:
    effects = []
    if sheet.prone != token.creature.prone:
        effects.append(
            SetCondition(scene_id=token.scene_id, token_id=token.id, condition="prone", active=sheet.prone)
        )
    return Action(
        f"Edit {sheet.label}",
        [TOKENS.put(token.changed(creature=sheet))],
        effects=effects,
        pictures=pictures or {},
    )


def copy_to_roster(sheet: Creature, name: str) -> Action:
    return Action(f"Add {name}", [CREATURES.put(sheet.changed(id=new_id(), name=name))], kind="setup")


def remove_creatures(sheets: list[Creature]) -> Action:
    """Their tokens stay, each with its own sheet."""
    names = sheets[0].label if len(sheets) == 1 else f"{len(sheets)} creatures"
    return Action(
        f"Remove {names} from the roster", [CREATURES.drop(sheet.id) for sheet in sheets], kind="setup"
    )
