"""The short guide that Help opens."""

from importlib.resources import files

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from desktop import VERSION
from desktop.home import home
from desktop.shell import Command, Shell
from desktop.widgets.controls import STRETCH, button, column, row
from desktop.widgets.text import Label


def add_help_commands(shell: Shell) -> None:
    shell.add_commands(
        "Help",
        Command("Guide", lambda: Guide(shell.window).show(), "F1"),
        Command("Show Headlong’s folder", lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(home()))),
    )


class Guide(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Guide")
        self.text = QTextBrowser()
        self.text.setAccessibleName("Guide")
        self.text.setOpenExternalLinks(True)
        self.text.document().setDocumentMargin(14)
        self.text.setMarkdown((files("resources") / "guide.md").read_text("utf-8"))
        footer = row(Label(f"Headlong {VERSION}", tone="muted"), STRETCH, button("Close", self.close))
        self.setLayout(column(self.text, footer, margin=10))
        self.resize(640, 560)
