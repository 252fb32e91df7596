"""One move that was clicked in Foundry: ruled on afresh, rolled for, and then made."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from bridge.protocol.pages import User
from desktop.actions import moves
from desktop.actions.cards import hazard_notes
from desktop.map.boards import Boards
from desktop.players.notices import Notices
from desktop.players.plans import situations
from desktop.players.questions import ViewQuestion
from desktop.session import Session
from desktop.widgets.background import Background
from rules.board.pricing.playing import next_check, play
from rules.board.route import Step
from rules.checks import Check, Outcome, settle
from rules.dice import Roll
from rules.tactics.surprises import RealMove, real_move
from rules.token import Token


class Going(QObject):
    """Play goes on while a player rolls, so the move is ruled on again after each check."""

    ended = Signal()

    def __init__(
        self,
        session: Session,
        notices: Notices,
        user: User,
        ask: Callable[[], ViewQuestion | None],
        parent: QObject,
    ) -> None:
        """`ask` gives the user's question about the mover, as things then stand."""
        super().__init__(parent)
        self._session, self._notices, self._user, self._ask = session, notices, user, ask
        self._outcomes: list[Outcome | None] = []
        self._worker = Background(self)
        self._worker.refused.connect(session.refused)
        self._worker.refused.connect(self._give_up)

    def start(self, mover: Token, steps: Sequence[Step], dashes: int) -> None:
        self._mover, self._steps, self._dashes = mover, steps, dashes
        self._rule()

    def _rule(self) -> None:
        question, steps, dashes = self._ask(), self._steps, self._dashes
        if not (question and question.may_move and _progress(question.mover) == _progress(self._mover)):
            self._give_up()
            return
        compile_board = Boards.of(self._session).compiler(question.scene, question.mover.level)

        def work() -> RealMove | None:
            return real_move(*situations(question, compile_board()), steps, dashes)

        self._worker.run(work, partial(self._go_on, question))

    def _go_on(self, question: ViewQuestion, real: RealMove | None) -> None:
        if self._ask() != question:
            self._rule()
        elif real is None or not self._rolls_fit(real):
            self._give_up()
        elif check := next_check(real.route, self._outcomes):
            self._roll(check)
        else:
            self._make(question, real)

    def _rolls_fit(self, real: RealMove) -> bool:
        rolled = zip(real.route.checks, self._outcomes, strict=False)
        return all(outcome is None or outcome.check == check for check, outcome in rolled)

    def _roll(self, check: Check) -> None:
        """A player rolls their own checks. One that is only the GM's option is not called for."""
        requester = self._session.roll_requester
        if check.optional:
            self._outcomes.append(None)
            self._rule()
        elif requester and not self._user.is_gm and requester.can_ask(check.roller.id):
            requester.ask(check, partial(self._take_roll, check))
        else:
            self._take_roll(check, None)

    def _take_roll(self, check: Check, roll: Roll | str | None) -> None:
        if isinstance(roll, str):
            self._end(f"With no roll, {self._mover.creature.label} stays put.")
        else:
            self._outcomes.append(settle(check, self._session.random, roll))
            self._rule()

    def _make(self, question: ViewQuestion, real: RealMove) -> None:
        session, route = self._session, real.route
        done = play(route, question.rules, self._outcomes)
        surprise = None if done.stopped else real.surprise  # A failed check has kept it from the secret.
        hidden = [each for each in question.others if each.hidden and each.id in route.provokes]
        for_gm = [surprise.text] if surprise else []
        for_gm += (f"The hidden {each.creature.label} may make an opportunity attack." for each in hidden)
        notes = hazard_notes(hazard for step in done.steps for hazard in step.hazards)
        if route.steps:
            action = moves.move(session, route, self._outcomes)
            if not session.commit(replace(action, why=[*for_gm, *action.why])):
                self._give_up()
                return
        elif surprise:
            session.attempt(partial(session.campaign.record, title=surprise.text.removesuffix(".")))
        self._end(surprise.for_players() if surprise else "")
        if line := " ".join((*for_gm, *notes)):
            session.announced.emit(line)
            self._notices.tell_gm(line)

    def _give_up(self) -> None:
        self._end(f"Things changed before {self._mover.creature.label} could move. Try again.")

    def _end(self, line: str) -> None:
        self._notices.tell([self._user], line)
        self.ended.emit()
        self.deleteLater()


def _progress(token: Token) -> tuple[object, ...]:
    return token.at, token.elevation, token.level, token.turn
