"""Which part of the map is on screen. The map is measured in cells, and the screen in pixels."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QPoint, QPointF, QRectF
from PySide6.QtGui import QTransform

from rules.scene import Point

_FARTHEST = 0.2
_NEAREST = 320
_NEAREST_FIT = 96  # A tiny map is not blown up to fill a large screen.


@dataclass(frozen=True)
class Camera:
    scale: float = 40  # Pixels to a cell.
    # Where the map's origin is. Whole pixels, so that panning can reuse what is already painted.
    left: int = 0
    top: int = 0

    @classmethod
    def framing(cls, area: QRectF, pixels: QRectF, nearest: float = _NEAREST_FIT) -> "Camera":
        """With all of an area of the map inside a rectangle of the screen."""
        fitting = min(pixels.width() / area.width(), pixels.height() / area.height())
        scale = max(_FARTHEST, min(nearest, fitting))
        return cls(scale).putting((area.center().x(), area.center().y()), pixels.center())

    @property
    def transform(self) -> QTransform:
        return QTransform(self.scale, 0, 0, self.scale, self.left, self.top)

    def to_screen(self, point: Point) -> QPointF:
        return QPointF(point[0] * self.scale + self.left, point[1] * self.scale + self.top)

    def to_map(self, pixel: QPointF) -> Point:
        return (pixel.x() - self.left) / self.scale, (pixel.y() - self.top) / self.scale

    def area_under(self, pixels: QRectF) -> QRectF:
        return self.transform.inverted()[0].mapRect(pixels)

    def panned(self, by: QPoint) -> "Camera":
        return replace(self, left=self.left + by.x(), top=self.top + by.y())

    def zoomed(self, factor: float, around: QPointF) -> "Camera":
        scale = min(_NEAREST, max(_FARTHEST, self.scale * factor))
        return Camera(scale).putting(self.to_map(around), around)

    def covering(self, area: QRectF, pixels: QRectF) -> "Camera":
        """Panned the least that leaves no part of the screen off an area that is large enough to fill it."""
        shown = self.transform.mapRect(area)
        across = _shift(shown.left() - pixels.left(), pixels.right() - shown.right())
        down = _shift(shown.top() - pixels.top(), pixels.bottom() - shown.bottom())
        return self.panned(QPoint(across, down))

    def putting(self, point: Point, pixel: QPointF) -> "Camera":
        left, top = pixel.x() - point[0] * self.scale, pixel.y() - point[1] * self.scale
        return Camera(self.scale, round(left), round(top))


def _shift(gap_before: float, gap_after: float) -> int:
    """Along one axis. What is too small to close both gaps is centred."""
    if gap_before + gap_after > 0:
        return round((gap_after - gap_before) / 2)
    return round(max(0, gap_after) - max(0, gap_before))
