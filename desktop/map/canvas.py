"""The scene on view, painted: scenery, then shading, then tokens, then whatever follows the pointer."""

import math
from collections.abc import Callable

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from desktop.campaign.campaign import Touched
from desktop.campaign.documents import TOKENS
from desktop.map.camera import Camera
from desktop.map.layer import Layer
from desktop.map.pictures import Pictures
from desktop.map.scenery import Scenery, void_colour
from desktop.map.tokens import paint_selection, paint_token, paint_token_tags, radius_of
from desktop.map.walls import handle_radius
from desktop.session import Session
from desktop.widgets.theme import colours
from rules.board.geometry.grid import Grid
from rules.scene import Point
from rules.token import Token

Overlay = Callable[[QPainter, Camera], None]  # The painter works in pixels.

_ZOOM_SETTLES_MS = 90
_WALL_PICK_PIXELS = 7


class MapCanvas(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.camera = Camera()
        self.scenery: Scenery | None = None
        self._fitted = True  # Until the GM pans or zooms, the map follows the window's size.
        self._shading: dict[str, Overlay] = {}
        self._overlays: dict[str, Overlay] = {}
        self._still = Layer(self, self._paint_scenery)
        self._peopled = Layer(self, self._paint_tokens)
        self._zooming = QTimer(self, singleShot=True, interval=_ZOOM_SETTLES_MS)
        self._zooming.timeout.connect(self.update)
        self._pictures = Pictures.of(session)
        self._pictures.ready.connect(self._redraw_scenery)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(160, 120)
        session.changed.connect(self._follow)
        session.selection_changed.connect(self._redraw_tokens)
        self._follow({})

    @property
    def grid(self) -> Grid | None:
        return self.scenery.grid if self.scenery else None

    @property
    def tokens(self) -> list[Token]:
        """Those on this level, the lowest and largest first."""
        level = self.session.level
        first = self.scenery.scene.first_level if self.scenery else ""
        here = (token for token in self.session.tokens if (token.level or first) == level)
        return sorted(here, key=lambda token: (token.elevation, -token.creature.size_rank))

    @property
    def middle(self) -> Point:
        return self.camera.to_map(QRectF(self.rect()).center())

    def set_shading(self, name: str, overlay: Overlay | None) -> None:
        """Under the tokens. It is painted once and kept, so set it again when it changes."""
        if self._replace(self._shading, name, overlay):
            self._redraw_tokens()

    def set_overlay(self, name: str, overlay: Overlay | None) -> None:
        """Over the tokens, and painted at every `update`. For what follows the pointer."""
        if self._replace(self._overlays, name, overlay):
            self.update()

    def token_at(self, point: Point) -> Token | None:
        if not (grid := self.grid):
            return None
        for token in reversed(self.tokens):
            size = token.creature.size
            if math.dist(point, grid.body_centre(token.at, size)) <= radius_of(grid, size) + 0.08:
                return token
        return None

    def door_at(self, point: Point) -> str | None:
        within = (handle_radius(self.camera) + 1) / self.camera.scale
        return self.scenery.walls.nearest_door(point, min(within, 0.4)) if self.scenery else None

    def wall_at(self, point: Point) -> str | None:
        within = _WALL_PICK_PIXELS / self.camera.scale
        return self.scenery.walls.nearest(point, within) if self.scenery else None

    def fit(self) -> None:
        if self.scenery:
            self.look(Camera.framing(self.scenery.frame, self.size()))
        self._fitted = True

    def look(self, camera: Camera) -> None:
        self.camera, self._fitted = camera, False
        self.update()

    def zoom(self, factor: float, around: QPointF | None = None) -> None:
        self._zooming.start()
        self.look(self.camera.zoomed(factor, QRectF(self.rect()).center() if around is None else around))

    def reveal(self, point: Point) -> None:
        """Pan to it, unless it is in view."""
        if not QRectF(self.rect()).contains(self.camera.to_screen(point)):
            self.look(self.camera.centred_on(point, self.size()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._fitted:
            self.fit()

    def showEvent(self, event: QEvent) -> None:
        if self._fitted:
            self.fit()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._redraw_scenery()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.scenery is None:
                painter.fillRect(self.rect(), void_colour())
                painter.setPen(colours().muted)
                advice = "No map is on view. Choose a scene, or drop a scene's file on this window."
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, advice)
                return
            if self._zooming.isActive():
                painter.fillRect(self.rect(), void_colour())
                self._peopled.draw_stretched(painter, self.camera)
            else:
                self._peopled.draw(painter, self.camera)
            self._paint_each(painter, self._overlays)

    def _follow(self, touched: Touched) -> None:
        scene, level, before = self.session.scene, self.session.level, self.scenery
        if scene is None:
            self.scenery = None
            self.update()
        elif before is None or before.scene is not scene or before.level != level:
            self.scenery = Scenery(scene, level)
            self._redraw_scenery()
            if before is None or before.scene.id != scene.id:
                self._fitted = True
                if self.isVisible():
                    self.fit()
        elif TOKENS.name in touched:
            self._redraw_tokens()

    def _redraw_scenery(self) -> None:
        self._still.invalidate()
        self._redraw_tokens()

    def _redraw_tokens(self) -> None:
        self._peopled.invalidate()
        self.update()

    def _paint_scenery(self, painter: QPainter, pixels: QRectF) -> None:
        if scenery := self.scenery:
            digest = scenery.picture.digest if scenery.picture else ""
            scenery.paint(painter, self.camera, pixels, self._pictures.get(digest) if digest else None)

    def _paint_tokens(self, painter: QPainter, pixels: QRectF) -> None:
        if not (scenery := self.scenery):
            return
        camera, grid, selected = self.camera, scenery.grid, self.session.selected_token
        self._still.draw(painter, camera)
        self._paint_each(painter, self._shading)
        near = camera.area_under(pixels).adjusted(-8, -8, 8, 8)
        tokens = [token for token in self.tokens if near.contains(*grid.body_centre(token.at, "medium"))]
        for token in tokens:
            paint_token(painter, camera, grid, token, token.at)
        for token in tokens:
            if token is selected:
                paint_selection(painter, camera, grid, token)
            paint_token_tags(
                painter, camera, grid, token, scenery.height_above_ground(token), scenery.scene.units
            )

    def _paint_each(self, painter: QPainter, overlays: dict[str, Overlay]) -> None:
        for overlay in overlays.values():
            painter.save()
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            overlay(painter, self.camera)
            painter.restore()

    @staticmethod
    def _replace(overlays: dict[str, Overlay], name: str, overlay: Overlay | None) -> bool:
        if overlay is None:
            return overlays.pop(name, None) is not None
        overlays[name] = overlay
        return True
