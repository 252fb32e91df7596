"""Text that stays text, and that widens nothing however long it is.

Qt would read markup in a label or tooltip, and an ampersand in a button.
"""

from html import escape

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from desktop.widgets.theme import BODY, TONE_ROLES, Tone, font, set_look

_WIDEST_LABEL = 560  # The most pixels that a label asks for.
_NARROWEST_LABEL = 120  # A label that is longer than this may be squeezed to it.
_LONGEST_CAPTION = 64  # Characters.


class Label(QLabel):
    """Without `wrap`, a line that does not fit ends in an ellipsis."""

    def __init__(
        self,
        text: str = "",
        *,
        tone: Tone = "text",
        scale: float = BODY,
        bold: bool = False,
        wrap: bool = False,
    ) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setWordWrap(wrap)
        self.set_tone(tone)
        if scale != BODY or bold:
            self.setFont(font(scale, bold=bold))

    def set_tone(self, tone: Tone) -> None:
        self.setForegroundRole(TONE_ROLES[tone])

    def sizeHint(self) -> QSize:
        return no_wider(super().sizeHint(), _WIDEST_LABEL)

    def minimumSizeHint(self) -> QSize:
        return no_wider(super().minimumSizeHint(), _NARROWEST_LABEL)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.wordWrap() or super().sizeHint().width() <= self.width():
            super().paintEvent(event)
            return
        area, metrics = self.contentsRect(), self.fontMetrics()
        lines = (
            metrics.elidedText(line, Qt.TextElideMode.ElideRight, area.width())
            for line in self.text().splitlines()
        )
        with QPainter(self) as painter:
            painter.setPen(self.palette().color(self.foregroundRole()))
            painter.drawText(area, self.alignment(), "\n".join(lines))


class ShortLabel(Label):
    """One line that gives up all its room before anything beside it does."""

    def minimumSizeHint(self) -> QSize:
        return no_wider(super().minimumSizeHint(), 0)


class Tag(Label):
    """A few words on a tinted pill, such as a warning. It can't be pressed."""

    def __init__(self, text: str = "", tone: Tone = "text") -> None:
        super().__init__(text, tone=tone)
        self.setIndent(0)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)

    def set_tone(self, tone: Tone) -> None:
        set_look(self, f"tag-{tone}")  # The style sheet colours it. A palette role would fade it as well.


def no_wider(size: QSize, pixels: int) -> QSize:
    return QSize(min(size.width(), pixels), size.height())


def shortened(text: str, longest: int = _LONGEST_CAPTION) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1].rstrip()}…"


def tooltip(*lines: str) -> str:
    """Qt wraps it between words, so only a long word could widen it."""
    short = (" ".join(map(shortened, line.split(" "))) for line in lines)
    return f"<p>{'<br>'.join(map(escape, short))}</p>" if any(lines) else ""


def caption(text: str) -> str:
    """For a button, tab or menu item, each of which grows with its text."""
    return shortened(text).replace("&", "&&")
