"""How painted terrain looks, and what it is called."""

import math
from collections.abc import Iterator
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from desktop.map.camera import Camera
from desktop.map.ink import DARK, HAZARD, LIGHT, arrowhead, colour, haloed, pen
from desktop.map.labels import Tag
from desktop.map.patterns import Pattern, pattern_brush
from desktop.map.shapes import CellShape, window_of
from rules.board.geometry.grid import Grid
from rules.board.terrain.paint import PLAIN, terrain_layer
from rules.scene import Cell, Patch, Point, Scene, Terrain
from rules.units import Units, length


class Look(NamedTuple):
    tint: str
    alpha: int
    pattern: Pattern
    marks: str


_KINDS = {
    "water": Look("#3d8fd8", 150, "waves", "#e4f2ff"),
    "climb": Look("#b9733f", 165, "rungs", "#fff0dd"),
    "chasm": Look("#0d0b16", 225, "cracks", "#a49fc4"),
    "solid": Look("#5a5d66", 240, "bricks", "#b9bcc6"),
}
DIFFICULT = Look("#a39a4a", 110, "tufts", "#f3e9a6")
_OBSTACLE = Look("#4c8050", 170, "lattice", "#d9f0d2")
_HAZARD = Look(HAZARD, 70, "stripes", HAZARD)

_DETAILS_FROM = 7  # Pixels to a cell.
_LABELS_FROM = 14
_LABEL_SPACING = 10  # Cells.


def describe_terrain(terrain: Terrain, units: Units) -> list[str]:
    """Nothing for plain ground."""
    kind = [] if terrain.kind == "ground" else [terrain.kind]
    difficult = ["difficult"] if terrain.difficult else []
    current = [f"current {length(math.hypot(*terrain.current), units)}"] if any(terrain.current) else []
    return [*kind, *difficult, *current, *_figures(terrain, units)]


def paint_look(
    painter: QPainter, camera: Camera, shape: CellShape, look: Look, *, faint: bool = False
) -> None:
    """A faint one is for a picture, which already shows the river and should stay a picture."""
    marks = pattern_brush(look.pattern, look.marks, camera, 95 if faint else 170)
    shape.paint(painter, camera, colour(look.tint, look.alpha // 6 if faint else look.alpha), marks)
    if look is _HAZARD:  # Nothing else on a map has this black and yellow tape.
        shape.outline(painter, camera, pen(DARK, 4), pen(HAZARD, 3, dashes=(2, 2)))
    elif faint:
        shape.outline(painter, camera, *haloed(look.marks, 1, 90))
    else:
        shape.outline(painter, camera, pen(QColor(look.tint).darker(135).name(), 1, 220))


class TerrainArt:
    def __init__(self, scene: Scene, level: str) -> None:
        self._scene, self._level, self._grid = scene, level, Grid.of(scene)
        self._palette, self._index = terrain_layer(scene, level)

    def at(self, cell: Cell) -> Terrain:
        return self._palette[self._index[cell[1], cell[0]]] if self._grid.contains(cell) else PLAIN

    def paint(self, painter: QPainter, camera: Camera, area: QRectF, *, faint: bool) -> None:
        if len(self._palette) == 1:
            return
        if camera.scale < _DETAILS_FROM:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
            painter.setOpacity(0.45 if faint else 1)
            painter.drawImage(camera.transform.mapRect(QRectF(0, 0, *self._grid.extent)), self._overview)
            painter.setOpacity(1)
            return
        columns, rows = window_of(self._grid, area)
        if not columns or not rows:
            return
        window = self._index[rows.start : rows.stop, columns.start : columns.stop]
        # np.unique would load numpy's masked arrays, and the first window would wait for that.
        for number in filter(None, np.flatnonzero(np.bincount(window.ravel())).tolist()):
            cells = np.argwhere(window == number)[:, ::-1] + (columns.start, rows.start)
            _paint_terrain(painter, camera, CellShape(self._grid, cells), self._palette[number], faint=faint)

    def tags(self, camera: Camera, area: QRectF) -> Iterator[Tag]:
        for point, text, is_hazard in self._labels if camera.scale >= _LABELS_FROM else ():
            if area.contains(*point):
                yield Tag(camera.to_screen(point), text, *((HAZARD, "alert") if is_hazard else ()))

    @cached_property
    def _overview(self) -> QImage:
        """One pixel a cell, for when the cells are too small to show more."""
        tints = [next(iter(_looks(terrain)), None) for terrain in self._palette]
        pixels = np.array([colour(each.tint, each.alpha).rgba() if each else 0 for each in tints], np.uint32)
        data = pixels[self._index].tobytes()
        return QImage(data, self._grid.columns, self._grid.rows, QImage.Format.Format_ARGB32).copy()

    @cached_property
    def _labels(self) -> list[tuple[Point, str, bool]]:
        """Hazards come first, since a label that finds no room is left out."""
        return [
            (self._grid.centre(cell), text, patch.terrain.hazard is not None)
            for patch in sorted(self._scene.paint, key=lambda patch: patch.terrain.hazard is None)
            if patch.level == self._level and (text := " · ".join(_figures(patch.terrain, self._scene.units)))
            for cell in _label_cells(patch)
        ]


def _looks(terrain: Terrain) -> list[Look]:
    extras = (DIFFICULT, terrain.difficult), (_OBSTACLE, terrain.obstacle), (_HAZARD, terrain.hazard)
    kind = [_KINDS[terrain.kind]] if terrain.kind in _KINDS else []
    return [*kind, *(look for look, present in extras if present)]


def _figures(terrain: Terrain, units: Units) -> list[str]:
    figures = [terrain.hazard.name] if terrain.hazard else []
    if terrain.ground:
        figures.append(f"{'+' if terrain.ground > 0 else '−'}{length(abs(terrain.ground), units)}")
    if terrain.depth is not None:
        figures.append(f"{length(terrain.depth, units)} deep")
    if terrain.obstacle:
        figures.append(f"{length(terrain.obstacle, units)} tall")
    if terrain.athletics_dc:
        figures.append(f"DC {terrain.athletics_dc}")
    return figures


def _paint_terrain(
    painter: QPainter, camera: Camera, shape: CellShape, terrain: Terrain, *, faint: bool
) -> None:
    if terrain.ground:
        strength = min(110, round(35 + abs(terrain.ground) * 2))
        shade = colour("#d9b36c" if terrain.ground > 0 else "#1b2238", strength // 3 if faint else strength)
        shape.paint(painter, camera, shade)
        shape.outline(painter, camera, *haloed("#d9b36c", 1.5, 170))
    for look in _looks(terrain):
        paint_look(painter, camera, shape, look, faint=faint)
    if any(terrain.current) and camera.scale >= _LABELS_FROM:
        flow, size = QPointF(*terrain.current), min(11, camera.scale * 0.3)
        arrow = arrowhead(flow * (size / 2 / math.hypot(*terrain.current)), flow, size)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(pen(DARK, 1, 110))
        painter.setBrush(colour(LIGHT, 110 if faint else 190))
        for x, y in shape.centres.tolist():
            painter.drawPolygon(arrow.translated(camera.to_screen((x, y))), Qt.FillRule.WindingFill)


def _label_cells(patch: Patch) -> list[Cell]:
    """The middles of its widest runs, kept well apart."""
    middle = fmean(row for row, _, _ in patch.runs) if patch.runs else 0
    placed: dict[Cell, Cell] = {}
    for row, first, last in sorted(patch.runs, key=lambda run: (run[1] - run[2], abs(run[0] - middle))):
        cell = (first + last) // 2, row
        x, y = cell[0] // _LABEL_SPACING, row // _LABEL_SPACING
        near = (placed.get((x + dx, y + dy)) for dx in (-1, 0, 1) for dy in (-1, 0, 1))
        if (x, y) not in placed and all(math.dist(cell, each) >= _LABEL_SPACING for each in near if each):
            placed[x, y] = cell
    return list(placed.values())
