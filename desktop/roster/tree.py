"""The list of the scene's tokens and the roster's creatures."""

from collections.abc import Sequence

from PySide6.QtCore import QMimeData, QSignalBlocker, Qt
from PySide6.QtWidgets import QAbstractItemView, QTreeWidget, QTreeWidgetItem

from desktop.roster.modifiers import KIND_NAMES
from desktop.widgets.dragging import CREATURE_MIME
from desktop.widgets.text import tooltip
from rules.creature import PARTY, Creature
from rules.units import Units, length

_ID = Qt.ItemDataRole.UserRole


class RosterTree(QTreeWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Roster")
        self.setHeaderHidden(True)
        self.setIndentation(10)
        self.setUniformRowHeights(True)
        self.setDragDropMode(QAbstractItemView.DragDropMode.DragOnly)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._tokens, self._party, self._others = map(self._heading, ("In play", "Party", "Others"))
        self._items: dict[str, QTreeWidgetItem] = {}

    @property
    def selected_ids(self) -> list[str]:
        return [item.data(0, _ID) for item in self.selectedItems() if not item.isHidden()]

    def show_tokens(self, sheets: Sequence[Creature], units: Units) -> None:
        self._fill(self._tokens, sheets, units)

    def show_creatures(self, sheets: Sequence[Creature], units: Units) -> None:
        self._fill(self._party, [sheet for sheet in sheets if sheet.side == PARTY], units)
        self._fill(self._others, [sheet for sheet in sheets if sheet.side != PARTY], units)

    def show_selected(self, creature_id: str) -> None:
        if creature_id in self.selected_ids:
            return
        with QSignalBlocker(self):
            self.clearSelection()
            if item := self._items.get(creature_id):
                self.setCurrentItem(item)

    def filter(self, text: str) -> None:
        for item in self._items.values():
            item.setHidden(text.casefold() not in item.text(0).casefold())

    def mimeData(self, items: Sequence[QTreeWidgetItem]) -> QMimeData:
        data = QMimeData()
        data.setData(CREATURE_MIME, items[0].data(0, _ID).encode())
        return data

    def _heading(self, title: str) -> QTreeWidgetItem:
        item = QTreeWidgetItem(self, [title])
        item.setFlags(Qt.ItemFlag.ItemIsEnabled)
        font = self.font()
        font.setBold(True)
        item.setFont(0, font)
        item.setExpanded(True)
        return item

    def _fill(self, heading: QTreeWidgetItem, sheets: Sequence[Creature], units: Units) -> None:
        """Rows that stay are kept, so that a move in Foundry doesn't disturb a click or the scrolling."""
        sheets = sorted(sheets, key=lambda sheet: (sheet.side != PARTY, sheet.label.casefold()))
        items = [item for index in range(heading.childCount()) if (item := heading.child(index))]
        with QSignalBlocker(self):
            if [item.data(0, _ID) for item in items] != [sheet.id for sheet in sheets]:
                self._items = {key: item for key, item in self._items.items() if item.parent() is not heading}
                heading.takeChildren()
                items = [QTreeWidgetItem(heading) for _ in sheets]
            for item, sheet in zip(items, sheets, strict=True):
                self._items[sheet.id] = item
                marks = [*sheet.conditions, *(["check"] if sheet.doubts else [])]
                item.setText(0, sheet.label + (f" ({', '.join(marks)})" if marks else ""))
                item.setData(0, _ID, sheet.id)
                item.setToolTip(0, tooltip(*_summary(sheet, units)))
                if heading is self._tokens:
                    item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsDragEnabled)
        heading.setHidden(not sheets)


def _summary(sheet: Creature, units: Units) -> list[str]:
    speeds = ", ".join(f"{speed} {length(feet, units)}" for speed, feet in sheet.speeds.items() if feet)
    lines = [sheet.label, f"{sheet.size.capitalize()}, Strength {sheet.score('str')}, {speeds or 'no speed'}"]
    if sheet.hit_points:
        lines.append(f"{sheet.hit_points.value} of {sheet.hit_points.maximum} hit points")
    return [*lines, *(KIND_NAMES[modifier.kind] for modifier in sheet.modifiers), *sheet.doubts]
