"""A button that was pressed in Foundry and takes a roll: a Tumble, an Overrun or an escape."""

from functools import partial

from desktop.players.attempts import Attempt
from desktop.players.offers import RolledOffer, offers_of
from rules.board.board import Board
from rules.checks import Outcome


class Trying(Attempt):
    def start(self, pressed: RolledOffer, board: Board) -> None:
        self._roll(pressed.check, partial(self._make, pressed, board))

    def _make(self, pressed: RolledOffer, board: Board, outcome: Outcome) -> None:
        """The roll counts only if the same check is still on offer."""
        session, question = self._session, self._question()
        rolled = (
            (each for each in offers_of(question, board) if isinstance(each, RolledOffer)) if question else ()
        )
        now = next(
            (each for each in rolled if each.check == pressed.check and each.offer == pressed.offer), None
        )
        if now and session.attempt(lambda: session.campaign.commit(now.action(session, outcome=outcome))):
            self._end(now.if_won if outcome.passed else now.if_lost)
        else:
            self._give_up()
