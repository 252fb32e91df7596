"""The Movement tab."""

from PySide6.QtWidgets import QWidget

from desktop.session import Session
from desktop.shell import Shell


class MovementTab(QWidget):
    def __init__(self, session: Session, shell: Shell) -> None:
        super().__init__()
