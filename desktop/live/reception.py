"""What each of Foundry's reports does to the campaign and the view."""

from functools import partial

from bridge.importers.imported import source_id
from bridge.importers.reading import naming
from bridge.protocol.reports import (
    CombatChanged,
    Report,
    SceneChanged,
    ScenePicture,
    SceneShown,
    SelectionChanged,
    TokenArt,
    TokenMoved,
)
from bridge.translate.originals import foundry_id
from bridge.translate.reports import Showing, showing_of
from desktop.campaign.campaign import Touched
from desktop.campaign.documents import SCENES, TOKENS
from desktop.live.combat import follow_turn
from desktop.live.connection import Connection
from desktop.live.documents import FIGHTS, live_scene
from desktop.live.follower import Follower, after
from desktop.live.outbox import Outbox
from desktop.live.refereeing import Referee
from desktop.session import Session
from rules.errors import HeadlongError


class Reception:
    def __init__(self, session: Session, connection: Connection, outbox: Outbox, referee: Referee) -> None:
        self._session, self._campaign = session, session.campaign
        self._connection, self._referee = connection, referee
        self._follower = Follower(session.campaign, outbox)
        self._combat: CombatChanged | None = None  # The latest report on the scene that Foundry shows.

    def take(self, report: Report) -> None:
        showing, table = self._follower.showing, self._connection.state.table
        if isinstance(report, SceneShown):
            if table:
                self._connection.meanwhile(partial(_translated, report, table.world), self._show)
        elif showing and report.scene_id == foundry_id(showing.scene.id):
            self._take_about(showing, report)

    def catch_up(self, touched: Touched) -> None:
        """Called after each undo and redo."""
        if self._session.linked:
            self._follower.catch_up(touched)
            if self._combat and self._follower.scene_id in self._campaign[SCENES]:
                self._follow_combat(self._follower.scene_id, self._combat)

    def _take_about(self, showing: Showing, report: Report) -> None:
        scene = self._campaign[SCENES].get(showing.scene.id)
        match report:
            case SceneChanged() if report.regions:
                amend = partial(self._follower.amend, report)
                self._connection.meanwhile(partial(after, showing, report), amend)
            case SceneChanged():
                self._follower.amend(report, after(showing, report))
            case CombatChanged():
                self._combat = report
                if scene:
                    self._follow_combat(scene.id, report)
            case ScenePicture() if scene:
                self._follower.picture(report, scene)
            case TokenArt() if scene:
                self._follower.art(report, scene)
            case TokenMoved() if scene and scene.id in self._campaign[FIGHTS]:
                if live := live_scene(self._campaign, scene.id):
                    self._referee.judge(report, live)
            case SelectionChanged(token_ids=(first, *_)):
                self._select(source_id(showing.scene.id, first))

    def _show(self, showing: Showing | HeadlongError | None) -> None:
        """A rehearsal is never interrupted, and a reload of the page leaves the view where the GM put it."""
        self._combat = None
        if not isinstance(showing, Showing):
            self._follower.showing = None
            if showing:
                raise showing
            return
        is_new, on_view = showing.scene.id != self._follower.scene_id, self._session.scene
        self._follower.show(showing)
        if is_new and not (on_view and (on_view.rehearsal_of or on_view.id == showing.scene.id)):
            self._session.view(showing.scene.id)

    def _follow_combat(self, scene_id: str, news: CombatChanged) -> None:
        before = self._campaign[FIGHTS].get(scene_id)
        if changes := follow_turn(self._campaign, scene_id, news.turn):
            self._campaign.record(changes)
        now = self._campaign[FIGHTS].get(scene_id)
        if (before and (before.turn.round, before.turn.token_id)) != (
            now and (now.turn.round, now.turn.token_id)
        ):
            self._referee.new_turn()
            self._select(now.turn.token_id if now else "")

    def _select(self, token_id: str) -> None:
        session, token = self._session, self._campaign[TOKENS].get(token_id)
        if token and session.scene and token.scene_id == session.scene.id:
            if token.level and token.level != session.level:
                session.view(token.scene_id, token.level)
            session.select(token.id)


def _translated(report: SceneShown, world: str) -> Showing | HeadlongError | None:
    """A refusal is returned, since the scene that was shown before must be let go of all the same."""
    try:
        with naming("Foundry's scene"):
            return showing_of(report, world)
    except HeadlongError as error:
        return error
