"""The buttons on a token's bar, and the action behind each."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from bridge.protocol.overlay import Offer, Rival
from bridge.translate.originals import foundry_id
from desktop.actions import moves, turns
from desktop.actions.game import Game
from desktop.campaign.actions import Action
from desktop.players.notes import check_note, deed_note
from desktop.players.questions import ViewQuestion
from rules.board.situation import Situation
from rules.effects import offers as features
from rules.errors import RuleError
from rules.fight.actions import use_feature
from rules.movement.passing import CONTESTS, contest_check
from rules.movement.turn import Deed
from rules.tactics.rivals import rivals
from rules.token import Token

_DEEDS: tuple[Deed, ...] = "dash", "disengage"


class OfferedAction(NamedTuple):
    offer: Offer
    action: Callable[[Game], Action]


def offers_of(question: ViewQuestion) -> Iterator[OfferedAction]:
    """Only what it can still do. Taking something back is for the GM."""
    if not question.may_move:
        return
    token, body, edition = question.mover, question.body, question.rules.edition
    if token.creature.prone:
        yield OfferedAction(Offer(id="stand"), partial(moves.stand, token=token))
    for deed in _DEEDS if question.is_turn else ():
        if deed not in body.turn.deeds and body.turn.slot_for(deed, body.creature, edition):
            yield OfferedAction(Offer(id=deed), partial(moves.deed, token=body, kind=deed))
    for feature in features.offers(token.creature, edition):
        try:
            use_feature(token, feature)
        except RuleError:
            continue
        offer = Offer(id=f"feature:{feature.identifier}", name=feature.name, price=feature.price)
        yield OfferedAction(offer, partial(_using, token, feature))


def rivals_of(question: ViewQuestion, known: Situation) -> Iterator[Rival]:
    """Outside a fight no turn would remember a win, so there a contest comes only with its route."""
    for enemy in rivals(known) if question.may_move and question.is_turn else ():
        for kind in CONTESTS:
            check = contest_check(kind, question.body.creature, enemy.creature, question.rules.edition)
            notes = check_note(check, for_gm=question.for_gm), deed_note(kind)
            yield Rival(token_id=foundry_id(enemy.id), contest=kind, notes=notes)


def _using(token: Token, feature: features.Offer, _: Game) -> Action:
    return turns.use(token, feature)
