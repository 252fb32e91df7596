"""Cards that float over a map. They step out of a route's way, and the map never makes room for them."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QRect, Qt
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from desktop.map.camera import Camera
from desktop.widgets.cards import Anchor, Overlay
from rules.scene import Point


class FloatingCards(Overlay):
    def __init__(self, view: QWidget, camera: Callable[[], Camera]) -> None:
        super().__init__(view)
        self._camera = camera
        self._anchors: dict[QWidget, tuple[Anchor, ...]] = {}
        self._points: list[Point] = []

    @property
    def boxes(self) -> list[QRect]:
        return [card.geometry() for card in self._shown]

    def add(self, widget: QWidget, anchor: Anchor, *others: Anchor, width: int | None = None) -> None:
        """It takes the first anchor where it covers nothing. Cards that were added earlier choose first."""
        widget.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self._anchors[widget] = anchor, *others
        super().add(widget, anchor, width=width)

    def keep_clear(self, points: Iterable[Point]) -> None:
        """The places on the map that no card should cover, in place of those given before."""
        self._points = list(points)
        self.arrange()

    def arrange(self) -> None:
        camera, taken = self._camera(), list[QRect]()
        pixels = [camera.to_screen(point).toPoint() for point in self._points]
        for card in self._shown:
            placing, anchors = self._placings[card], self._anchors[card]
            # A card must not flee from a pointer that has come to click it.
            if len(anchors) > 1 and not card.underMouse():
                areas = {anchor: self.area_at(card, anchor) for anchor in anchors}
                covered = {
                    anchor: (sum(map(area.intersects, taken)), sum(map(area.contains, pixels)))
                    for anchor, area in areas.items()
                }
                placing.anchor = min(covered, key=covered.__getitem__)
            taken.append(self.area_at(card, placing.anchor))
        super().arrange()

    @property
    def _shown(self) -> list[QWidget]:
        return [card for card in self._placings if isValid(card) and not card.isHidden()]
