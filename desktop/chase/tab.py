"""The Chase tab: the list of chases, and the one on view being set up or played."""

from collections.abc import Callable
from functools import cached_property

from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtWidgets import QAbstractButton, QMenu, QWidget

from desktop.campaign.campaign import Touched
from desktop.campaign.documents import CREATURES, SETUP, TOKENS, new_id
from desktop.chase import actions
from desktop.chase.controller import ChaseController
from desktop.chase.documents import CHASES
from desktop.chase.players_view import PlayersView
from desktop.chase.playing import PlayPage
from desktop.chase.preparing import SetupPage
from desktop.chase.table_editor import TableEditor
from desktop.session import Session
from desktop.shell import Command, Shell
from desktop.widgets.controls import Choice, button, column, row
from rules.chase.record import Chase
from rules.chase.replay import replay
from rules.chase.telling import Teller


class ChaseTab(QWidget):
    def __init__(self, session: Session, shell: Shell) -> None:
        super().__init__()
        controller = self._controller = ChaseController(session, self)
        self._editing = ""  # The run whose set-up is open.
        self._listed: dict[str, tuple[Chase, str]] = {}
        self._chases: Choice[str] = Choice("Chases")
        self._chases.activated.connect(lambda: self._view(self._chases.value))
        self._edit_button = button("Set-up", self._edit, tip="Change this chase as it runs")
        self._setup, self._play = SetupPage(controller), PlayPage(controller)
        self._setup.finished.connect(self._resume)
        more = button("More", lambda: None)
        more.setMenu(QMenu(more))
        more.menu().addActions(self._add_commands(shell))
        bar = row(
            self._chases,
            button("New", self._new),
            self._edit_button,
            button("Players' view", self._show_players),
            more,
        )
        bar.setStretch(0, 1)
        self.setLayout(column(bar, self._setup, self._play, margin=8))
        self._play.hide()
        controller.changed.connect(self._redraw)
        session.changed.connect(self._hear)
        shell.closing.connect(self._close)

    def showEvent(self, event: QShowEvent) -> None:
        self._setup.offer_creatures()
        self._redraw()

    @cached_property
    def players_view(self) -> PlayersView:
        return PlayersView(self._controller, self)

    @cached_property
    def table_editor(self) -> TableEditor:
        return TableEditor(self._controller.session, self)

    def _add_commands(self, shell: Shell) -> list[QAction]:
        """Returns those that have no button of their own."""
        play, attempt = self._play, self._play.attempt
        shell.add_commands(
            "Chase",
            Command("New chase", self._new, "N"),
            Command("Start or roll", self._press_primary, "R"),
            Command("Ask in Foundry", _pressing(attempt.rolls.ask_button), "A"),
            Command("Grant a success", _pressing(attempt.success), "S"),
            Command("Grant a failure", _pressing(attempt.failure), "F"),
            Command("Leap in the chase…", _pressing(attempt.leap), "J"),
            Command("End the side's turn, or skip the complication", self._in_play(play.move_on), "E"),
            Command("Choose a complication…", _pressing(play.round_end.choose), "C"),
            Command("Correct an entry…", self._in_play(play.history.correct), "F2"),
            tab=self,
        )
        shell.add_commands(
            "Chase",
            Command("Split the chase…", _pressing(play.split), "X"),
            Command("Next group", self._in_play(play.next_pursuit), "G"),
            Command("Rejoin…", _pressing(play.rejoin), "Shift+X"),
            Command("End the chase by decree…", _pressing(play.decree), "D"),
            Command("Players' view", self._show_players, "V"),
            tab=self,
        )
        return shell.add_commands(
            "Chase",
            Command("Complication tables…", self._show_tables, "T"),
            Command("Delete this chase", self._delete),
            tab=self,
        )

    def _hear(self, touched: Touched) -> None:
        if self._setup.isVisible() and touched.keys() & {CREATURES.name, TOKENS.name, SETUP.name}:
            self._setup.offer_creatures()
            if SETUP.name in touched:
                self._setup.preview()

    def _redraw(self) -> None:
        chase = self._controller.chase
        playing = chase.stage == "run" and chase.id != self._editing
        # Hiding a box that is being typed in saves it, so the page must hold this chase before it hides.
        if not playing or not self._setup.isHidden():
            self._setup.redraw()
        if playing:
            self._play.redraw()
        else:
            self._play.leave()
            if self._setup.isHidden():
                self._setup.offer_creatures()
        self._setup.setVisible(not playing)
        self._play.setVisible(playing)
        self._edit_button.setVisible(playing)
        listed = {**self._controller.campaign[CHASES], chase.id: chase}
        self._chases.set_options({each.id: self._caption(each) for each in reversed(listed.values())})
        self._chases.set_value(chase.id)

    def _caption(self, chase: Chase) -> str:
        """Remembered, since only a replay tells whether a run is over."""
        if self._listed.get(chase.id, (None, ""))[0] is not chase:
            teller, name, state = Teller(chase.setup), chase.setup.name, str(chase.stage)
            if chase.stage == "run":
                state = "over" if replay(chase).over else "running"
            quarry = teller.names(chase.setup.runners("quarry"), "")
            self._listed[chase.id] = (
                chase,
                f"{name or (f'After {quarry}' if quarry else 'New chase')} ({state})",
            )
        return self._listed[chase.id][1]

    def _view(self, chase_id: str) -> None:
        self._save_typing()
        self._editing = ""
        self._controller.view(chase_id)

    def _new(self) -> None:
        self._view(new_id())

    def _edit(self) -> None:
        self._editing = self._controller.chase.id
        self._redraw()

    def _resume(self) -> None:
        self._editing = ""
        self._redraw()

    def _delete(self) -> None:
        if self._controller.chase.id in self._controller.campaign[CHASES]:
            self._controller.do(lambda: actions.deleting(self._controller.campaign, self._controller.chase))

    def _press_primary(self) -> None:
        if self._play.isVisible():
            self._play.press_primary()
        else:
            self._setup.primary.click()

    def _in_play(self, run: Callable[[], object]) -> Callable[[], object]:
        return lambda: self._play.isVisible() and run()

    def _show_players(self) -> None:
        self.players_view.show()
        self.players_view.redraw()
        self.players_view.raise_()

    def _show_tables(self) -> None:
        self.table_editor.show_table(self._controller.chase.setup.table_id)

    def _save_typing(self) -> None:
        if self._setup.isVisible():
            self._setup.save_typing()

    def _close(self) -> None:
        self._save_typing()
        for window in self.findChildren(QWidget):
            if window.isWindow():
                window.close()


def _pressing(target: QAbstractButton) -> Callable[[], object]:
    """A shortcut does what its button would, and nothing while that is out of sight."""
    return lambda: target.click() if target.isVisible() else None
