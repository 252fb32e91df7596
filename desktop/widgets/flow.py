"""A row that goes on to the next line when it is full."""

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from desktop.widgets.theme import GAP

RELAYING_EVENTS = {QEvent.Type.Resize, QEvent.Type.LayoutRequest, QEvent.Type.Show}


class Flow(QWidget):
    """It places its children itself, since a layout written in Python can free its items twice."""

    def __init__(self, *widgets: QWidget) -> None:
        super().__init__()
        self.widgets: list[QWidget] = []
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.set_widgets(*widgets)

    def set_widgets(self, *widgets: QWidget) -> None:
        """Those that it held before, and that are not among these, are deleted."""
        old, self.widgets = self.widgets, list(widgets)
        for widget in set(old) - set(widgets):
            widget.hide()
            widget.deleteLater()
        for widget in widgets:
            adopt(self, widget)
        self.updateGeometry()
        if self.isVisible():
            self._arrange()

    def heightForWidth(self, width: int) -> int:
        return max((area.bottom() + 1 for _, area in self._areas(width)), default=0)

    def sizeHint(self) -> QSize:
        sizes = [_size_of(widget) for widget in self._shown]
        width = sum(size.width() + GAP for size in sizes) - GAP
        return QSize(width, max(size.height() for size in sizes)) if sizes else QSize(0, 0)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.sizeHint().height())

    def event(self, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        if kind in RELAYING_EVENTS:
            self._arrange()
        return super().event(event)

    @property
    def _shown(self) -> list[QWidget]:
        return [widget for widget in self.widgets if not widget.isHidden()]

    def _arrange(self) -> None:
        for widget, area in self._areas(self.width()):
            widget.setGeometry(area)

    def _areas(self, width: int) -> list[tuple[QWidget, QRect]]:
        """Every line is as tall as the tallest widget, and each stands in the middle of its line."""
        sizes = {widget: _size_of(widget) for widget in self._shown}
        line, areas, x, y = max((size.height() for size in sizes.values()), default=0), [], 0, 0
        for widget, wanted in sizes.items():
            size = wanted.boundedTo(QSize(width, line))
            if x and x + size.width() > width:
                x, y = 0, y + line + GAP
            areas.append((widget, QRect(QPoint(x, y + (line - size.height()) // 2), size)))
            x += size.width() + GAP
        return areas


def adopt(parent: QWidget, widget: QWidget) -> None:
    """As a layout would: the widget shows with its parent, unless it was hidden on purpose."""
    if widget.parentWidget() is not parent:
        hidden = widget.isHidden() and widget.testAttribute(Qt.WidgetAttribute.WA_WState_ExplicitShowHide)
        widget.setParent(parent)
        widget.setVisible(not hidden)


def _size_of(widget: QWidget) -> QSize:
    return widget.sizeHint().expandedTo(widget.minimumSize()).boundedTo(widget.maximumSize())
