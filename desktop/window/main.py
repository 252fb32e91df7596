"""The main window: it lays out the features and holds no game state."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence, QPaintEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow, QTabWidget, QWidget

from desktop.house_rules.commands import HouseRules
from desktop.movement.tab import MovementTab
from desktop.preferences import preferences
from desktop.roster.panel import RosterPanel
from desktop.session import Session
from desktop.shell import Command, Shell
from desktop.widgets.controls import column, panel
from desktop.window.help import add_help_commands
from desktop.window.log import LogView
from desktop.window.notice import Notice
from desktop.window.themes import add_theme_menu
from desktop.window.undoing import UndoCommands

_FIRST_SIZE = 1200, 760
_DOCK_WIDTHS = [160, 190]
_MESSAGE_MS = 8000


class MainWindow(QMainWindow):
    def __init__(self, session: Session, port: int | None = None) -> None:
        super().__init__()
        self.session, self._port = session, port
        self._load_when_painted = False
        self.setWindowTitle(f"{session.campaign.path.stem} – Headlong")
        self.setAcceptDrops(True)
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName("Tabs")
        self.tabs.setDocumentMode(True)
        self.notice = Notice(session)
        banners = column(self.notice)
        layout = column(banners)
        layout.addWidget(self.tabs, 1)
        self.setCentralWidget(panel(layout))
        self.statusBar().setSizeGripEnabled(False)
        self.shell = Shell(self, self.tabs, banners)

        UndoCommands(session, self.shell)
        self.roster = RosterPanel(session, self.shell)
        self.log = LogView(session, self.shell)
        self.movement = MovementTab(session, self.shell)
        self.tabs.addTab(self.movement, "Movement")
        docks = [
            self._dock("Roster", self.roster, Qt.DockWidgetArea.LeftDockWidgetArea, "Ctrl+Shift+R"),
            self._dock("Log", self.log, Qt.DockWidgetArea.RightDockWidgetArea, "Ctrl+Shift+L"),
        ]
        self.resizeDocks(docks, _DOCK_WIDTHS, Qt.Orientation.Horizontal)
        self._restore_layout()
        session.announced.connect(self._announce)

    def load_after_first_paint(self) -> None:
        self._load_when_painted = True

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._load_when_painted:
            self._load_when_painted = False
            QTimer.singleShot(0, self, self.finish_loading)

    def finish_loading(self) -> None:
        """Add all that the first paint does not need."""
        from desktop.chase.tab import ChaseTab
        from desktop.importing.importer import Importer
        from desktop.jumping.tab import JumpingTab
        from desktop.live.table import LiveTable
        from desktop.prep.tab import PrepTab

        self.jumping = JumpingTab(self.session, self.shell)
        self.chase = ChaseTab(self.session, self.shell)
        self.prep = PrepTab(self.session, self.shell)
        for tab, title in ((self.jumping, "Jumping"), (self.chase, "Chase"), (self.prep, "Prep")):
            self.tabs.addTab(tab, title)
        self.importer = Importer(self.session, self.shell)
        self.live = LiveTable(self.session, self.shell, self._port)
        HouseRules(self.session, self.shell)
        tab_commands = (
            Command(self.tabs.tabText(index), partial(self.tabs.setCurrentIndex, index), f"Ctrl+{index + 1}")
            for index in range(self.tabs.count())
        )
        self.shell.add_commands("View", *tab_commands)
        add_theme_menu(self.shell)
        self.shell.add_commands("File", Command("Quit", self.close, "Ctrl+Q"))
        add_help_commands(self.shell)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        urls = event.mimeData().urls()
        self.shell.files_dropped.emit([Path(url.toLocalFile()) for url in urls if url.isLocalFile()])

    def closeEvent(self, event: QCloseEvent) -> None:
        stored = preferences()
        stored.setValue("window/geometry", self.saveGeometry())
        stored.setValue("window/docks", self.saveState())
        self.shell.closing.emit()
        super().closeEvent(event)

    def _announce(self, message: str) -> None:
        self.statusBar().showMessage(message, _MESSAGE_MS)

    def _dock(self, title: str, content: QWidget, area: Qt.DockWidgetArea, shortcut: str) -> QDockWidget:
        dock = QDockWidget(title, self)
        dock.setObjectName(title)
        dock.setWidget(content)
        self.addDockWidget(area, dock)
        dock.toggleViewAction().setShortcut(QKeySequence(shortcut))
        self.shell.menu("View").addAction(dock.toggleViewAction())
        return dock

    def _restore_layout(self) -> None:
        stored = preferences()
        if stored.contains("window/geometry") and stored.contains("window/docks"):
            self.restoreGeometry(stored.value("window/geometry"))
            self.restoreState(stored.value("window/docks"))
        else:
            room = self.screen().availableSize()
            self.resize(min(_FIRST_SIZE[0], room.width()), min(_FIRST_SIZE[1], room.height()))
