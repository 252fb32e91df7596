"""How a token looks. The party is round and everyone else has corners, so sides differ by shape."""

import math
import re
from zlib import crc32

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath

from desktop.map.camera import Camera
from desktop.map.ink import DARK, LIGHT, bold, colour, pen, tag
from desktop.map.shapes import polygon
from rules.board.geometry.grid import Grid, width_of
from rules.creature import FOES, PARTY, Size
from rules.scene import Point
from rules.token import Token
from rules.units import Units, length

_SIDE_COLOURS = {PARTY: "#2568c0", FOES: "#c2500e"}
_OTHER_SIDES = ("#7b4fc4", "#0f8079", "#a83a7c", "#6c7420")
_TEXT_FROM = 6  # Pixels of radius.
_TAGS_FROM = 12  # Pixels to a cell.
_NAMES_FROM = 56


def radius_of(grid: Grid, size: Size) -> float:
    """In cells, as it is drawn."""
    width = width_of(size)
    return width / 2 * (0.86 if grid.is_hex and width > 1 else 1) - min(0.06, width / 20)


def initials(name: str) -> str:
    """Goblin 2 is G2, Orla Finch is OF, and Ogre is Og."""
    words: list[str] = re.findall(r"\w+", name) or ["?"]
    if len(words) == 1:
        return words[0][:2].capitalize()
    return words[0][0].upper() + (words[-1][:2] if words[-1].isdigit() else words[1][0].upper())


def paint_token(
    painter: QPainter, camera: Camera, grid: Grid, token: Token, at: Point, *, opacity: float = 1
) -> None:
    creature = token.creature
    centre, radius = _disc(camera, grid, token, at)
    dead = "dead" in creature.conditions
    side = _SIDE_COLOURS.get(creature.side) or _OTHER_SIDES[crc32(creature.side.encode()) % len(_OTHER_SIDES)]
    body = _outline(token, centre, radius)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setOpacity(opacity * (0.6 if token.hidden or dead else 1))
    painter.fillPath(body.translated(0, min(2.5, radius / 6)), colour(DARK, 110))
    painter.fillPath(body, colour("#6a6d75" if dead else side))
    painter.strokePath(body, pen(LIGHT, min(2, max(1, radius / 8)), dashes=(2, 2) if token.hidden else ()))
    if radius >= _TEXT_FROM:
        painter.setPen(pen(LIGHT, 1.5))
        painter.setFont(bold(painter.font(), min(radius * 0.85, 9 + radius * 0.4)))
        box = QRectF(centre.x() - radius, centre.y() - radius, radius * 2, radius * 2)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, "✕" if dead else initials(creature.label))
    painter.restore()


def paint_selection(painter: QPainter, camera: Camera, grid: Grid, token: Token) -> None:
    centre, radius = _disc(camera, grid, token, token.at)
    ring = _outline(token, centre, radius + 3)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.strokePath(ring, pen(DARK, 5, 190))
    painter.strokePath(ring, pen("#ffe066", 2.5))


def paint_token_tags(
    painter: QPainter, camera: Camera, grid: Grid, token: Token, height: float, units: Units
) -> None:
    """Its height over the ground above it, and its conditions and name below."""
    if camera.scale < _TAGS_FROM:
        return
    centre, radius = _disc(camera, grid, token, token.at)
    close = camera.scale >= _NAMES_FROM
    pixels = 11 if close else 9
    if height:
        text = f"{'↑' if height > 0 else '↓'}{length(abs(height), units)}"
        tag(painter, centre - QPointF(0, radius + 3), text, fill="#bdeef2", pixels=pixels)
    conditions = [name for name in token.creature.conditions if name != "dead"]
    if len(conditions) > 1 and not close:
        conditions = [f"{conditions[0]} +{len(conditions) - 1}"]
    below = centre + QPointF(0, radius + 3)
    if conditions:
        tag(painter, below, ", ".join(conditions), fill="#ffe3b8", pixels=pixels)
        below += QPointF(0, pixels * 1.4)
    if close:
        tag(painter, below, token.creature.label[:24], pixels=pixels)


def _disc(camera: Camera, grid: Grid, token: Token, at: Point) -> tuple[QPointF, float]:
    size = token.creature.size
    return camera.to_screen(grid.body_centre(at, size)), max(2.5, radius_of(grid, size) * camera.scale)


def _outline(token: Token, centre: QPointF, radius: float) -> QPainterPath:
    path = QPainterPath()
    if token.creature.side == PARTY:
        path.addEllipse(centre, radius, radius)
        return path
    angles = (math.tau * (corner + 0.5) / 8 for corner in range(8))
    path.addPolygon(polygon((math.cos(a) * radius * 1.06, math.sin(a) * radius * 1.06) for a in angles))
    path.closeSubpath()
    return path.translated(centre)
