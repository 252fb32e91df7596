"""The state of the link, in the window's bar."""

from collections.abc import Callable

from PySide6.QtCore import Qt

from bridge.link.state import LinkState
from desktop.widgets.buttons import Button
from desktop.widgets.text import tooltip
from desktop.widgets.theme import set_look


class LinkBadge(Button):
    def __init__(self, set_up: Callable[[], object]) -> None:
        super().__init__("State of the link to Foundry", set_up)
        self.setFlat(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setText("○ Not linked")

    def show_state(self, state: LinkState) -> None:
        table = state.table
        self.setText("● Linked" if table else "◐ Pairing" if state.prompt else "○ Not linked")
        self.setToolTip(tooltip(f"Linked to “{table.title}”" if table else "Link to Foundry"))
        set_look(self, "linked" if table else "")
