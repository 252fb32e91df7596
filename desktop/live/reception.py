"""What each of Foundry's reports does to the campaign and the view."""

from bridge.importers.imported import source_id
from bridge.protocol.reports import CombatChanged, SceneChanged, ScenePicture, SelectionChanged, TokenMoved
from bridge.translate.originals import foundry_id
from bridge.translate.reports import Showing
from desktop.campaign.documents import SCENES, TOKENS
from desktop.live.combat import follow_turn
from desktop.live.documents import FIGHTS, live_scene
from desktop.live.follower import Follower
from desktop.live.outbox import Outbox
from desktop.live.refereeing import Referee
from desktop.session import Session

News = Showing | SceneChanged | ScenePicture | TokenMoved | CombatChanged | SelectionChanged | None


class Reception:
    def __init__(self, session: Session, outbox: Outbox, referee: Referee) -> None:
        self._session, self._campaign, self._referee = session, session.campaign, referee
        self._follower = Follower(session.campaign, lambda: outbox.busy_tokens)

    def take(self, news: News) -> None:
        if news is None:
            self._follower.scene_id = ""
        elif isinstance(news, Showing):
            self._show(news)
        elif (scene := self._campaign[SCENES].get(self._follower.scene_id)) and news.scene_id == foundry_id(
            scene.id
        ):
            match news:
                case SceneChanged():
                    self._follower.amend(news, scene)
                case ScenePicture():
                    self._follower.picture(news, scene)
                case TokenMoved() if scene.id in self._campaign[FIGHTS]:
                    if live := live_scene(self._campaign, scene.id):
                        self._referee.judge(news, live)
                case CombatChanged():
                    self._follow_combat(scene.id, news)
                case SelectionChanged(token_ids=(first, *_)):
                    self._select(source_id(scene.id, first))

    def _show(self, showing: Showing) -> None:
        """A rehearsal is never interrupted, and a reload of the page leaves the view where the GM put it."""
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
