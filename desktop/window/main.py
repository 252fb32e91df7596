"""The main window: it lays out the features and holds no game state."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import QDockWidget, QLabel, QMainWindow, QTabWidget, QWidget

from desktop.movement.tab import MovementTab
from desktop.session import Session
from desktop.shell import Command, Shell
from desktop.widgets.controls import column, panel
from desktop.window.notice import Notice


class MainWindow(QMainWindow):
    def __init__(self, session: Session, port: int | None = None) -> None:
        super().__init__()
        self.session, self._port = session, port
        self.setAcceptDrops(True)
        self.tabs = QTabWidget()
        self.tabs.setDocumentMode(True)
        self.notice = Notice()
        banners = column(self.notice)
        layout = column(banners)
        layout.addWidget(self.tabs, 1)
        self.setCentralWidget(panel(layout))
        self.shell = Shell(self, self.tabs, banners)
        self.shell.add_commands("Edit", Command("Undo", session.undo, QKeySequence.StandardKey.Undo))
        self.movement = MovementTab(session, self.shell)
        self.tabs.addTab(self.movement, "Movement")
        for area in (Qt.DockWidgetArea.LeftDockWidgetArea, Qt.DockWidgetArea.RightDockWidgetArea):
            dock = QDockWidget("Dock")
            inner: QWidget = QLabel()
            inner.setFixedWidth(170)
            dock.setWidget(inner)
            self.addDockWidget(area, dock)
        session.refused.connect(self.notice.tell)
        session.announced.connect(self.statusBar().showMessage)

    def finish_loading(self) -> None:
        """Add all that the first paint does not need."""
        from desktop.chase.tab import ChaseTab
        from desktop.editing.tab import PrepTab
        from desktop.importing.importer import Importer
        from desktop.jumping.tab import JumpingTab
        from desktop.live.table import LiveTable

        self.jumping = JumpingTab(self.session, self.shell)
        self.chase = ChaseTab(self.session, self.shell)
        self.prep = PrepTab(self.session, self.shell)
        for tab, title in ((self.jumping, "Jumping"), (self.chase, "Chase"), (self.prep, "Prep")):
            self.tabs.addTab(tab, title)
        self.importer = Importer(self.session, self.shell)
        self.live = LiveTable(self.session, self.shell, self._port)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        urls = event.mimeData().urls()
        self.shell.files_dropped.emit([Path(url.toLocalFile()) for url in urls if url.isLocalFile()])

    def closeEvent(self, event: QCloseEvent) -> None:
        self.shell.closing.emit()
        super().closeEvent(event)
