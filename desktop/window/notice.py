"""The strip that says why something was refused, without taking the keyboard as a dialog would."""

from PySide6.QtWidgets import QFrame

from desktop.campaign.campaign import LOG, Touched
from desktop.session import Session
from desktop.widgets.controls import button, row
from desktop.widgets.text import Label


class Notice(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self.message = Label(tone="bad", bold=True, wrap=True)
        self.message.setAccessibleName("Why it was refused")
        layout = row(margin=6)
        layout.addWidget(self.message, 1)
        layout.addWidget(button("Dismiss", self.hide))
        self.setLayout(layout)
        self.hide()
        session.refused.connect(self.tell)
        session.changed.connect(self._follow)

    def tell(self, message: str) -> None:
        self.message.setText(message)
        self.show()

    def _follow(self, touched: Touched) -> None:
        if LOG in touched:  # The GM has moved on.
            self.hide()
