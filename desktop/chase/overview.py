"""Who is where: the pursuits side by side, and the members of one."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QListView, QListWidget, QListWidgetItem, QPushButton, QSizePolicy, QWidget

from desktop.chase.drawings import TrackView
from desktop.widgets.controls import column, row
from desktop.widgets.text import Label, ShortLabel, tooltip
from rules.chase.pace import pace_of
from rules.chase.pursuit import Pursuit
from rules.chase.setup import Member, Side
from rules.chase.telling import Teller

_MOST_LINES = 3


def pursuit_tile(
    pursuit: Pursuit, teller: Teller, standing: str, pick: Callable[[], object], *, current: bool
) -> QPushButton:
    tile, track = QPushButton(), TrackView(labelled=False)
    track.show_pursuit(pursuit)
    name = ShortLabel(teller.group(pursuit, pursuit.lead.side), bold=current)
    layout = column(name, row(track, Label(standing)), margin=5)
    layout.setSpacing(0)
    tile.setLayout(layout)
    tile.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    tile.setFixedHeight(layout.sizeHint().height())
    tile.setAccessibleName(teller.matchup(pursuit))
    tile.setToolTip(tooltip(teller.matchup(pursuit), teller.headline(pursuit)))
    tile.setCheckable(True)
    tile.setChecked(current)
    tile.clicked.connect(pick)
    return tile


class RunnerList(QWidget):
    """One side's members, with a tick on each that has acted this round."""

    picked = Signal(str)

    def __init__(self, side: Side) -> None:
        super().__init__()
        self._side = side
        self._title = ShortLabel()
        self._list = _FlowList()
        self._list.setAccessibleName(side.capitalize())
        self._list.itemClicked.connect(self._pick)
        self._list.stepped.connect(self._pick)
        layout = column(self._title, self._list)
        layout.setSpacing(1)
        layout.addStretch(1)
        self.setLayout(layout)

    def show_pursuit(self, pursuit: Pursuit, current: Member | None) -> None:
        total, on_turn = pursuit.initiative.get(self._side), pursuit.turn == self._side
        initiative = "" if total is None else f", initiative {total}"
        self._title.setText(f"{'▶ ' if on_turn else ''}{self._side.capitalize()}{initiative}")
        self._title.set_tone("text" if on_turn else "muted")
        self._list.clear()
        for member in pursuit.setup.runners(self._side):
            acted = member.id in pursuit.acted and pursuit.phase != "over"
            item = QListWidgetItem(f"{'✓' if acted else '○'} {member.name} ", self._list)
            item.setData(Qt.ItemDataRole.UserRole, member.id)
            state = "Has acted this round." if acted else "Has not acted."
            item.setToolTip(tooltip(state, f"Pace {pace_of(member, pursuit.setup)}"))
            if current and member.id == current.id:
                self._list.setCurrentItem(item)
        self._list.fit()

    def _pick(self, item: QListWidgetItem) -> None:
        self.picked.emit(item.data(Qt.ItemDataRole.UserRole))


class _FlowList(QListWidget):
    """Names run on like words, and it is as tall as they need."""

    stepped = Signal(QListWidgetItem)

    def __init__(self) -> None:
        super().__init__()
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setSpacing(2)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def fit(self) -> None:
        tops = {self.visualItemRect(self.item(index)).top() for index in range(self.count())}
        line = max(self.sizeHintForRow(0), self.fontMetrics().height()) + 2 * self.spacing()
        self.setFixedHeight(min(_MOST_LINES, max(1, len(tops))) * line + 2 * self.frameWidth() + 2)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.doItemsLayout()
        self.fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        for item in self.selectedItems():
            self.stepped.emit(item)
