"""The Prep tab."""

from PySide6.QtWidgets import QWidget

from desktop.session import Session
from desktop.shell import Shell


class PrepTab(QWidget):
    def __init__(self, session: Session, shell: Shell) -> None:
        super().__init__()
