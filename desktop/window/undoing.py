"""The Undo and Redo items, which name the step that they would take."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QKeySequence

from desktop.session import Session
from desktop.shell import Command, Shell
from desktop.widgets.text import caption

_TITLE_WIDTH = 320


class UndoCommands(QObject):
    def __init__(self, session: Session, shell: Shell) -> None:
        super().__init__(shell)
        self._campaign, self._metrics = session.campaign, shell.window.fontMetrics()
        self._undo, self._redo = shell.add_commands(
            "Edit",
            Command("Undo", session.undo, QKeySequence.StandardKey.Undo),
            Command("Redo", session.redo, QKeySequence.StandardKey.Redo),
        )
        session.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        for action, verb, title in (
            (self._undo, "Undo", self._campaign.undo_title),
            (self._redo, "Redo", self._campaign.redo_title),
        ):
            short = self._metrics.elidedText(title or "", Qt.TextElideMode.ElideRight, _TITLE_WIDTH)
            action.setText(f"{verb}: {caption(short)}" if title else verb)
            action.setEnabled(title is not None)
