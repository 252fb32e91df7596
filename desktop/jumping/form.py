"""The gap or ledge, as the GM describes it."""

from typing import Literal

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QWidget

from desktop.widgets.controls import STRETCH, Choice, LengthBox, check_box, column, number_box, row
from desktop.widgets.text import Label, tooltip
from rules.leap import Leap
from rules.ruleset import JumpStyle
from rules.units import Units

STYLE_NAMES: dict[JumpStyle, str] = {"realistic": "Realistic", "simple": "Simple", "action": "Action"}


class LeapForm(QWidget):
    edited = Signal()

    def __init__(self, *, before: QWidget, after: QWidget) -> None:
        """The two widgets share its first row."""
        super().__init__()
        self.kind = Choice[Literal["gap", "ledge"]]("Gap or ledge", {"gap": "Gap", "ledge": "Ledge"})
        self.feet = LengthBox("Width or height", 15, highest=1000)
        self.jump_style = Choice[JumpStyle | None]("Style of jump")
        self.running = check_box("Room to run", checked=True, tip="A run-up is taken only if it helps")
        self.difficult = check_box("Difficult landing")
        self.obstacle = LengthBox("Height of an obstacle", highest=1000)
        self.obstacle.setSpecialValueText("none")
        self.higher_dc = number_box("DC to jump higher", 0, 40)
        self.higher_dc.setSpecialValueText("none")
        self.higher_dc.setToolTip(tooltip("Allow an Athletics check to reach a ledge that is too high"))
        self._extra_name = Label()
        first = row(before, self.kind, self.feet, self.jump_style, after)
        first.setStretch(0, 1)
        extras = self._extra_name, self.obstacle, self.higher_dc
        self.setLayout(column(first, row(self.running, self.difficult, *extras, STRETCH)))
        for signal in (
            self.kind.currentIndexChanged,
            self.jump_style.currentIndexChanged,
            self.feet.valueChanged,
            self.obstacle.valueChanged,
            self.higher_dc.valueChanged,
            self.running.toggled,
            self.difficult.toggled,
        ):
            signal.connect(self._changed)
        self._show_extras()

    @property
    def leap(self) -> Leap:
        is_gap = self.kind.value == "gap"
        return Leap(
            kind=self.kind.value,
            feet=self.feet.feet,
            running=self.running.isChecked(),
            obstacle=self.obstacle.feet if is_gap else 0,
            difficult_landing=self.difficult.isChecked(),
            higher_dc=None if is_gap else self.higher_dc.value() or None,
        )

    def follow(self, styles: tuple[JumpStyle, ...], units: Units) -> None:
        options: dict[JumpStyle | None, str] = {style: STYLE_NAMES[style] for style in styles}
        self.jump_style.set_options(options if len(styles) == 1 else {None: "Best style", **options})
        self.feet.set_units(units)
        self.obstacle.set_units(units)

    def set_measured(self, *, measured: bool) -> None:
        """While the map gives the lengths, they cannot be typed."""
        for control in (self.kind, self.feet, self.obstacle, self.difficult, self.higher_dc):
            control.setEnabled(not measured)

    def show_leap(self, leap: Leap) -> None:
        """Silently."""
        with QSignalBlocker(self):
            self.kind.set_value(leap.kind)
            self.feet.set_feet(leap.feet)
            self.obstacle.set_feet(leap.obstacle)
            self.difficult.setChecked(leap.difficult_landing)

    def _changed(self) -> None:
        self._show_extras()
        self.edited.emit()

    def _show_extras(self) -> None:
        is_gap = self.kind.value == "gap"
        self._extra_name.setText("Obstacle" if is_gap else "DC to jump higher")
        self.obstacle.setVisible(is_gap)
        self.higher_dc.setVisible(not is_gap)
