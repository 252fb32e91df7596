"""Controls that come with their accessible names, and short ways to lay them out."""

from collections.abc import Callable, Iterable, Mapping
from typing import Generic, TypeVar

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QFrame,
    QHBoxLayout,
    QLayout,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from desktop.widgets.text import caption, tooltip
from rules.creature import MAX_FEET
from rules.units import Units, from_feet, number, to_feet

T = TypeVar("T")

STRETCH = None  # In a row or column: the empty space.

_PRIMARY_STYLE = """
QPushButton { background: #2568c0; color: white; font-weight: bold; border: 2px solid transparent;
              border-radius: 4px; padding: 3px 12px; }
QPushButton:hover { background: #3178d6; }
QPushButton:focus { border-color: #9cc4fb; }
QPushButton:disabled { background: rgba(128, 128, 128, 50); color: rgba(128, 128, 128, 220); }
"""


def button(text: str, on_click: Callable[[], object], *, primary: bool = False, tip: str = "") -> QPushButton:
    made = QPushButton(caption(text))
    made.setAccessibleName(text)
    made.setToolTip(tooltip(tip))
    made.setAutoDefault(False)
    made.clicked.connect(lambda: on_click())
    if primary:
        made.setDefault(True)
        made.setStyleSheet(_PRIMARY_STYLE)
    return made


def check_box(text: str, *, checked: bool = False, tip: str = "") -> QCheckBox:
    made = QCheckBox(caption(text))
    made.setAccessibleName(text)
    made.setToolTip(tooltip(tip))
    made.setChecked(checked)
    return made


def text_box(name: str, text: str = "", *, placeholder: str = "") -> QLineEdit:
    made = QLineEdit(text)
    made.setAccessibleName(name)
    made.setPlaceholderText(placeholder)
    return made


def number_box(name: str, low: int, high: int, value: int = 0) -> QSpinBox:
    made = QSpinBox()
    made.setAccessibleName(name)
    made.setRange(low, high)
    made.setValue(value)
    return made


class LengthBox(QDoubleSpinBox):
    """Shows the scene's units, and is read in feet."""

    def __init__(self, name: str, feet: float = 0, *, lowest: float = 0, highest: float = MAX_FEET) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._range = lowest, highest
        self._units: Units = "ft"
        self.set_units("ft")
        self.set_feet(feet)

    @property
    def feet(self) -> float:
        return to_feet(self.value(), self._units)

    def set_feet(self, feet: float) -> None:
        self.setValue(from_feet(feet, self._units))

    def set_units(self, units: Units) -> None:
        feet, self._units = self.feet, units
        with QSignalBlocker(self):
            self.setSuffix(f" {units}")
            self.setSingleStep(from_feet(5, units))
            self.setRange(*(from_feet(bound, units) for bound in self._range))
            self.set_feet(feet)

    def textFromValue(self, value: float) -> str:
        return number(value).replace(".", self.locale().decimalPoint())


class Choice(QComboBox, Generic[T]):
    """A drop-down of typed values."""

    def __init__(self, name: str, options: Mapping[T, str] | None = None, value: T | None = None) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._values: list[T] = []
        self.set_options(options or {})
        if value is not None:
            self.set_value(value)

    @property
    def value(self) -> T:
        return self._values[self.currentIndex()]

    def set_value(self, value: T) -> None:
        if value in self._values:
            self.setCurrentIndex(self._values.index(value))

    def set_options(self, options: Mapping[T, str]) -> None:
        """Silently, keeping the current value if it is still there."""
        kept = [self.value] if self._values else []
        with QSignalBlocker(self):
            self._values = list(options)
            self.clear()
            self.addItems(list(options.values()))
            self.setMinimumContentsLength(min(12, max(map(len, options.values()), default=4)))
            for value in kept:
                self.set_value(value)
        self.view().setMinimumWidth(min(480, self.view().sizeHintForColumn(0) + 32))


def row(*parts: QWidget | QLayout | None, margin: int = 0) -> QHBoxLayout:
    layout = QHBoxLayout()
    _fill(layout, parts, margin)
    return layout


def column(*parts: QWidget | QLayout | None, margin: int = 0) -> QVBoxLayout:
    layout = QVBoxLayout()
    _fill(layout, parts, margin)
    return layout


def panel(layout: QLayout) -> QWidget:
    made = QWidget()
    made.setLayout(layout)
    return made


def scrolling(content: QWidget) -> QScrollArea:
    """Scrolls up and down only."""
    area = QScrollArea()
    area.setWidget(content)
    area.setWidgetResizable(True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    content.setAutoFillBackground(False)
    area.viewport().setAutoFillBackground(False)
    return area


def clear(layout: QLayout) -> None:
    """Remove and delete all that the layout holds."""
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear(inner)


def _fill(layout: QBoxLayout, parts: Iterable[QWidget | QLayout | None], margin: int) -> None:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(6)
    for part in parts:
        if part is STRETCH:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        elif part:
            layout.addWidget(part)
