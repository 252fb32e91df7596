"""A route on the map: coloured and dashed by mode, with its running cost."""

from collections.abc import Sequence
from itertools import groupby

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath

from desktop.map.camera import Camera
from desktop.map.canvas import Overlay
from desktop.map.ink import DARK, LIGHT, WARNING, arrowhead, colour, pen, tag
from desktop.map.tokens import paint_token, radius_of
from desktop.widgets.theme import MOTION_COLOURS
from rules.board.geometry.grid import Grid
from rules.board.route import Route, Step, Waypoint
from rules.movement.cost import Motion
from rules.scene import Point
from rules.token import Token
from rules.units import Units, from_feet, length, number

_DASHES: dict[Motion, tuple[float, ...]] = {
    "crawl": (0.7, 0.7), "swim": (2.5, 0.8), "climb": (0.5, 1), "fly": (4, 0.8, 0.8, 0.8),
    "burrow": (1.5, 1.5), "hover": (3, 0.8, 0.8, 0.8, 0.8, 0.8),
}  # fmt: skip
_TOO_FAR = "#aeb3bd"
_LABEL_GAP = 44  # Pixels.


def route_line(grid: Grid, route: Route, units: Units, *, faint: bool = False) -> Overlay:
    """A faint one is the route that was not chosen: a thin line and no figures."""
    size = route.mover.creature.size
    steps = [
        (step, index < route.affordable) for index, step in enumerate(route.steps) if step.motion != "stand"
    ]
    centres = [grid.body_centre(at, size) for at in (route.mover.at, *(step.at for step, _ in steps))]

    def paint(painter: QPainter, camera: Camera) -> None:
        if not steps:
            return
        points = [camera.to_screen(centre) for centre in centres]
        width = 2 if faint else min(5.5, max(3, camera.scale / 8))
        stretches = _stretches(steps, points)
        for _, _, path in stretches:
            painter.strokePath(path, pen(DARK, width + 2.5, 120 if faint else 200))
        for motion, affordable, path in stretches:
            tint = LIGHT if faint else MOTION_COLOURS[motion] if affordable else _TOO_FAR
            painter.strokePath(path, pen(tint, width, dashes=(2, 2) if faint else _DASHES.get(motion, ())))
        if not faint:
            paint_token(painter, camera, grid, route.mover, route.path[-1], opacity=0.75)
            _paint_figures(painter, steps, points, units)
            above = points[-1] - QPointF(0, radius_of(grid, size) * camera.scale + 12)
            fill = LIGHT if route.within_turn and not route.faults else WARNING
            screen = QRectF(0, 0, painter.device().width(), painter.device().height())
            tag(painter, above, _total(route, units), fill=fill, pixels=12, inside=screen)

    return paint


def waypoint_marks(grid: Grid, token: Token, waypoints: Sequence[Waypoint]) -> Overlay:
    def paint(painter: QPainter, camera: Camera) -> None:
        painter.setPen(pen(DARK, 2))
        painter.setBrush(colour(LIGHT))
        for waypoint in waypoints:
            painter.drawEllipse(camera.to_screen(grid.body_centre(waypoint.at, token.creature.size)), 7, 7)

    return paint


def pin(point: Point, text: str) -> Overlay:
    return lambda painter, camera: tag(painter, camera.to_screen(point), text, fill=LIGHT, pixels=13)


def arrow(start: Point, end: Point) -> Overlay:
    def paint(painter: QPainter, camera: Camera) -> None:
        tail, tip = camera.to_screen(start), camera.to_screen(end)
        if tail == tip:
            return
        for ink in (pen(DARK, 6, 200), pen(WARNING, 3)):
            painter.setPen(ink)
            painter.drawLine(tail, tip)
            painter.drawPolygon(arrowhead(tip, tip - tail, 9))

    return paint


def _stretches(
    steps: list[tuple[Step, bool]], points: list[QPointF]
) -> list[tuple[Motion, bool, QPainterPath]]:
    stretches = []
    for (motion, affordable), run in groupby(enumerate(steps), lambda each: (each[1][0].motion, each[1][1])):
        indices = [index for index, _ in run]
        path = QPainterPath(points[indices[0]])
        for index in indices:
            line = QLineF(points[index], points[index + 1])
            if motion == "jump":
                bulge = QPointF(line.dy(), -line.dx()) * (0.35 if line.dx() >= 0 else -0.35)
                path.quadTo(line.center() + bulge, line.p2())
            else:
                path.lineTo(line.p2())
        stretches.append((motion, affordable, path))
    return stretches


def _paint_figures(
    painter: QPainter, steps: list[tuple[Step, bool]], points: list[QPointF], units: Units
) -> None:
    """The cost so far wherever there is room, and a warning at each step that has one."""
    last = points[0]
    for index, (step, affordable) in enumerate(steps):
        start, end = points[index], points[index + 1]
        if QLineF(last, end).length() >= _LABEL_GAP and QLineF(end, points[-1]).length() >= _LABEL_GAP * 0.7:
            fill = MOTION_COLOURS[step.motion] if affordable else _TOO_FAR
            tag(painter, end, number(from_feet(step.cost, units)), fill=fill, pixels=9)
            last = end
        if step.provokes or step.hazards or step.fall != 0:
            tag(painter, (start + end) / 2, "!", fill=WARNING, pixels=10)
        elif step.checks:
            tag(painter, (start + end) / 2, "d20", pixels=9)


def _total(route: Route, units: Units) -> str:
    rise = route.steps[-1].elevation - route.mover.elevation
    height = [f"{'↑' if rise > 0 else '↓'}{length(abs(rise), units)}"] if rise else []
    return " · ".join((length(route.cost, units), *(deed.capitalize() for deed in route.deeds), *height))
