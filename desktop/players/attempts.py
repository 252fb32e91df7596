"""What a move and a contest share when they are asked for in Foundry: each may have to wait for a roll."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal

from bridge.protocol.pages import User
from desktop.players.notices import Notices
from desktop.players.questions import ViewQuestion, progress_of
from desktop.session import Session
from rules.checks import Check, Outcome, settle
from rules.dice import Roll
from rules.token import Token


class Attempt(QObject):
    """Play goes on while a player rolls, so it must be ruled on again after each check."""

    ended = Signal()

    def __init__(
        self,
        session: Session,
        notices: Notices,
        user: User,
        mover: Token,
        ask: Callable[[], ViewQuestion | None],
    ) -> None:
        """`ask` gives the user's question about the mover, as things then stand."""
        super().__init__(notices)
        self._session, self._notices, self._user, self._mover, self._ask = session, notices, user, mover, ask

    def _question(self) -> ViewQuestion | None:
        """None if the mover has done anything else meanwhile, or is no longer the user's to move."""
        now = self._ask()
        return now if now and now.may_move and progress_of(now.mover) == progress_of(self._mover) else None

    def _roll(self, check: Check, then: Callable[[Outcome], object]) -> None:
        """A player rolls from their own sheet, and Headlong rolls for the GM."""
        requester = self._session.roll_requester
        if requester and not self._user.is_gm and requester.can_ask(check.roller.id):
            requester.ask(check, partial(self._take_roll, check, then), self._user.id)
        else:
            self._take_roll(check, then, None)

    def _take_roll(self, check: Check, then: Callable[[Outcome], object], roll: Roll | str | None) -> None:
        if isinstance(roll, str):
            self._end(f"With no roll, {self._mover.creature.label} stays put.")
        else:
            then(settle(check, self._session.random, roll))

    def _give_up(self) -> None:
        self._end(f"Things changed before {self._mover.creature.label} could move. Try again.")

    def _end(self, line: str) -> None:
        self._notices.tell([self._user], line)
        self.ended.emit()
        self.deleteLater()
