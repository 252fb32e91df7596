"""The live table."""

from PySide6.QtCore import QObject

from desktop.session import Session
from desktop.shell import Shell


class LiveTable(QObject):
    def __init__(self, session: Session, shell: Shell, port: int | None) -> None:
        super().__init__(shell)
