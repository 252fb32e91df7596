"""A jump that was made off the map, as one action."""

from collections.abc import Sequence

from bridge.effects import Card, Effect, SetCondition
from desktop.campaign.actions import Action
from desktop.campaign.documents import TOKENS, Change
from rules.checks import Outcome
from rules.creature import Creature
from rules.leap import LeapRuling, aftermath
from rules.token import Token


def confirm_leap(
    creature: Creature, token: Token | None, ruling: LeapRuling, outcomes: Sequence[Outcome], scene_id: str
) -> Action:
    """A token pays for it and may fall prone. A roster entry has no turn, and stays as it is."""
    ending = aftermath(ruling, outcomes)
    odds = [str(check) for check in ruling.checks]
    working = [line for line in ruling.why if line not in odds]
    rolled = [str(outcome) for outcome in outcomes]
    overruled = [] if ruling.within_turn else ["The GM allows it anyway."]
    secret_dc = ruling.result == "strains"
    card = Card(
        title=f"{creature.label} jumps",
        headline=ending.headline,
        lines=(*working, *overruled, *(() if secret_dc else rolled)),
        gm_lines=(*odds, *(rolled if secret_dc else ())),
        rolls=tuple(roll for outcome in outcomes for roll in outcome.rolls),
        scene_id=scene_id,
        token_id=token.id if token else "",
    )
    changes: list[Change] = []
    effects: list[Effect] = [card]
    if token:
        sheet = creature.with_condition("prone", active=ending.prone)
        changes.append(TOKENS.put(token.changed(turn=ruling.turn, creature=sheet)))
        if sheet.prone != creature.prone:
            effects.append(
                SetCondition(
                    scene_id=token.scene_id, token_id=token.id, condition="prone", active=sheet.prone
                )
            )
    return Action(
        f"{creature.label} jumps: {ending.headline}", changes, [*ruling.why, *overruled, *rolled], effects
    )
