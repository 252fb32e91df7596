"""The menu items for the house rules and their handout. Each loads its own code when first used."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog

from desktop.campaign.actions import Action
from desktop.campaign.documents import CREATURES
from desktop.session import Session
from desktop.shell import Command, Shell
from rules.creature import PARTY

if TYPE_CHECKING:
    from desktop.house_rules.handout import Handout


class HouseRules(QObject):
    def __init__(self, session: Session, shell: Shell) -> None:
        super().__init__(shell)
        self._session, self._window = session, shell.window
        shell.add_commands("Edit", Command("House rules…", self._choose, "Ctrl+R"))
        _, self._send_action = shell.add_commands(
            "Prep",
            Command("Save the handout as PDF…", self._print, "Ctrl+P"),
            Command("Send the handout to Foundry’s journal", self._send),
        )
        session.link_changed.connect(self._show_link)
        self._show_link()

    def _show_link(self) -> None:
        self._send_action.setEnabled(self._session.linked)

    def _choose(self) -> None:
        from desktop.house_rules.dialog import RulesDialog

        RulesDialog(self._session, self._window).open()

    def _print(self) -> None:
        from desktop.house_rules.printing import write_pdf

        name = QFileDialog.getSaveFileName(self._window, "Save the handout", "Handout.pdf", "PDF (*.pdf)")[0]
        if name and self._session.attempt(lambda: write_pdf(self._handout(), Path(name))):
            self._session.announced.emit(f"Saved {name}")

    def _send(self) -> None:
        self._session.commit(Action("Send the handout to Foundry", effects=[self._handout().journal]))

    def _handout(self) -> "Handout":
        from desktop.house_rules.handout import make_handout

        session = self._session
        # The live game's characters may be on the map alone, and their numbers are the fresher.
        sheets = [*session.campaign[CREATURES].values(), *(token.creature for token in session.tokens)]
        party = {sheet.label: sheet for sheet in sheets if sheet.side == PARTY and sheet.kind == "character"}
        return make_handout(session.rules, [party[name] for name in sorted(party, key=str.casefold)])
