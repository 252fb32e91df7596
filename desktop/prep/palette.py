"""The choice of paint and of how it is put on."""

from typing import Literal

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSpinBox, QWidget

from desktop.prep.paints import HEADINGS, PAINT_NAMES, Eraser, Paint, PaintKind
from desktop.widgets.controls import STRETCH, Choice, LengthBox, column, number_box, panel, row, text_box
from desktop.widgets.text import Label, tooltip
from rules.scene import Hazard
from rules.units import Units

Shape = Literal["brush", "rectangle", "fill"]
Pick = Literal[PaintKind, "eraser"]

SHAPE_NAMES: dict[Shape, str] = {"brush": "Brush", "rectangle": "Rectangle", "fill": "Fill"}

_HIGHEST = 10_000


class Palette(QWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        picks: dict[Pick, str] = {kind: name for kind, name in PAINT_NAMES.items()}  # noqa: C416 (widens keys)
        self.pick = Choice[Pick]("Paint", {**picks, "eraser": "Eraser"})
        self.shape = Choice[Shape]("Shape", SHAPE_NAMES)
        self.radius = Choice[int]("Brush size", {0: "1 cell", 1: "3 cells", 2: "5 cells", 4: "9 cells"})
        self._current = _length("Current", 0, zero="none", tip="How far it carries a creature each round")
        self._heading = Choice("Direction of the current", HEADINGS)
        self._rough, self._slippery = (_dc(name) for name in ("DC of rough water", "DC of a slippery climb"))
        self._depth = _length("Depth", 30, zero="unknown")
        self._ground = LengthBox("Height of the ground", 10, lowest=-_HIGHEST, highest=_HIGHEST)
        self._obstacle = LengthBox("Height of the obstacle", 3, lowest=0.5, highest=_HIGHEST)
        self._hazard = text_box("Name of the hazard", placeholder="Name")
        self._note = text_box("Note on the hazard", placeholder="Your note, raised when a creature enters")
        erasable: dict[PaintKind | None, str] = {kind: name for kind, name in PAINT_NAMES.items()}  # noqa: C416
        self._erased = Choice[PaintKind | None]("What to erase", {None: "Everything", **erasable})

        hazard = row(self._hazard, self._note)
        hazard.setStretch(1, 1)
        self._settings: dict[Pick, QWidget] = {
            "difficult": _line(_hint("Each foot costs one more. It adds to water, climbs and ledges.")),
            "water": _line(Label("Current"), self._current, self._heading, Label("Rough: DC"), self._rough),
            "climb": _line(Label("Slippery: DC"), self._slippery),
            "chasm": _line(Label("Depth"), self._depth),
            "ledge": _line(Label("Height"), self._ground, _hint("Below 0 is a sunken floor.")),
            "obstacle": _line(Label("Height"), self._obstacle, _hint("A hedge, a table, a low wall.")),
            "hazard": panel(hazard),
            "solid": _line(_hint("Rock or masonry that nothing passes.")),
            "eraser": _line(Label("Erase"), self._erased),
        }
        for settings in self._settings.values():  # So that the map stays put when the paint changes.
            settings.setMinimumHeight(max(self._depth.sizeHint().height(), self._heading.sizeHint().height()))
        self.setLayout(column(row(self.pick, self.shape, self.radius, STRETCH), *self._settings.values()))
        for choice in (self.pick, self.shape, self.radius):
            choice.currentIndexChanged.connect(self._arrange)
        self._arrange()

    @property
    def paint(self) -> Paint | Eraser:
        match kind := self.pick.value:
            case "eraser":
                return Eraser(self._erased.value)
            case "water":
                return Paint(kind, self._current.feet, self._heading.value, self._rough.value() or None)
            case "climb":
                return Paint(kind, athletics_dc=self._slippery.value() or None)
            case "hazard":
                name = self._hazard.text().strip() or "Hazard"
                return Paint(kind, hazard=Hazard(name=name, note=self._note.text().strip()))
        box = {"chasm": self._depth, "ledge": self._ground, "obstacle": self._obstacle}.get(kind)
        return Paint(kind, box.feet if box else 0)

    def set_units(self, units: Units) -> None:
        for box in self.findChildren(LengthBox):
            box.set_units(units)

    def _arrange(self) -> None:
        for settings in self._settings.values():
            settings.hide()
        self._settings[self.pick.value].show()
        self.radius.setEnabled(self.shape.value == "brush")
        self.edited.emit()


def _line(*parts: QWidget) -> QWidget:
    return panel(row(*parts, STRETCH))


def _hint(text: str) -> Label:
    return Label(text, tone="muted")


def _length(name: str, feet: float, *, zero: str, tip: str = "") -> LengthBox:
    box = LengthBox(name, feet, highest=_HIGHEST)
    box.setSpecialValueText(zero)
    box.setToolTip(tooltip(tip))
    return box


def _dc(name: str) -> QSpinBox:
    box = number_box(name, 0, 40)
    box.setSpecialValueText("none")
    box.setToolTip(tooltip("The Athletics check that you may call for there"))
    return box
