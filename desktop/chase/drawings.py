"""The track as two rows of marks, and the swing of the odds as a line."""

from collections.abc import Sequence
from fractions import Fraction

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QWidget

from desktop.widgets.text import tooltip
from desktop.widgets.theme import colours
from rules.chase.pursuit import Pursuit
from rules.chase.telling import track
from rules.units import percent

_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


class TrackView(QWidget):
    """Discs towards a catch and diamonds towards an escape. Its size follows its font."""

    def __init__(self, *, labelled: bool = True) -> None:
        super().__init__()
        self.setAccessibleName("Track" if labelled else "Small track")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._labelled = labelled
        self._rows: Sequence[tuple[str, int, int]] = ()

    def show_pursuit(self, pursuit: Pursuit) -> None:
        self._rows = pursuit.rows if pursuit.contested else ()
        self.setAccessibleDescription(track(pursuit))
        self.setToolTip(tooltip(f"The pursuers have {track(pursuit)}."))
        self.update()

    def sizeHint(self) -> QSize:
        line = self.fontMetrics().height()
        return QSize(line * 10, round(line * (3.4 if self._labelled else 1.6)))

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._rows:
            return
        height = self.height() / 2
        captions = [f"{label} {marks}/{needed}" for label, marks, needed in self._rows]
        left = max(map(self.fontMetrics().horizontalAdvance, captions)) + height / 3 if self._labelled else 0
        pitch = min(height * 1.1, (self.width() - left) / max(needed for _, _, needed in self._rows))
        radius = min(pitch, height) * 0.38
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, (_, marks, needed) in enumerate(self._rows):
                colour = QColor(colours().bad if index else colours().good)
                if self._labelled:
                    painter.setPen(QColor(colours().text))
                    painter.drawText(QRectF(0, index * height, left, height), _LEFT, captions[index])
                painter.setPen(QPen(colour, max(1.0, radius / 6)))
                for place in range(needed):
                    painter.setBrush(colour if place < marks else Qt.BrushStyle.NoBrush)
                    centre = QPointF(left + (place + 0.5) * pitch, (index + 0.5) * height)
                    if index:
                        corners = ((-1.1, 0), (0, -1.1), (1.1, 0), (0, 1.1))
                        painter.drawPolygon([centre + QPointF(x, y) * radius for x, y in corners])
                    else:
                        painter.drawEllipse(centre, radius, radius)


class SwingChart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("How the odds swung")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.setMinimumWidth(90)
        self._chances: Sequence[Fraction] = ()

    def show_chances(self, chances: Sequence[Fraction], hope: str) -> None:
        self._chances = chances
        values = ", ".join(map(percent, chances))
        self.setAccessibleDescription(values)
        self.setToolTip(tooltip(f"The chance that {hope}, roll by roll:", values))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._chances:
            return
        theme, frame = colours(), QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        area = frame.adjusted(7, 5, -7, -5)
        pitch = area.width() / max(6, len(self._chances) - 1)
        points = [
            QPointF(area.left() + index * pitch, area.bottom() - float(chance) * area.height())
            for index, chance in enumerate(self._chances)
        ]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(theme.line))
            painter.setBrush(QColor(theme.base))
            painter.drawRoundedRect(frame, 3, 3)
            painter.setPen(QPen(QColor(theme.line), 1, Qt.PenStyle.DashLine))
            painter.drawLine(
                QPointF(area.left(), area.center().y()), QPointF(area.right(), area.center().y())
            )
            painter.setPen(QPen(QColor(theme.text), 1.5))
            painter.drawPolyline(QPolygonF(points))
            painter.setBrush(QColor(theme.text))
            for point in points:
                radius = 2.5 if point is points[-1] else 1.0
                painter.drawEllipse(point, radius, radius)
