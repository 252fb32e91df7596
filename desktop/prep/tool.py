"""What the Prep tab's tools have in common."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from desktop.map.view import MapView, Pointer
from desktop.session import Session


class PrepTool(QObject):
    """Only the tool in use hears of the map, and it draws on the overlay named "tool"."""

    drags = False  # Whether a left drag is its own, and does not pan.

    def __init__(self, session: Session, view: MapView) -> None:
        super().__init__(view)
        self.session, self.map = session, view
        self.controls, self.below = QWidget(), QWidget()

    def refresh(self) -> None:
        """It has been picked up, or the campaign has changed."""

    def hover(self, pointer: Pointer | None) -> None:
        """The pointer has moved, with no button down."""

    def click(self, pointer: Pointer) -> None:
        """The left button, with no drag."""

    def right_click(self, pointer: Pointer) -> None:
        """The right button, with no drag."""

    def drag(self, pointer: Pointer) -> None:
        """Also for the press that starts it."""

    def release(self, pointer: Pointer) -> None:
        """The drag is over."""

    def cancel(self) -> None:
        """Drop whatever is half done."""
