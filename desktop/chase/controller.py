"""The chase on view, and the one way in which the tab's parts change it."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QObject, Signal

from desktop.campaign.actions import Action
from desktop.campaign.campaign import Touched
from desktop.campaign.documents import TABLES, Change
from desktop.chase import actions
from desktop.chase.documents import CHASE_ON_VIEW, CHASES, chase_on_view, expected_table, viewing
from desktop.session import Session
from rules.chase.record import Chase, Entry
from rules.chase.replay import Replay, replay
from rules.chase.setup import Member
from rules.chase.tables import ComplicationTable


class ChaseController(QObject):
    changed = Signal()
    fight_began = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self.session, self.campaign = session, session.campaign
        self._played: Replay | None = None
        session.changed.connect(self._hear)

    @property
    def chase(self) -> Chase:
        return chase_on_view(self.campaign)

    @property
    def played(self) -> Replay:
        """Only a run has a replay."""
        chase = self.chase
        if self._played is None or self._played.chase is not chase:
            self._played = replay(chase, self._played)
        return self._played

    @property
    def odds_table(self) -> ComplicationTable | None:
        return expected_table(self.campaign, self.chase.setup)

    def view(self, chase_id: str) -> None:
        self.session.attempt(lambda: self.campaign.record([viewing(chase_id)]))

    def do(self, make: Callable[[], Action]) -> bool:
        """Make the action and commit it. If either is refused, the GM is told why."""
        return self.session.attempt(lambda: self.campaign.commit(make()))

    def play(self, *entries: Entry, also: Sequence[Change] = ()) -> bool:
        return self.do(lambda: actions.playing(self.campaign, self.played, entries, also))

    def toggle_hidden(self, member: Member) -> bool:
        return self.do(lambda: actions.hiding(self.campaign, self.chase, member, hidden=not member.hidden))

    def correct(self, index: int, entry: Entry | None) -> bool:
        return self.do(lambda: actions.correcting(self.campaign, self.played, index, entry))

    def start(self) -> bool:
        return self.do(lambda: actions.starting(self.campaign, self.chase))

    def _hear(self, touched: Touched) -> None:
        if touched.keys() & {CHASES.name, CHASE_ON_VIEW.name, TABLES.name}:
            self.changed.emit()
