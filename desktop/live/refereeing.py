"""Prices the moves made in Foundry during combat, and keeps those that the GM should rule on."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QObject, Signal

from bridge.effects import Stop
from bridge.importers.imported import source_id
from bridge.protocol.reports import TokenMoved
from bridge.translate.originals import LiveScene
from bridge.translate.reports import move_of
from desktop.campaign.actions import Action
from desktop.campaign.documents import TOKENS
from desktop.live.outbox import Outbox
from desktop.movement.effects import moving
from desktop.session import Session
from rules.board.board import Board
from rules.board.pricing.referee import Move, Verdict, referee
from rules.board.situation import Situation
from rules.token import Token


@dataclass(frozen=True)
class Case:
    situation: Situation  # Before the move.
    verdict: Verdict
    later: tuple[tuple[Situation, Move], ...] = ()  # What the same token has done since.

    @property
    def token_id(self) -> str:
        return self.situation.mover.id


class Referee(QObject):
    changed = Signal()

    def __init__(self, session: Session, outbox: Outbox, parent: QObject) -> None:
        super().__init__(parent)
        self._session, self._outbox = session, outbox
        self._cases: dict[str, Case] = {}
        self._board: Board | None = None
        self.enabled = True

    @property
    def case(self) -> Case | None:
        """The latest that waits."""
        return next(reversed(self._cases.values()), None)

    def judge(self, report: TokenMoved, live: LiveScene) -> None:
        session, token_id = self._session, source_id(live.scene.id, report.token_id)
        token = session.campaign[TOKENS].get(token_id)
        if not (self.enabled and token and token_id in live.tokens and report.path):
            return
        earlier_turns, changes = self._outbox.overtake({token_id})
        origin = live.placement_of(token_id, report.origin)
        mover = token.changed(
            at=origin.at, elevation=origin.elevation, turn=earlier_turns.get(token_id, token.turn)
        )
        self._board = Board.of(live.scene, token.level, self._board)
        situation = Situation(
            self._board, session.rules_on(live.scene), mover, session.tokens_on(live.scene.id)
        )
        verdict = referee(situation, move := move_of(report, live))
        title = f"{token.creature.label} moved in Foundry: {verdict.headline}"
        why = [*verdict.alerts, *(line for line in verdict.why if line not in verdict.alerts)]
        session.campaign.record([*changes, TOKENS.put(verdict.token)], title=title, why=why)
        waiting = self._cases.pop(token_id, None)
        if verdict.alerts:
            self._cases[token_id] = Case(situation, verdict)
        elif waiting:
            self._cases[token_id] = replace(waiting, later=(*waiting.later, (situation, move)))
        self.changed.emit()

    def new_turn(self) -> None:
        self._cases.clear()
        self.changed.emit()

    def allow(self) -> None:
        if case := self.case:
            title = f"The GM allows the move of {case.situation.mover.creature.label}"
            self._close(case, self._session.attempt(lambda: self._session.campaign.record(title=title)))

    def send_back(self) -> None:
        if (case := self.case) and (token := self._token(case)):
            before = case.situation.mover
            back = token.changed(at=before.at, elevation=before.elevation, core=before.core, turn=before.turn)
            (way,) = moving(token, [Stop(at=before.at, elevation=before.elevation, motion="place")])
            effects = [way.changed(takes_back=True)]
            action = Action(f"Send {token.creature.label} back", [TOKENS.put(back)], effects=effects)
            self._close(case, self._session.commit(action))

    def call_a_dash(self) -> None:
        if (case := self.case) and (token := self._token(case)):

            def commit() -> None:
                dashed = token.changed(turn=token.turn.doing("dash", token.creature))
                self._session.campaign.commit(
                    Action(f"{token.creature.label} was Dashing", [TOKENS.put(dashed)])
                )

            self._close(case, self._session.attempt(commit))

    def call_it_free(self, what: str) -> None:
        """It was no movement of the creature's own, so its cost is given back."""
        if (case := self.case) and (token := self._token(case)):
            turn = case.situation.mover.turn
            for situation, move in case.later:
                turn = referee(replace(situation, mover=situation.mover.changed(turn=turn)), move).token.turn
            turn = turn.changed(action=token.turn.action, bonus_action=token.turn.bonus_action)
            title = f"That move of {token.creature.label} was {what}"
            self._close(case, self._session.commit(Action(title, [TOKENS.put(token.changed(turn=turn))])))

    def _token(self, case: Case) -> Token | None:
        token = self._session.campaign[TOKENS].get(case.token_id)
        self._close(case, token is None)
        return token

    def _close(self, case: Case, settled: bool) -> None:
        if settled:
            del self._cases[case.token_id]
            self.changed.emit()
