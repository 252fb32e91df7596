"""A jump seen from the side, with every length to one scale."""

from dataclasses import dataclass

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QPen, QTransform
from PySide6.QtWidgets import QSizePolicy, QWidget

from desktop.widgets.theme import MOTION_COLOURS, colours
from rules.jumping import RUN_UP_FEET
from rules.leap import LeapRuling
from rules.units import Units, length

_MARGIN = 8
_LABEL_ROOM = 22  # Pixels under the ground, for the lengths.


@dataclass(frozen=True)
class Profile:
    """The scene in feet. The take-off is at x = 0, and the ground at y = 0."""

    ruling: LeapRuling
    height: float  # The creature's.

    @property
    def feet(self) -> float:
        return self.ruling.leap.feet

    @property
    def is_gap(self) -> bool:
        return self.ruling.leap.kind == "gap"

    @property
    def run_up(self) -> float:
        return RUN_UP_FEET if self.ruling.ran else 0

    @property
    def elbow_room(self) -> float:
        return max(self.height / 2, 2)

    @property
    def obstacle_x(self) -> float:
        """Under the top of the arc, as the rules assume, but never beyond the gap."""
        return min(float(self.ruling.distance) / 2, self.feet) if self.ruling.makes_it else self.feet / 2

    @property
    def bounds(self) -> QRectF:
        rise = float(self.ruling.rise)
        if self.is_gap:
            right = max(self.feet, float(self.ruling.distance)) + self.elbow_room
            top = max(rise + self.height, self.ruling.leap.obstacle)
        else:
            right = self.elbow_room * 4
            top = max(self.feet + self.height * (self.ruling.result == "clears"), self.hands)
        left = -self.run_up - self.elbow_room
        return QRectF(left, 0, right - left, max(top, 1))

    @property
    def hands(self) -> float:
        return max(float(self.ruling.limits.reach), self.feet * self.ruling.makes_it * (not self.landed))

    @property
    def landed(self) -> bool:
        return self.ruling.result == "clears"

    def flight(self) -> list[QPointF]:
        """Where the feet go. It ends at an obstacle that is hit."""
        distance, rise = float(self.ruling.distance), float(self.ruling.rise)
        shares = [step / 40 for step in range(41)]
        if not self.is_gap:
            across = self.elbow_room * (1.6 if self.landed else 0.6)
            return [QPointF(across * share**2, rise * share * (2 - share)) for share in shares]
        if self.ruling.result == "hits":
            shares = [share * self.obstacle_x / max(distance, 0.01) for share in shares]
        return [QPointF(distance * share, 4 * rise * share * (1 - share)) for share in shares]


class Arc(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The jump, to scale")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.profile: Profile | None = None
        self._units: Units = "ft"

    def show_jump(self, profile: Profile | None, units: Units) -> None:
        self.profile, self._units = profile, units
        self.setAccessibleDescription(profile.ruling.headline if profile else "")
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(200, 96)

    def to_screen(self, profile: Profile) -> QTransform:
        """Feet to pixels, alike across and up."""
        bounds, line = profile.bounds, self.fontMetrics().height()
        room = QRectF(self.rect()).adjusted(_MARGIN, line + 4, -_MARGIN, -_LABEL_ROOM)
        scale = min(room.width() / bounds.width(), room.height() / bounds.height())
        spare = (room.height() - scale * bounds.height()) / 3
        left = room.center().x() - scale * bounds.center().x()
        return QTransform(scale, 0, 0, -scale, left, room.bottom() - spare)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), QColor(colours().base))
            if self.profile:
                _Sketch(
                    painter, self.profile, self.to_screen(self.profile), self.rect().toRectF(), self._units
                ).draw()
            painter.setPen(QColor(colours().line))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(self.rect())


@dataclass(frozen=True)
class _Sketch:
    painter: QPainter
    profile: Profile
    to_screen: QTransform
    frame: QRectF
    units: Units

    def draw(self) -> None:
        profile = self.profile
        if profile.is_gap:
            self._gap()
        else:
            self._ledge()
        if profile.run_up:
            start, end = self._at(-profile.run_up, 0), self._at(0, 0)
            self.painter.setPen(QPen(QColor(MOTION_COLOURS["walk"]), 3))
            self.painter.drawLine(start, end)
            self._label(
                (start + end) / 2 + QPointF(0, 12), f"{self._length(profile.run_up)} run", colours().text
            )
        if profile.ruling.result == "cannot":
            self._figure(QPointF(-profile.elbow_room / 2, 0), colours().text)
            return
        self._figure(QPointF(-profile.run_up - profile.elbow_room / 4, 0), colours().muted)
        self._flight()

    def _gap(self) -> None:
        profile, frame = self.profile, self.frame
        near, far = self._at(0, 0), self._at(profile.feet, 0)
        self._ground(QRectF(QPointF(frame.left(), near.y()), QPointF(near.x(), frame.bottom())))
        self._ground(QRectF(far, frame.bottomRight()))
        self._rough_ground(far)
        self._label((near + far) / 2 + QPointF(0, 12), self._length(profile.feet), colours().text)
        if tall := profile.ruling.leap.obstacle:
            top = self._at(profile.obstacle_x, tall)
            self._ground(QRectF(top - QPointF(3, 0), QPointF(top.x() + 3, near.y())))
            self._label(QPointF(top.x() + 6, near.y() - 9), self._length(tall), colours().muted, anchor=0)

    def _ledge(self) -> None:
        profile, frame = self.profile, self.frame
        foot, edge = self._at(profile.elbow_room, 0), self._at(profile.elbow_room, profile.feet)
        self._ground(QRectF(QPointF(frame.left(), foot.y()), frame.bottomRight()))
        self._ground(QRectF(edge, frame.bottomRight()))
        self._rough_ground(edge)
        self._label(edge + QPointF(6, 12), f"{self._length(profile.feet)} ledge", colours().text, anchor=0)
        if not profile.landed:
            reach = profile.ruling.limits.reach
            end = self._at(profile.elbow_room, float(reach))
            self.painter.setPen(QPen(QColor(colours().muted), 1, Qt.PenStyle.DashLine))
            self.painter.drawLine(QLineF(frame.left(), end.y(), end.x(), end.y()))
            spot = QPointF(frame.left() + _MARGIN, end.y() - 9)
            self._label(spot, f"reach {length(reach, self.units)}", colours().muted, anchor=0)

    def _flight(self) -> None:
        profile, painter = self.profile, self.painter
        points = profile.flight()
        tone = colours().good if profile.ruling.makes_it else colours().bad
        dashes = Qt.PenStyle.SolidLine if profile.ruling.makes_it else Qt.PenStyle.DashLine
        painter.setPen(QPen(QColor(tone), 2.5, dashes))
        painter.drawPolyline([self.to_screen.map(point) for point in points])
        if profile.is_gap:
            top = max(points, key=QPointF.y)
            self._figure(top, tone)
            long, high = (length(feet, self.units) for feet in (profile.ruling.distance, profile.ruling.rise))
            text = f"{long} long, {high} high"
            self._label(self._at(top.x(), profile.bounds.bottom()) - QPointF(0, 10), text, tone)
        else:
            self._figure(points[-1], tone, reaching=not profile.landed)
        if profile.is_gap and not profile.ruling.makes_it:
            end = self.to_screen.map(points[-1])
            for slant in (QPointF(4, 4), QPointF(4, -4)):
                painter.setPen(QPen(QColor(tone), 2.5))
                painter.drawLine(end - slant, end + slant)

    def _figure(self, feet: QPointF, colour: str, *, reaching: bool = False) -> None:
        """As tall as the creature. Raised hands are half its height above its head."""
        body = QPainterPath()
        body.addEllipse(QPointF(0, 0.9), 0.1, 0.1)
        hands = [(0.1, 1.5), (0.2, 1.5)] if reaching else [(-0.18, 0.48), (0.18, 0.48)]
        limbs = [((0, 0.8), (0, 0.42)), ((0, 0.42), (-0.14, 0)), ((0, 0.42), (0.14, 0))]
        for start, end in limbs + [((0, 0.72), hand) for hand in hands]:
            body.moveTo(*start)
            body.lineTo(*end)
        height = self.profile.height
        placed = QTransform(height, 0, 0, height, feet.x(), feet.y()) * self.to_screen
        self.painter.setPen(QPen(QColor(colour), 2, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
        self.painter.setBrush(QColor(colours().base))
        self.painter.drawPath(placed.map(body))

    def _ground(self, area: QRectF) -> None:
        self.painter.fillRect(area, QColor(colours().line))

    def _rough_ground(self, start: QPointF) -> None:
        if self.profile.ruling.leap.difficult_landing:
            teeth = range(0, int(self.frame.right() - start.x()) + 4, 4)
            self.painter.setPen(QPen(QColor(colours().muted), 1.5))
            self.painter.drawPolyline([start + QPointF(x, -(x % 8)) for x in teeth])

    def _label(self, spot: QPointF, text: str, colour: str, *, anchor: float = 0.5) -> None:
        """`anchor` is the share of the text that lies left of the spot. It is kept inside the frame."""
        metrics = self.painter.fontMetrics()
        width = metrics.horizontalAdvance(text)
        left = max(2, min(spot.x() - anchor * width, self.frame.right() - width - 2))
        self.painter.setPen(QColor(colour))
        self.painter.drawText(QPointF(left, spot.y() + metrics.capHeight() / 2), text)

    def _at(self, x: float, y: float) -> QPointF:
        return self.to_screen.map(QPointF(x, y))

    def _length(self, feet: float) -> str:
        return length(feet, self.units)
