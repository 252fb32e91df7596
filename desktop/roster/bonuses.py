"""The skills and saves of a sheet. Those that the GM leaves alone follow their ability."""

from collections.abc import Mapping
from typing import Generic, TypeVar

from PySide6.QtGui import QIntValidator
from PySide6.QtWidgets import QGridLayout, QWidget

from desktop.widgets.controls import text_box
from desktop.widgets.text import Label

K = TypeVar("K")

_ACROSS = 3


class BonusGrid(QWidget, Generic[K]):
    def __init__(self, names: Mapping[K, str], totals: Mapping[K, int]) -> None:
        super().__init__()
        self._boxes = {
            key: text_box(name, f"{totals[key]:+d}" if key in totals else "") for key, name in names.items()
        }
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        for place, (key, box) in enumerate(self._boxes.items()):
            box.setValidator(QIntValidator(-99, 99, box))
            box.setFixedWidth(box.fontMetrics().horizontalAdvance("+99") + 18)
            line, pair = divmod(place, _ACROSS)
            grid.addWidget(box, line, 2 * pair)
            grid.addWidget(Label(names[key]), line, 2 * pair + 1)
            grid.setColumnStretch(2 * pair + 1, 1)

    @property
    def totals(self) -> dict[K, int]:
        typed = {key: self.locale().toInt(box.text()) for key, box in self._boxes.items()}
        return {key: total for key, (total, is_number) in typed.items() if is_number}

    def show_defaults(self, defaults: Mapping[K, int]) -> None:
        for key, box in self._boxes.items():
            box.setPlaceholderText(f"{defaults[key]:+d}")
