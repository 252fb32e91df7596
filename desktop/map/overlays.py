"""Things to draw on a map: shaded cells, reach, a ghost of a token, and the cause of a refusal."""

from collections.abc import Iterable
from dataclasses import dataclass

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QPainter

from desktop.map.camera import Camera
from desktop.map.canvas import Overlay
from desktop.map.ink import DARK, LIGHT, WARNING, colour, pen
from desktop.map.patterns import Pattern, pattern_brush
from desktop.map.shapes import CellShape
from desktop.map.tokens import paint_token, radius_of
from rules.board.geometry.grid import Grid
from rules.board.route import Fault, Reach
from rules.creature import Size
from rules.scene import Cell, Point, Scene
from rules.token import Token


@dataclass(frozen=True)
class Shade:
    name: str
    tint: str
    alpha: int = 60
    pattern: Pattern | None = None
    edge: float = 2  # Its width in pixels.
    dashes: tuple[float, ...] = ()

    def paint(self, painter: QPainter, camera: Camera, shape: CellShape) -> None:
        marks = [pattern_brush(self.pattern, self.tint, camera)] if self.pattern else []
        edge = pen(self.tint, self.edge, dashes=self.dashes) if self.edge else None
        shape.paint(painter, camera, colour(self.tint, self.alpha), *marks, edge=edge)


MOVE = Shade("Move", "#12b596", 70)
DASH = Shade("Dash", "#dba917", 40, dashes=(2, 2))
JUMP = Shade("Jump", "#d965b5", 55, "dots")
THREAT = Shade("Threatened", "#f0642d", 0, "stripes", edge=0)
BLOCKED = Shade("Blocked", WARNING, 90, "lattice")


def together(*overlays: Overlay | None) -> Overlay:
    def paint(painter: QPainter, camera: Camera) -> None:
        for overlay in filter(None, overlays):
            painter.save()
            overlay(painter, camera)
            painter.restore()

    return paint


def shaded(grid: Grid, cells: Iterable[Cell], shade: Shade) -> Overlay:
    shape = CellShape(grid, cells)
    return lambda painter, camera: shade.paint(painter, camera, shape)


def covered(grid: Grid, places: Iterable[Cell], size: Size) -> set[Cell]:
    """The cells under a body at each of those values of `Token.at`."""
    if grid.is_gridless or len(grid.shape(size)) == 1:
        return set(places)
    return {cell for place in places for cell in grid.body_cells(place, size)}


def reach_shading(grid: Grid, reach: Reach, size: Size) -> Overlay:
    move = covered(grid, reach.move, size)
    dash = covered(grid, reach.dash, size) - move
    jump = covered(grid, reach.jump, size) - move - dash
    return together(shaded(grid, dash, DASH), shaded(grid, jump, JUMP), shaded(grid, move, MOVE))


def ghost(grid: Grid, token: Token, at: Point) -> Overlay:
    return lambda painter, camera: paint_token(painter, camera, grid, token, at, opacity=0.7)


def ringed(grid: Grid, token: Token, tint: str = WARNING) -> Overlay:
    def paint(painter: QPainter, camera: Camera) -> None:
        size = token.creature.size
        radius = radius_of(grid, size) * camera.scale + 4
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for ink in (pen(DARK, 5, 170), pen(tint, 3, dashes=(2, 1))):
            painter.setPen(ink)
            painter.drawEllipse(camera.to_screen(grid.body_centre(token.at, size)), radius, radius)

    return paint


def lit_wall(scene: Scene, wall_id: str, tint: str = WARNING) -> Overlay:
    return stroke(scene.walls[wall_id].start, scene.walls[wall_id].end, tint)


def stroke(start: Point, end: Point, tint: str = WARNING) -> Overlay:
    def paint(painter: QPainter, camera: Camera) -> None:
        painter.setPen(pen(tint, 12, 130))
        painter.drawLine(camera.to_screen(start), camera.to_screen(end))

    return paint


def crossed(point: Point) -> Overlay:
    """A badge that says: stopped here."""

    def paint(painter: QPainter, camera: Camera) -> None:
        painter.translate(camera.to_screen(point))
        painter.setPen(pen(LIGHT, 1.5))
        painter.setBrush(colour("#c2410c"))
        painter.drawEllipse(QPointF(), 8, 8)
        painter.setPen(pen(LIGHT, 2))
        painter.drawLines([QLineF(-3, -3, 3, 3), QLineF(-3, 3, 3, -3)])

    return paint


def fault_marks(scene: Scene, fault: Fault, tokens: Iterable[Token] = ()) -> Overlay:
    """The wall, the cells or the creature that a refusal blames."""
    grid = Grid.of(scene)
    marks = [ringed(grid, token) for token in tokens if token.id == fault.token_id]
    if fault.cells:
        marks.append(shaded(grid, fault.cells, BLOCKED))
    if wall := scene.walls.get(fault.wall_id):
        middle = (wall.start[0] + wall.end[0]) / 2, (wall.start[1] + wall.end[1]) / 2
        marks += [lit_wall(scene, fault.wall_id), crossed(middle)]
    return together(*marks)
