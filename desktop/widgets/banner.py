"""A card that asks for the GM's attention, with a coloured edge."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QShowEvent
from PySide6.QtWidgets import QAbstractButton

from desktop.widgets.cards import Card
from desktop.widgets.theme import CARD_RADIUS, colours

_EDGE = 2


class Banner(Card):
    """It starts hidden. Without a tint, its edge has the theme's warning colour."""

    def __init__(self, name: str, tint: str = "") -> None:
        super().__init__(name=name)
        self._tint = tint
        self.setContentsMargins(4, 2, 4, 2)
        self.hide()

    def showEvent(self, event: QShowEvent) -> None:
        for button in self.findChildren(QAbstractButton):
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the keyboard with the tab.

    def paintEvent(self, event: QPaintEvent) -> None:
        inset, radius = _EDGE / 2, CARD_RADIUS - _EDGE / 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(self._tint or colours().bad), _EDGE))
            painter.drawRoundedRect(
                QRectF(self.rect()).adjusted(inset, inset, -inset, -inset), radius, radius
            )
