"""Prices the moves made in Foundry during combat, and keeps those that the GM should rule on."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QObject, Signal

from bridge.importers.imported import source_id
from bridge.protocol.reports import TokenMoved
from bridge.translate.originals import LiveScene
from bridge.translate.reports import move_of
from desktop.campaign.actions import Action
from desktop.campaign.documents import TOKENS
from desktop.live.cases import Case, dashing, judged, refunding, sending_back
from desktop.live.connection import Connection
from desktop.live.outbox import Outbox
from desktop.map.boards import Boards
from desktop.session import Session
from rules.board.pricing.referee import Verdict
from rules.board.situation import Situation
from rules.merging import merged
from rules.token import Token


class Referee(QObject):
    """Each answer is for the case of the token that it names, or else for the latest."""

    changed = Signal()
    judged = Signal(object)  # With each new `Case`.

    def __init__(self, session: Session, outbox: Outbox, connection: Connection) -> None:
        super().__init__(connection)
        self._session, self._outbox, self._connection = session, outbox, connection
        self._cases: dict[str, Case] = {}
        self.enabled = True

    @property
    def cases(self) -> Mapping[str, Case]:
        """By token, oldest first."""
        return self._cases

    @property
    def case(self) -> Case | None:
        """The latest that waits."""
        return next(reversed(self._cases.values()), None)

    def judge(self, report: TokenMoved, live: LiveScene) -> None:
        session, token_id = self._session, source_id(live.scene.id, report.token_id)
        token = session.campaign[TOKENS].get(token_id)
        if not (self.enabled and token and token_id in live.tokens and report.path):
            return
        origin = live.placement_of(token_id, report.origin)
        turn = self._outbox.turns_before_plans({token_id}).get(token_id, token.turn)
        mover = token.changed(at=origin.at, elevation=origin.elevation, turn=turn)
        compile_board = Boards.of(session).compiler(live.scene, token.level)
        rules, others = session.rules_on(live.scene), session.tokens_on(live.scene.id)
        move, waiting = move_of(report, live), self._cases.get(token_id)
        self._connection.meanwhile(
            lambda: judged(Situation(compile_board(), rules, mover, others), move, waiting),
            lambda result: self._keep(token, *result),
        )

    def new_turn(self) -> None:
        self._cases.clear()
        self.changed.emit()

    def allow(self, token_id: str = "") -> None:
        def log(_: Case, token: Token) -> None:
            title = f"The GM allows the move of {token.creature.label}"
            self._session.campaign.record(title=title, kind="violation")

        self._settle(token_id, log)

    def send_back(self, token_id: str = "") -> None:
        self._commit(token_id, sending_back)

    def call_a_dash(self, token_id: str = "") -> None:
        self._commit(token_id, lambda _, token: dashing(token))

    def call_it_free(self, what: str, token_id: str = "") -> None:
        self._commit(token_id, partial(refunding, what=what))

    def _keep(self, asked_about: Token, verdict: Verdict, case: Case | None) -> None:
        """The GM may have changed the token, or answered its case, while the verdict was worked out."""
        campaign = self._session.campaign
        if (token := campaign[TOKENS].get(asked_about.id)) is None:
            return
        paid = merged(asked_about, token, verdict.token, prefer="theirs")
        campaign.record(
            [*self._outbox.overtaking({token.id}), TOKENS.put(paid)],
            title=f"{token.creature.label} moved in Foundry: {verdict.headline}",
            why=[*verdict.alerts, *(line for line in verdict.why if line not in verdict.alerts)],
            kind="violation" if verdict.alerts else "play",
        )
        was_waiting = self._cases.pop(token.id, None)
        if case and (verdict.alerts or was_waiting):
            self._cases[token.id] = case
        self.changed.emit()
        if verdict.alerts:
            self.judged.emit(case)

    def _commit(self, token_id: str, action: Callable[[Case, Token], Action]) -> None:
        self._settle(token_id, lambda case, token: self._session.campaign.commit(action(case, token)))

    def _settle(self, token_id: str, answer: Callable[[Case, Token], None]) -> None:
        if case := self._cases.get(token_id) if token_id else self.case:
            token = self._session.campaign[TOKENS].get(case.token_id)
            if token is None or self._session.attempt(partial(answer, case, token)):
                del self._cases[case.token_id]
                self.changed.emit()
