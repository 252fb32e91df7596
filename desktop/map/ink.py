"""Pens and icons that read on any picture, light or dark."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen, QPolygonF

from desktop.widgets.icons import paint_icon
from desktop.widgets.theme import MOTION_COLOURS
from rules.movement.cost import Motion

DARK = "#15171c"
LIGHT = "#ffffff"
WARNING = "#ff9a3c"
HAZARD = "#ffd21f"
MAGIC = "#d3b0ff"
AIR = "#8fd8ff"
MOTION_TINTS: dict[Motion, str] = {**MOTION_COLOURS, "walk": LIGHT, "jump": AIR}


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


def haloed(name: str, width: float, alpha: int = 255, dashes: tuple[float, ...] = ()) -> tuple[QPen, QPen]:
    """A dark pen and then a bright one. One of the two shows, whatever lies beneath."""
    return pen(DARK, width + 2, alpha * 2 // 3), pen(name, width, alpha, dashes)


def bold(font: QFont, pixels: float) -> QFont:
    made = QFont(font)
    made.setPixelSize(max(1, round(pixels)))
    made.setBold(True)
    return made


def square(centre: QPointF, side: float) -> QRectF:
    return QRectF(centre.x() - side / 2, centre.y() - side / 2, side, side)


def paint_badge(painter: QPainter, name: str, centre: QPointF, radius: float, fill: str) -> None:
    """An icon on a disc."""
    painter.setPen(pen(DARK, 1.5))
    painter.setBrush(colour(fill))
    painter.drawEllipse(centre, radius, radius)
    paint_icon(painter, name, square(centre, radius * 1.5), text_colour_on(fill))


def text_colour_on(fill: str) -> str:
    shade = QColor(fill)
    return DARK if 0.3 * shade.red() + 0.59 * shade.green() + 0.11 * shade.blue() > 135 else LIGHT


def arrowhead(tip: QPointF, towards: QPointF, size: float) -> QPolygonF:
    """`towards` is the direction in which it points, of any length but zero."""
    along = towards * (size / QPointF.dotProduct(towards, towards) ** 0.5)
    across = QPointF(-along.y(), along.x()) * 0.55
    return QPolygonF([tip, tip - along + across, tip - along * 0.75, tip - along - across])
