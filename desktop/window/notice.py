"""The strip that says why something was refused, without taking the keyboard as a dialog would."""

from PySide6.QtWidgets import QFrame

from desktop.widgets.controls import button, row
from desktop.widgets.text import Label


class Notice(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self.message = Label(tone="bad", bold=True, wrap=True)
        self.message.setAccessibleName("Why it was refused")
        layout = row(margin=6)
        layout.addWidget(self.message, 1)
        layout.addWidget(button("Dismiss", self.hide))
        self.setLayout(layout)
        self.hide()

    def tell(self, message: str) -> None:
        self.message.setText(message)
        self.show()
