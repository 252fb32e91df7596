"""The dialog for a pasted stat block."""

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from bridge.importers.imported import Imported
from bridge.importers.reading import naming
from bridge.importers.stat_blocks import creature_from_stat_block
from desktop.importing.merging import importing
from desktop.session import Session
from desktop.widgets.dialog import EntryDialog


class StatBlockDialog(EntryDialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent, "Paste a stat block", "Import")
        self._session = session
        self._text = QPlainTextEdit(
            placeholderText="Paste it here, from its name down, in the 2014 or 2024 layout."
        )
        self._text.setAccessibleName("Stat block")
        self._text.setTabChangesFocus(True)
        self.present(self._text)

    def confirm(self) -> bool:
        with naming("The stat block"):
            creature = creature_from_stat_block(self._text.toPlainText())
        campaign = self._session.campaign
        campaign.commit(importing(campaign, Imported(creatures={creature.id: creature})))
        self._session.select(creature.id)
        return True
