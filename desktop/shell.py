"""What the main window offers to the features that live in it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, get_args

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QTabWidget, QVBoxLayout, QWidget

MenuName = Literal["File", "Edit", "View", "Move", "Jump", "Chase", "Prep", "Foundry", "Help"]

_MENU_TITLES: dict[MenuName, str] = {"Foundry": "F&oundry"}


@dataclass(frozen=True)
class Command:
    text: str
    run: Callable[[], object]
    shortcut: str | QKeySequence.StandardKey = ""  # Qt turns Ctrl into Command on macOS.


class Shell(QObject):
    files_dropped = Signal(list)  # Of Path.
    import_requested = Signal()
    place_requested = Signal(str)  # A roster entry should go on the map.
    foundry_search_requested = Signal(str)
    closing = Signal()  # The campaign is still open: stop threads and servers now.

    def __init__(self, window: QMainWindow, tabs: QTabWidget, banners: QVBoxLayout) -> None:
        super().__init__(window)
        self.window = window
        self._tabs, self._banners = tabs, banners
        self._tab_of: dict[QAction, QWidget] = {}
        self._menus = {
            name: window.menuBar().addMenu(_MENU_TITLES.get(name, f"&{name}")) for name in get_args(MenuName)
        }
        tabs.currentChanged.connect(self._arm_shortcuts)

    def menu(self, name: MenuName) -> QMenu:
        return self._menus[name]

    def add_commands(self, menu: MenuName, *commands: Command, tab: QWidget | None = None) -> list[QAction]:
        """Add a group to a menu. With a tab, its shortcuts work only while that tab is in front."""
        self._menus[menu].addSeparator()
        actions = [self._action(command, tab) for command in commands]
        self._menus[menu].addActions(actions)
        self._arm_shortcuts()
        return actions

    def add_status(self, widget: QWidget) -> None:
        self.window.statusBar().addPermanentWidget(widget)

    def add_banner(self, widget: QWidget) -> None:
        """A strip above the tabs. Hide it while it has nothing to say."""
        self._banners.addWidget(widget)

    def show_tab(self, tab: QWidget | Literal["Movement"]) -> None:
        self._tabs.setCurrentIndex(0 if isinstance(tab, str) else self._tabs.indexOf(tab))

    def _action(self, command: Command, tab: QWidget | None) -> QAction:
        def run() -> None:
            if tab:
                self.show_tab(tab)
            command.run()

        action = QAction(command.text, self.window)
        if isinstance(command.shortcut, str):
            action.setShortcut(QKeySequence(command.shortcut))
        else:
            action.setShortcuts(command.shortcut)
        action.triggered.connect(run)
        if tab:
            self._tab_of[action] = tab
        return action

    def _arm_shortcuts(self) -> None:
        # Narrowing the context keeps a shortcut shown in its menu while it is off.
        for action, tab in self._tab_of.items():
            in_front = tab is self._tabs.currentWidget()
            context = Qt.ShortcutContext
            action.setShortcutContext(context.WindowShortcut if in_front else context.WidgetShortcut)
