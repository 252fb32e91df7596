"""A move made in Foundry that awaits the GM's word, and what each answer does."""

from dataclasses import dataclass, replace

from bridge.effects import Stop
from desktop.actions.effects import moving
from desktop.campaign.actions import Action
from desktop.campaign.documents import TOKENS
from rules.board.pricing.referee import Move, Verdict, referee
from rules.board.situation import Situation
from rules.movement.turn import Turn
from rules.token import Token


@dataclass(frozen=True)
class Case:
    situation: Situation  # Before the move.
    verdict: Verdict
    turn_if_free: Turn  # The mover's budget without this move, but with those that it has made since.

    @property
    def token_id(self) -> str:
        return self.situation.mover.id


def judged(situation: Situation, move: Move, waiting: Case | None) -> tuple[Verdict, Case | None]:
    """The verdict, and the token's case afterwards. It may take long, so it is for a worker."""
    move = _on_the_map(situation, move)
    verdict = referee(situation, move)
    if verdict.alerts:
        return verdict, Case(situation, verdict, situation.mover.turn)
    if waiting is None:
        return verdict, None
    unburdened = replace(situation, mover=situation.mover.changed(turn=waiting.turn_if_free))
    return verdict, replace(waiting, turn_if_free=referee(unburdened, move).token.turn)


def sending_back(case: Case, token: Token) -> Action:
    before = case.situation.mover
    back = token.changed(at=before.at, elevation=before.elevation, core=before.core, turn=before.turn)
    (way,) = moving(token, [Stop(at=before.at, elevation=before.elevation, motion="place")])
    effects = [way.changed(takes_back=True)]
    return Action(f"Send {token.creature.label} back", [TOKENS.put(back)], effects=effects)


def dashing(token: Token) -> Action:
    dashed = token.changed(turn=token.turn.doing("dash", token.creature))
    return Action(f"{token.creature.label} was Dashing", [TOKENS.put(dashed)])


def refunding(case: Case, token: Token, what: str) -> Action:
    """It was no movement of the creature's own, so its cost is given back."""
    turn = case.turn_if_free.changed(action=token.turn.action, bonus_action=token.turn.bonus_action)
    return Action(f"That move of {token.creature.label} was {what}", [TOKENS.put(token.changed(turn=turn))])


def _on_the_map(situation: Situation, move: Move) -> Move:
    """GMs park tokens beside the map. Going there or coming back is no part of anyone's turn."""
    grid, size = situation.board.grid, situation.mover.creature.size
    places = (situation.mover.at, *(travel.at for travel in move))
    inside = [all(map(grid.contains, grid.body_cells(at, size))) for at in places]
    return tuple(
        travel if inside[leg] and inside[leg + 1] else travel._replace(free="repositioning")
        for leg, travel in enumerate(move)
    )
