"""A jump that was made off the map, as one action."""

from collections.abc import Sequence

from bridge.effects import Effect
from desktop.actions import effects
from desktop.actions.cards import cards, outcome_reasons, rolls_of
from desktop.actions.game import Game
from desktop.campaign.actions import Action
from desktop.campaign.documents import TOKENS
from rules.checks import Outcome
from rules.creature import Creature
from rules.leap import LeapRuling, aftermath
from rules.reasons import Reason, texts
from rules.token import Token


def confirm_leap(game: Game, creature: Creature, ruling: LeapRuling, outcomes: Sequence[Outcome]) -> Action:
    """A token pays for it and may fall prone. A roster entry has no turn, and stays as it is."""
    ending, token = aftermath(ruling, outcomes), game.campaign[TOKENS].get(creature.id)
    overruled = [] if ruling.within_turn else [Reason("note", "The GM allows it anyway.")]
    reasons = [*ruling.reasons, *overruled, *outcome_reasons(outcomes)]
    told: list[Effect] = [
        *cards(
            game,
            token or Token(id="", creature=creature),
            f"{creature.label} jumps",
            Reason("note", ending.headline, (creature.id,)),
            reasons,
            rolls_of(outcomes),
            notable=bool(outcomes) or not ending.made_it,
        )
    ]
    changes = []
    if token:
        sheet = token.creature.with_condition("prone", active=ending.prone)
        changes.append(TOKENS.put(after := token.changed(turn=ruling.turn, creature=sheet)))
        told += effects.conditions(token, after)
    title = f"{creature.label} jumps: {ending.headline}"
    return Action(title, changes, texts(reasons), told, kind="violation" if overruled else "play")
