"""The import commands."""

from PySide6.QtCore import QObject

from desktop.session import Session
from desktop.shell import Shell


class Importer(QObject):
    def __init__(self, session: Session, shell: Shell) -> None:
        super().__init__(shell)
