"""A small window that stays over Foundry, with only the current creature's turn."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from desktop.campaign.documents import TOKENS
from desktop.live.banners import RefereeBanner
from desktop.live.documents import FIGHTS
from desktop.live.refereeing import Referee
from desktop.movement.turn_bar import TurnBar
from desktop.session import Session
from desktop.widgets.controls import STRETCH, button, column, row
from desktop.widgets.text import Label, ShortLabel
from rules.movement.budget import Budget

SHORTCUT = "Ctrl+Shift+M"


class CompactWindow(QWidget):
    def __init__(self, session: Session, referee: Referee, full: QWidget) -> None:
        super().__init__(full, Qt.WindowType.Window | Qt.WindowType.WindowStaysOnTopHint)
        self._session, self._full = session, full
        self.setWindowTitle("Headlong")
        self._who, self._sum, self._bar = ShortLabel(bold=True, scale=1.2), Label(wrap=True), TurnBar()
        self._who.setAccessibleName("Whose turn")
        self._sum.setAccessibleName("Movement so far")
        self._alert = RefereeBanner(referee)
        heading = row(self._who, button("Full window", self.close))
        heading.setStretch(0, 1)
        self.setLayout(column(heading, self._bar, self._sum, self._alert, STRETCH, margin=8))
        self.resize(460, 110)
        QShortcut(QKeySequence(SHORTCUT), self).activated.connect(self.close)
        session.changed.connect(self._refresh)
        session.selection_changed.connect(self._refresh)

    def enter(self) -> None:
        self.show()
        self._refresh()
        self._alert.refresh()
        self._full.hide()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._full.show()
        super().closeEvent(event)

    def _refresh(self) -> None:
        session = self._session
        if not self.isVisible():
            return
        fight = session.campaign[FIGHTS].get(session.campaign.setup.scene_id)
        token = session.campaign[TOKENS].get(fight.turn.token_id) if fight else session.selected_token
        budget = Budget(token.creature, session.rules, token.turn, session.units) if token else None
        self._who.setText(token.creature.label if token else "Nobody's turn")
        self._sum.setText(budget.short_line if budget else "Start a combat in Foundry, or select a token.")
        self._bar.show_turn(budget)
