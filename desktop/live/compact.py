"""A small window that stays over Foundry, with only the current creature's turn."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from desktop.campaign.documents import FIGHTS, TOKENS
from desktop.live.referee_banners import DiceBanner, RefereeBanner
from desktop.live.refereeing import Referee
from desktop.movement.turn_bar import TurnBar
from desktop.session import Session
from desktop.shell import Shell
from desktop.widgets.buttons import IconButton
from desktop.widgets.controls import STRETCH, column, row
from desktop.widgets.text import Label, ShortLabel
from desktop.widgets.theme import HEADING, PAD
from desktop.window.notice import Notice
from rules.movement.budget import Budget

SHORTCUT = "Ctrl+Shift+M"


class CompactWindow(QWidget):
    def __init__(self, session: Session, referee: Referee, shell: Shell) -> None:
        super().__init__(shell.window, Qt.WindowType.Window | Qt.WindowType.WindowStaysOnTopHint)
        self._session, self._full = session, shell.window
        self.setWindowTitle("Headlong")
        self._who, self._sum, self._bar = ShortLabel(bold=True, scale=HEADING), Label(wrap=True), TurnBar()
        self._who.setAccessibleName("Whose turn")
        self._sum.setAccessibleName("Movement so far")
        self._alert = RefereeBanner(session, referee)
        self._dice = DiceBanner(session, referee)
        heading = row(self._who, IconButton("arrow-expand", "Full window", self.close, key=SHORTCUT))
        heading.setStretch(0, 1)
        self.setLayout(
            column(
                heading, self._bar, self._sum, self._alert, self._dice, Notice(session), STRETCH, margin=PAD
            )
        )
        self.resize(460, 110)
        # A shortcut works only in the windows that hold its action, and the full one is hidden meanwhile.
        undoing = {
            QKeySequence(key) for key in (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)
        }
        self.addActions([action for action in shell.menu("Edit").actions() if action.shortcut() in undoing])
        self.addAction(shell.menu("Foundry").menuAction())
        session.changed.connect(self._refresh)
        session.selection_changed.connect(self._refresh)

    def toggle(self) -> None:
        if self.isVisible():
            self.close()
            return
        self.show()
        self._refresh()
        self._alert.refresh()
        self._dice.refresh()
        self._full.hide()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._full.show()
        super().closeEvent(event)

    def _refresh(self) -> None:
        session = self._session
        if not self.isVisible():
            return
        fight = session.campaign[FIGHTS].get(session.campaign.setup.scene_id)
        token = session.campaign[TOKENS].get(fight.order.up) if fight else session.selected_token
        budget = Budget(token.creature, session.rules, token.turn, session.units) if token else None
        self._who.setText(token.creature.label if token else "Nobody's turn")
        self._sum.setText(budget.short_line if budget else "Start a combat in Foundry, or select a token.")
        self._bar.show_turn(budget)
