"""Keeps each user's reach up to date in Foundry, and takes their clicks on it."""

from typing import TypeVar

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt

from bridge.importers.imported import source_id
from bridge.protocol.overlay import Go, Look, MayLook, Use
from bridge.protocol.pages import User
from desktop.campaign.documents import FIGHTS, TOKENS
from desktop.map.boards import Boards
from desktop.players.attempts import Attempt
from desktop.players.channel import Channel, RefusedWishError
from desktop.players.going import Going
from desktop.players.notices import Notices
from desktop.players.offers import RolledOffer, offers_of
from desktop.players.plans import Plan, plan
from desktop.players.questions import ViewQuestion, controls, may_look, questions
from desktop.players.trying import Trying
from desktop.session import Session
from desktop.widgets.background import Background
from rules.board.planner import Planner
from rules.errors import RuleError
from rules.token import Token

_Attempt = TypeVar("_Attempt", bound=Attempt)
_STALE = "Things have changed since you pointed. Try again."
_MOST_RECENT = 4


class Guide(QObject):
    def __init__(self, session: Session, channel: Channel, notices: Notices, parent: QObject) -> None:
        super().__init__(parent)
        self._session, self._channel, self._notices = session, channel, notices
        self._looks: dict[str, str] = {}  # By user, the token that they have asked to see.
        self._up = ""
        self._asked: dict[str, ViewQuestion] = {}
        self._plans: dict[str, Plan] = {}
        # By user, the last few plans since the mover did anything. A click may cross a newer one on its way.
        self._recent: dict[str, list[Plan]] = {}
        self._busy: set[str] = set()  # The tokens whose last attempt has not ended.
        # The plain move goes ahead of the window's own work, and never waits behind an older whole tree.
        self._plain_worker, self._whole_worker = Background(self, urgent=True), Background(self)
        for worker in (self._plain_worker, self._whole_worker):
            worker.refused.connect(lambda: self._show({}))
            worker.refused.connect(session.refused)
        self._is_due = False
        session.changed.connect(self._refresh_soon)
        channel.watch_users(self._refresh_soon)
        channel.listen(Look, self._look)
        channel.listen(Go, self._go)
        channel.listen(Use, self._use)

    @property
    def _scene_id(self) -> str:
        return source_id(self._channel.room.world, self._channel.room.scene_id)

    def _refresh_soon(self) -> None:
        """A turn's start comes as several changes, which need one answer. It goes before the next paint."""
        if not self._is_due:
            self._is_due = True
            QCoreApplication.postEvent(
                self, QEvent(QEvent.Type.User), Qt.EventPriority.HighEventPriority.value
            )

    def customEvent(self, event: QEvent) -> None:
        self._is_due = False
        self._refresh()

    def _questions(self) -> dict[str, ViewQuestion]:
        return questions(self._session, self._channel.room, self._looks)

    def _refresh(self) -> None:
        users = [user.id for user in self._channel.users if may_look(self._session, user)]
        self._channel.show("may-look", dict.fromkeys(users, MayLook()))
        fight = self._session.campaign[FIGHTS].get(self._scene_id)
        up, self._up = self._up, fight.order.up if fight else ""
        # A look that was never ended, as by a reload, must not hide the next turn's reach.
        self._looks = {user: each for user, each in self._looks.items() if user in users and up == self._up}
        if (asked := self._questions()) == self._asked:
            return
        self._asked, earlier = asked, self._plans.items()
        # An older view of the same turn stays until the new one is ready, so that nothing flickers.
        self._show({id_: it for id_, it in earlier if _occasion(it.question) == _occasion(asked.get(id_))})
        self._whole_worker.cancel()
        self._work_out(whole=False)

    def _work_out(self, *, whole: bool) -> None:
        """The plain move is quick, so it goes first to whoever has no view of the mover as it now is."""
        asked, shown, boards = self._asked, self._plans, Boards.of(self._session)
        compilers = {user: boards.compiler(each.scene, each.mover.level) for user, each in asked.items()}
        planners: list[Planner] = []

        def work() -> dict[str, Plan]:
            plans: dict[str, Plan] = {}
            for user, question in asked.items():
                if not whole and user in shown and _movers(shown[user].question) == _movers(question):
                    plans[user] = shown[user]
                    continue
                done = (*plans.values(), *shown.values())
                alike = (each for each in done if each.question == question and each.view.is_whole == whole)
                plans[user] = next(alike, None) or plan(
                    question, compilers[user](), planners.append, whole=whole
                )
            return plans

        def deliver(plans: dict[str, Plan]) -> None:
            self._show(plans)
            if not whole:
                self._work_out(whole=True)

        def interrupt() -> None:
            for planner in planners:
                planner.cancel(everything=True)

        (self._whole_worker if whole else self._plain_worker).run(work, deliver, interrupt=interrupt)

    def _show(self, plans: dict[str, Plan]) -> None:
        self._plans, recent = plans, self._recent
        self._recent = {user: _with_latest(recent.get(user, []), each) for user, each in plans.items()}
        self._channel.show("reach", {user: each.view for user, each in plans.items()})

    def _look(self, wish: Look, sender: User) -> None:
        token = self._session.campaign[TOKENS].get(source_id(self._scene_id, wish.token_id))
        if not wish.token_id:
            self._looks.pop(sender.id, None)
        elif token and may_look(self._session, sender) and controls(sender, token):
            self._looks[sender.id] = token.id
        else:
            raise RefusedWishError("You can see the reach only of a token of your own.")
        self._refresh_soon()

    def _go(self, wish: Go, sender: User) -> None:
        shown, now = self._clicked(wish.stamp, sender)
        if wish.spot >= len(shown.view.spots) or shown.view.spots[wish.spot].way == "passing":
            raise RefusedWishError("A move cannot end there.")
        branch, latest = shown.branches[wish.spot], self._plans[sender.id]
        steps, dashes = shown.tree.steps_to(branch), shown.tree.branches[branch].dashes
        is_as_shown = latest.question == shown.question or latest.has_route(steps, dashes)
        if not is_as_shown or _movers(latest.question) != _movers(now):
            raise RefusedWishError(_STALE)
        self._attempt(Going, now.mover, sender).start(steps, dashes)

    def _attempt(self, kind: type[_Attempt], mover: Token, sender: User) -> _Attempt:
        def ask_again() -> ViewQuestion | None:
            return questions(self._session, self._channel.room, {sender.id: mover.id}).get(sender.id)

        attempt = kind(self._session, self._notices, sender, mover, ask_again)
        self._busy.add(mover.id)
        attempt.ended.connect(lambda: self._busy.remove(mover.id))
        return attempt

    def _use(self, wish: Use, sender: User) -> None:
        shown, now = self._clicked(wish.stamp, sender)
        pressed = next((each for each in offers_of(now, shown.board) if each.offer.id == wish.offer), None)
        if pressed is None:
            raise RefusedWishError(_STALE)
        if isinstance(pressed, RolledOffer):
            self._attempt(Trying, now.mover, sender).start(pressed, shown.board)
            return
        try:
            action = pressed.action(self._session)
        except RuleError as error:
            raise RefusedWishError(str(error)) from error
        self._session.campaign.commit(action)
        # Headlong takes no spell slot or ki point off a sheet, so someone must.
        if price := pressed.offer.price:
            self._notices.tell_gm(f"{action.title}, for {price}.")
            self._notices.tell([sender], f"Mark {price} on the sheet.")

    def _clicked(self, stamp: str, sender: User) -> tuple[Plan, ViewQuestion]:
        """The plan that the sender clicked on, and their question now, unless the mover has acted since."""
        now = self._questions().get(sender.id)
        if not (now and now.may_move and controls(sender, now.mover)):
            raise RefusedWishError("You cannot move that now.")
        if now.mover.id in self._busy:
            raise RefusedWishError("Its last move is not finished.")
        shown = next((each for each in self._recent.get(sender.id, ()) if each.view.stamp == stamp), None)
        if not shown or shown.question.progress != now.progress:
            raise RefusedWishError(_STALE)
        return shown, now


def _with_latest(plans: list[Plan], latest: Plan) -> list[Plan]:
    alike = (
        each for each in plans if each is not latest and each.question.progress == latest.question.progress
    )
    return [latest, *alike][:_MOST_RECENT]


def _movers(question: ViewQuestion) -> tuple[Token, Token]:
    return question.mover, question.body


def _occasion(question: ViewQuestion | None) -> object:
    return question and (question.mover.id, question.is_turn, question.may_move)
