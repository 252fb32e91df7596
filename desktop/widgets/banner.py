"""A tinted strip above the tabs."""

from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

_RULE = 2  # The line beneath it, in pixels.


class Banner(QWidget):
    """Painted, since a style sheet would keep its children's colours when the theme changes."""

    def __init__(self, name: str, tint: str = "#d99a1e") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._tint = tint
        self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        wash = QColor(self._tint)
        wash.setAlpha(55)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), wash)
            painter.fillRect(0, self.height() - _RULE, self.width(), _RULE, QColor(self._tint))
