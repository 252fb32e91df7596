"""Mounting, dismounting, holding and letting go."""

from typing import TYPE_CHECKING

from desktop.actions import effects
from desktop.actions.cards import cards, outcome_reasons, rolls_of
from desktop.actions.game import Game, rules_for
from desktop.actions.harms import ending_of
from desktop.campaign.actions import Action
from desktop.campaign.documents import TOKENS
from rules.checks import Outcome
from rules.fight.actions import spending
from rules.fight.holds import holding, released
from rules.fight.mounts import dismounted, mounted, ridden
from rules.reasons import Reason, texts
from rules.tactics.measuring import feet_apart
from rules.token import Token

if TYPE_CHECKING:
    from rules.board.board import Board


def mount(game: Game, board: "Board", rider: Token, steed: Token) -> Action:
    after = mounted(rider, steed, rules_for(game, rider), feet_apart(board.grid, rider, steed))
    title = f"{rider.creature.label} mounts {steed.creature.label}"
    changes, why = [TOKENS.put(after)], []
    if (willing := ridden(steed, rider)) != steed:
        changes.append(TOKENS.put(willing))
        why.append(f"{steed.creature.label} sides with its rider from now on.")
    return Action(title, changes, why, effects.shifted(rider, after))


def dismount(game: Game, board: "Board", rider: Token) -> Action:
    from rules.tactics.pushing import beside_mount  # Here, so that the first window does not wait for it.

    ground = beside_mount(board, rider, game.tokens_on(rider.scene_id))
    after = dismounted(rider, ground.at, rules_for(game, rider)).changed(elevation=ground.elevation)
    return Action(
        f"{rider.creature.label} dismounts", [TOKENS.put(after)], effects=effects.shifted(rider, after)
    )


def hold(game: Game, grappler: Token, victim: Token) -> Action:
    """With no roll, for a grapple that was settled elsewhere."""
    ending = ending_of(game, holding(grappler, victim))
    title = f"{grappler.creature.label} holds {victim.creature.label}"
    return Action(title, ending.changes, effects=ending.effects)


def release(game: Game, grappler: Token, victim: Token) -> Action:
    ending = ending_of(game, released(grappler.id, victim.id, game.tokens_on(grappler.scene_id)))
    title = f"{grappler.creature.label} lets go of {victim.creature.label}"
    return Action(title, ending.changes, effects=ending.effects)


def escape(game: Game, victim: Token, grappler: Token, outcome: Outcome | None) -> Action:
    """It takes the action, whether it works or not. With no outcome the GM has waived the check."""
    tried, is_free = spending(victim, "action", "an escape"), outcome is None or outcome.passed
    everyone = [tried if token.id == tried.id else token for token in game.tokens_on(victim.scene_id)]
    ending = ending_of(game, [tried, *(released(grappler.id, victim.id, everyone) if is_free else ())])
    title, reasons = f"{victim.creature.label} struggles", outcome_reasons([outcome])
    headline = Reason("check", "Breaks free" if is_free else "Is still held")
    posted = cards(game, victim, title, headline, reasons, rolls_of([outcome]), notable=outcome is not None)
    return Action(f"{title}: {headline.text}", ending.changes, texts(reasons), [*ending.effects, *posted])
