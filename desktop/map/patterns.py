"""Repeating marks, so that no area has to be told from another by its colour alone."""

from functools import lru_cache
from typing import Literal

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QBrush, QGuiApplication, QImage, QPainter, QTransform

from desktop.map.camera import Camera
from desktop.map.ink import DARK, pen
from rules.scene import Point

Pattern = Literal["waves", "rungs", "cracks", "bricks", "tufts", "stripes", "dots", "lattice"]

# Each is strokes across a unit square.
_STROKES: dict[Pattern, tuple[tuple[Point, ...], ...]] = {
    "waves": (
        ((0.05, 0.3), (0.17, 0.2), (0.3, 0.3), (0.43, 0.2)),
        ((0.55, 0.8), (0.67, 0.7), (0.8, 0.8), (0.93, 0.7)),
    ),
    "rungs": (((0.25, 0.45), (0.5, 0.2), (0.75, 0.45)), ((0.25, 0.75), (0.5, 0.5), (0.75, 0.75))),
    "cracks": (((0.25, 0.05), (0.25, 0.45)), ((0.75, 0.55), (0.75, 0.95))),
    "bricks": (((0, 0.25), (1, 0.25)), ((0, 0.75), (1, 0.75)), ((0.25, 0.25), (0.25, 0.75)),
               ((0.75, 0), (0.75, 0.25)), ((0.75, 0.75), (0.75, 1))),
    "tufts": (((0.12, 0.38), (0.25, 0.14), (0.38, 0.38), (0.12, 0.38)), ((0.68, 0.78), (0.82, 0.78))),
    "stripes": (((0, 0.5), (0.5, 0)), ((0, 1), (1, 0)), ((0.5, 1), (1, 0.5))),
    "dots": (((0.24, 0.25), (0.26, 0.25)), ((0.74, 0.75), (0.76, 0.75))),
    "lattice": (((0, 0), (1, 1)), ((0, 1), (1, 0))),
}  # fmt: skip
_SMALLEST_TILE = 12
_LARGEST_TILE = 44


def pattern_brush(pattern: Pattern, colour: str, camera: Camera, alpha: int = 200) -> QBrush:
    """For a painter that works in cells. Its marks keep a readable size at any zoom."""
    ratio = QGuiApplication.primaryScreen().devicePixelRatio()
    side = min(_LARGEST_TILE, max(_SMALLEST_TILE, camera.scale))
    brush = QBrush(_tile(pattern, colour, alpha, round(side * ratio), ratio))
    brush.setTransform(QTransform.fromScale(1 / camera.scale / ratio, 1 / camera.scale / ratio))
    return brush


@lru_cache(64)
def _tile(pattern: Pattern, colour: str, alpha: int, side: int, ratio: float) -> QImage:
    tile = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    tile.fill(Qt.GlobalColor.transparent)
    with QPainter(tile) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        width = (2.6 if pattern == "dots" else 1.15) * ratio
        # Each mark has a shadow, so that a pale one still shows on pale art.
        for ink, drop in ((pen(DARK, width, alpha * 2 // 3), ratio), (pen(colour, width, alpha), 0)):
            painter.setPen(ink)
            for stroke in _STROKES[pattern]:
                painter.drawPolyline([QPointF(x * side, y * side + drop) for x, y in stroke])
    return tile
