"""Text that stays text. Qt would read markup in a label or tooltip, and an ampersand in a button."""

from html import escape

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel

from desktop.widgets.theme import TONE_ROLES, Tone


class Label(QLabel):
    def __init__(
        self, text: str = "", *, tone: Tone = "text", scale: float = 1, bold: bool = False, wrap: bool = False
    ) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setWordWrap(wrap)
        self.set_tone(tone)
        if scale != 1 or bold:
            font = self.font()
            font.setPointSizeF(font.pointSizeF() * scale)
            font.setBold(bold)
            self.setFont(font)

    def set_tone(self, tone: Tone) -> None:
        self.setForegroundRole(TONE_ROLES[tone])


class ShortLabel(Label):
    """One line that ends in an ellipsis where it would otherwise widen the window."""

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        area = self.contentsRect()
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, area.width())
        with QPainter(self) as painter:
            painter.setPen(self.palette().color(self.foregroundRole()))
            painter.drawText(area, self.alignment(), text)


def tooltip(*lines: str) -> str:
    return f"<p>{'<br>'.join(map(escape, lines))}</p>" if any(lines) else ""


def caption(text: str) -> str:
    """For a button, tab or menu item."""
    return text.replace("&", "&&")
