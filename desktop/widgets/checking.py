"""The strip that takes a move's checks one after another."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from desktop.campaign.campaign import Touched
from desktop.campaign.documents import SCENES, SETUP
from desktop.session import Session
from desktop.widgets.buttons import Button
from desktop.widgets.controls import column
from desktop.widgets.rolling import RollButtons
from desktop.widgets.text import Label
from rules.checks import Check, Outcome, Outcomes


def in_order(checks: Sequence[Check]) -> Callable[[Outcomes], Check | None]:
    """Each of them, until one fails."""

    def due(outcomes: Outcomes) -> Check | None:
        failed = any(outcome and not outcome.passed for outcome in outcomes)
        return None if failed or len(outcomes) == len(checks) else checks[len(outcomes)]

    return due


class CheckStrip(QWidget):
    toggled = Signal()  # It has begun or stopped waiting.

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._due: Callable[[Outcomes], Check | None] = lambda outcomes: None
        self._finish: Callable[[Outcomes], object] = lambda outcomes: None
        self._session, self._subject = session, session.selected_token
        self._outcomes: list[Outcome | None] = []
        self._text = Label(bold=True, wrap=True)
        self._text.setAccessibleName("The check")
        self.rolls = RollButtons(session, primary=True)
        self.rolls.settled.connect(self._settle)
        self.rolls.changed.connect(lambda: self._text.setText(str(self.rolls.check)))
        waive = Button("Waive", lambda: self._settle(None), tip="Go on without this check")
        self.rolls.add_buttons(waive, Button("Cancel", self.cancel))
        self.setLayout(column(self._text, self.rolls))
        self.hide()

    @property
    def waiting(self) -> bool:
        return not self.isHidden()

    def run(self, due: Callable[[Outcomes], Check | None], finish: Callable[[Outcomes], object]) -> None:
        """`finish` is called at once if nothing is due. A waived check's outcome is None."""
        self._due, self._finish, self._outcomes = due, finish, []
        self._subject = self._session.selected_token
        self._advance()

    def outlasts(self, touched: Touched) -> bool:
        """Whether it should go on waiting. Other tokens change all the time while a player finds the dice."""
        same_place = not touched.keys() & {SCENES.name, SETUP.name}
        return self.waiting and same_place and self._subject == self._session.selected_token

    def cancel(self) -> None:
        self.rolls.set_check(None)
        self._wait(waiting=False)

    def _wait(self, *, waiting: bool) -> None:
        if waiting != self.waiting:
            self.setVisible(waiting)
            self.toggled.emit()

    def _settle(self, outcome: Outcome | None) -> None:
        self._outcomes.append(outcome)
        self._advance()

    def _advance(self) -> None:
        self.rolls.set_check(None)
        if check := self._due(self._outcomes):
            self.rolls.set_check(check)
            self._text.setText(str(self.rolls.check))
            self._wait(waiting=True)
            self.rolls.die.setFocus()
        else:
            self._wait(waiting=False)
            self._finish(self._outcomes)
