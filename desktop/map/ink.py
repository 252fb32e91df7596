"""Pens and labels that read on any picture, light or dark."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QPolygonF

DARK = "#15171c"
LIGHT = "#ffffff"
WARNING = "#ff9a3c"


def colour(name: str, alpha: int = 255) -> QColor:
    made = QColor(name)
    made.setAlpha(alpha)
    return made


def pen(name: str, width: float = 1, alpha: int = 255, dashes: tuple[float, ...] = ()) -> QPen:
    """Its width is in pixels at any zoom, and its dashes are in widths."""
    made = QPen(colour(name, alpha), width)
    made.setCosmetic(True)
    made.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    made.setCapStyle(Qt.PenCapStyle.FlatCap if dashes else Qt.PenCapStyle.RoundCap)
    if dashes:
        made.setDashPattern(dashes)
    return made


def bold(font: QFont, pixels: float) -> QFont:
    made = QFont(font)
    made.setPixelSize(max(1, round(pixels)))
    made.setBold(True)
    return made


def tag(
    painter: QPainter,
    centre: QPointF,
    text: str,
    *,
    fill: str = DARK,
    pixels: float = 11,
    inside: QRectF | None = None,
) -> None:
    """A short text on a rounded plate, moved if need be to stay `inside` a rectangle."""
    font = bold(painter.font(), pixels)
    metrics = QFontMetricsF(font)
    plate = QRectF(0, 0, metrics.horizontalAdvance(text) + pixels * 0.8, metrics.height() + 1)
    plate.moveCenter(centre)
    if inside:
        plate.moveLeft(max(inside.left(), min(plate.left(), inside.right() - plate.width())))
        plate.moveTop(max(inside.top(), min(plate.top(), inside.bottom() - plate.height())))
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour(fill, 228))
    painter.drawRoundedRect(plate, 4, 4)
    painter.setFont(font)
    painter.setPen(QColor(text_colour_on(fill)))
    painter.drawText(plate, Qt.AlignmentFlag.AlignCenter, text)
    painter.restore()


def text_colour_on(fill: str) -> str:
    shade = QColor(fill)
    return DARK if 0.3 * shade.red() + 0.59 * shade.green() + 0.11 * shade.blue() > 135 else LIGHT


def arrowhead(tip: QPointF, towards: QPointF, size: float) -> QPolygonF:
    """`towards` is the direction in which it points, of any length but zero."""
    along = towards * (size / QPointF.dotProduct(towards, towards) ** 0.5)
    across = QPointF(-along.y(), along.x()) * 0.55
    return QPolygonF([tip, tip - along + across, tip - along * 0.75, tip - along - across])
