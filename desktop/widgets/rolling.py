"""The three ways to make any check: roll here, type a physical die, or ask in Foundry."""

from collections.abc import Callable

from PySide6.QtCore import QRegularExpression, Signal
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QLineEdit, QWidget

from desktop.session import Session
from desktop.widgets.controls import button, row, text_box
from desktop.widgets.text import tooltip
from rules.checks import Check, Roller, settle
from rules.dice import Roll, typed_d20


class RollButtons(QWidget):
    settled = Signal(object)  # With the Outcome.

    def __init__(self, session: Session, *, primary: bool = False) -> None:
        super().__init__()
        self._session = session
        self._check: Check | None = None
        self._withdraw: Callable[[], None] | None = None
        self.roll_button = button("Roll", self.roll, primary=primary, tip="Roll the dice here")
        self.die = self._die_box("Physical die", "d20")
        self.opposing_die = self._die_box("The opponent's physical die", "foe")
        self.ask_button = button("Ask in Foundry", self.ask, tip="Ask the player who owns it to roll")
        self.setLayout(row(self.roll_button, self.die, self.opposing_die, self.ask_button))
        session.link_changed.connect(self._refresh)
        self._refresh()

    def set_check(self, check: Check | None) -> None:
        """A different check withdraws the question, so a late answer to the old one is not counted."""
        if check != self._check:
            self._stop_asking()
            self._check = check
        self._refresh()

    def roll(self) -> None:
        """Use the dice that were typed, and roll the rest."""
        if self._check:
            self._settle(self._check, self._typed(self.die, self._check.roller))

    def ask(self) -> None:
        """Ask the player; or, while waiting for one, stop."""
        check, requester = self._check, self._session.roll_requester
        if self._withdraw:
            self._stop_asking()
        elif check and requester and requester.can_ask(check.roller.id):
            self._withdraw = requester.ask(check, lambda answer: self._hear(check, answer))
            self.destroyed.connect(self._withdraw)
        self._refresh()

    def _hear(self, check: Check, answer: Roll | str) -> None:
        if isinstance(answer, Roll):
            self._settle(check, answer)
        else:
            self._stop_asking()
            self._refresh()
            self._session.refused.emit(answer)

    def _settle(self, check: Check, roll: Roll | None) -> None:
        opposing = (
            self._typed(self.opposing_die, check.against) if isinstance(check.against, Roller) else None
        )
        self._stop_asking()
        self.die.clear()
        self.opposing_die.clear()
        self._refresh()
        self.settled.emit(settle(check, self._session.random, roll, opposing))

    def _stop_asking(self) -> None:
        if withdraw := self._withdraw:
            self._withdraw = None
            self.destroyed.disconnect(withdraw)
            withdraw()

    def _refresh(self) -> None:
        check, requester = self._check, self._session.roll_requester
        self.setEnabled(check is not None)
        self.opposing_die.setVisible(check is not None and isinstance(check.against, Roller))
        self.ask_button.setVisible(
            bool(self._withdraw or (check and requester and requester.can_ask(check.roller.id)))
        )
        self.ask_button.setText("Stop waiting" if self._withdraw else "Ask in Foundry")

    def _die_box(self, name: str, placeholder: str) -> QLineEdit:
        box = text_box(name, placeholder=placeholder)
        box.setValidator(QRegularExpressionValidator(QRegularExpression("[1-9]|1[0-9]|20"), box))
        box.setFixedWidth(box.fontMetrics().horizontalAdvance("d20") + 20)
        box.setToolTip(tooltip(f"{name}: type its face, 1 to 20, and press Enter. The bonus is added."))
        box.returnPressed.connect(self.roll)
        return box

    @staticmethod
    def _typed(box: QLineEdit, roller: Roller) -> Roll | None:
        return typed_d20(int(box.text()), roller.bonus) if box.hasAcceptableInput() else None
