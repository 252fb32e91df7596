"""How the regions of a Foundry scene look."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPainterPath

from desktop.map.camera import Camera
from desktop.map.ink import colour, pen, tag
from desktop.map.patterns import pattern_brush
from desktop.map.shapes import polygon
from desktop.map.terrain import DIFFICULT
from rules.scene import Region, Scene
from rules.units import number

_TINT = "#7f8cf0"
_LABELS_FROM = 90  # Pixels across.


def describe_region(region: Region) -> str:
    """By what it does to walking, or else to the first mode that it changes."""
    changed = {motion: factor for motion, factor in region.multipliers.items() if factor != 1}
    effects = ["difficult"] if region.difficult else []
    if motion := "walk" if "walk" in changed else next(iter(changed), None):
        factor = changed[motion]
        effects.append(f"no {motion}" if factor is None else f"{motion} × {number(factor)}")
    return ": ".join(filter(None, (region.name, ", ".join(effects))))


class RegionArt:
    def __init__(self, scene: Scene, level: str) -> None:
        self._regions = [(region, _path(region)) for region in scene.regions.values() if region.is_on(level)]

    @property
    def bounds(self) -> QRectF:
        whole = QRectF()
        for _, path in self._regions:
            whole |= path.boundingRect()
        return whole

    def paint(self, painter: QPainter, camera: Camera, area: QRectF) -> None:
        painter.save()
        painter.setTransform(camera.transform)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for region, path in self._regions:
            if path.boundingRect().intersects(area.adjusted(-1, -1, 1, 1)):
                tint = DIFFICULT.tint if region.difficult else _TINT
                painter.fillPath(path, colour(tint, 60))
                painter.fillPath(
                    path, pattern_brush("tufts" if region.difficult else "lattice", tint, camera)
                )
                painter.strokePath(path, pen(tint, 1.5))
        painter.restore()

    def paint_labels(self, painter: QPainter, camera: Camera) -> None:
        for region, path in self._regions:
            box = camera.transform.mapRect(path.boundingRect())
            if box.width() >= _LABELS_FROM and (text := describe_region(region)):
                tag(painter, box.center(), text, pixels=10)


def _path(region: Region) -> QPainterPath:
    path = QPainterPath()
    for part in region.polygons:
        for ring in (part.outline, *part.holes):
            path.addPolygon(polygon(ring))
            path.closeSubpath()
    return path
