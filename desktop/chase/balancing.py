"""The players' chance at every difficulty and DC, and the setting nearest to a wish."""

from fractions import Fraction

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from desktop.widgets.background import Background
from desktop.widgets.controls import STRETCH, button, column, number_box, row
from desktop.widgets.text import Label, tooltip
from desktop.widgets.theme import colours
from rules.chase.forecast import BALANCED_DCS, Setting, balance, nearest, viewpoint
from rules.chase.record import Chase
from rules.chase.setup import DIFFICULTIES, difficulty_name
from rules.chase.tables import ComplicationTable
from rules.units import percent


class BalanceView(QWidget):
    picked = Signal(object)  # With the Setting.

    def __init__(self) -> None:
        super().__init__()
        self._chase: Chase | None = None
        self._chances: dict[Setting, Fraction] = {}
        self._worker = Background(self)
        self._wish = Label()
        self._wanted = number_box("Wanted chance", 1, 99, 60)
        self._wanted.setSuffix("%")
        self._wanted.setSingleStep(5)
        self._pick = button(
            "Pick nearest", self._pick_nearest, tip="Set the difficulty and DC that come closest"
        )
        grid = self._grid = QTableWidget(len(DIFFICULTIES), len(BALANCED_DCS))
        grid.setAccessibleName("Chance by difficulty and DC")
        grid.setHorizontalHeaderLabels(
            [f"DC {dc}" if dc == BALANCED_DCS[0] else str(dc) for dc in BALANCED_DCS]
        )
        grid.setVerticalHeaderLabels([difficulty_name(each) for each in DIFFICULTIES])
        grid.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        grid.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        grid.setTabKeyNavigation(False)
        for header in (grid.horizontalHeader(), grid.verticalHeader()):
            header.setMinimumSectionSize(10)
            header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        grid.setFixedHeight((len(DIFFICULTIES) + 1) * (self.fontMetrics().height() + 7))
        grid.cellClicked.connect(self._pick_cell)
        grid.cellActivated.connect(self._pick_cell)
        self.setLayout(
            column(row(self._wish, self._wanted, Label("of the time."), self._pick, STRETCH), grid)
        )

    def show_chase(self, chase: Chase, table: ComplicationTable | None) -> None:
        self._chase, setup = chase, chase.setup
        who = "The party" if setup.players else "The pursuers"
        self._wish.setText(
            f"{who} should {'get away' if viewpoint(setup) == 'quarry' else 'catch them'} about"
        )
        self._pick.setEnabled(False)
        self._worker.run(lambda: balance(chase, table), self._fill)

    def _fill(self, chances: dict[Setting, Fraction]) -> None:
        self._chances = chances
        self._pick.setEnabled(True)
        self._grid.setCurrentCell(-1, -1)
        for index, (setting, chance) in enumerate(chances.items()):
            item = QTableWidgetItem(percent(chance).replace("under ", "<").replace("over ", ">").rstrip("%"))
            item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
            item.setToolTip(tooltip(f"{difficulty_name(setting[0])} at DC {setting[1]}: {percent(chance)}"))
            tint = QColor(colours().good if chance > 0.5 else colours().bad)
            tint.setAlphaF(abs(float(chance) - 0.5) * 0.6)
            item.setBackground(tint)
            self._grid.setItem(*divmod(index, len(BALANCED_DCS)), item)
            if self._chase and setting == (self._chase.setup.difficulty, self._chase.setup.dc):
                self._grid.setCurrentItem(item)

    def _pick_cell(self, line: int, place: int) -> None:
        self.picked.emit((list(DIFFICULTIES)[line], BALANCED_DCS[place]))

    def _pick_nearest(self) -> None:
        if self._chase:
            self.picked.emit(
                nearest(self._chances, Fraction(self._wanted.value(), 100), self._chase.setup.dc)
            )
