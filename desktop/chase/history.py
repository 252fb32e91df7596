"""The entries so far, newest first, each of which can be corrected or removed."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QAbstractItemView, QListWidget, QListWidgetItem

from desktop.chase.controller import ChaseController
from desktop.chase.correcting import open_correction
from desktop.widgets.text import tooltip
from rules.chase.pace import head_start_reason
from rules.chase.telling import Teller

_MARKS = {"success": "● ", "failure": "◆ ", None: ""}


class History(QListWidget):
    def __init__(self, controller: ChaseController) -> None:
        super().__init__()
        self._controller = controller
        self.setAccessibleName("Entries")
        self.setWordWrap(True)
        self.setAlternatingRowColors(True)
        self.setMinimumHeight(self.fontMetrics().height() * 3)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        correct, remove = QAction("Correct…", self), QAction("Remove", self)
        remove.setShortcut(QKeySequence.StandardKey.Delete)
        remove.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        correct.triggered.connect(self.correct)
        remove.triggered.connect(self.remove)
        self.addActions([correct, remove])
        self.itemDoubleClicked.connect(self.correct)

    def redraw(self) -> None:
        setup = self._controller.chase.setup
        teller = Teller(setup)
        self.clear()
        for step in reversed(self._controller.played.steps):
            item = QListWidgetItem(_MARKS[step.mark] + teller.step(step), self)
            item.setToolTip(tooltip(*teller.reasons(step)))
            font = item.font()
            font.setItalic(bool(step.void))
            item.setFont(font)
        QListWidgetItem(head_start_reason(setup), self).setFlags(Qt.ItemFlag.ItemIsEnabled)

    def correct(self) -> None:
        if self._index >= 0:
            self._controller.session.attempt(lambda: open_correction(self, self._controller, self._index))

    def remove(self) -> None:
        if self._index >= 0:
            self._controller.correct(self._index, None)

    @property
    def _index(self) -> int:
        """The selected entry, or else the newest. Negative for the head start, which is no entry."""
        return len(self._controller.chase.entries) - 1 - max(0, self.currentRow())
