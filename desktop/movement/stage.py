"""What the Movement tab's tools share: the map, the turn's bar, the answer and the buttons."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from desktop.actions import moves, placing
from desktop.campaign.documents import CREATURES
from desktop.map.boards import Boards
from desktop.map.view import MapView, Pointer
from desktop.movement.turn_bar import TurnBar
from desktop.session import Session
from desktop.widgets.answer import Answer
from desktop.widgets.checking import CheckStrip, in_order
from rules.creature import Creature
from rules.movement.budget import Budget
from rules.movement.passing import Contest, rule_on_contest
from rules.scene import Point
from rules.token import Token

if TYPE_CHECKING:
    from rules.board.situation import Situation


class Stage(QObject):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self.session, self.boards = session, Boards.of(session)
        self.map = MapView(session)
        self.bar = TurnBar()
        self.answer = Answer()
        self.checks = CheckStrip(session)

    def mover(self) -> Token | None:
        """With no map, a roster entry plays through a token of its own, stored once it does something."""
        session = self.session
        if session.scene or session.selected_token or not (sheet := session.selected_creature):
            return session.selected_token
        own = (token for token in session.tokens if token.roster_id == sheet.id)
        return next(own, None) or placing.new_token(sheet, "", ())

    def budget(self, token: Token) -> Budget:
        return Budget(token.creature, self.session.rules, token.turn, self.session.units)

    def situation(self) -> "Situation | None":
        return situation_on_view(self.session)

    def place(self, roster_id: str, point: Point) -> None:
        session = self.session
        if session.scene is None:
            session.refused.emit("No map is on view. Choose a scene first.")
        elif sheet := session.campaign[CREATURES].get(roster_id):
            token = placing.new_token(sheet, session.scene.id, session.tokens)
            if session.attempt(lambda: session.campaign.commit(placing.place(self._put_down(token, point)))):
                session.select(token.id)

    def reposition(self, token: Token, point: Point) -> None:
        campaign = self.session.campaign
        self.session.attempt(lambda: campaign.commit(placing.reposition(token, self._put_down(token, point))))

    def contest(self, token: Token, kind: Contest, defender: Creature) -> None:
        session = self.session
        if not session.attempt(lambda: token.turn.doing(kind, token.creature)):
            return
        ruling = rule_on_contest(kind, token.creature, defender, session.rules)
        self.answer.tell(ruling.headline, ruling.why)
        self.checks.run(
            in_order(ruling.checks),
            lambda rolled: session.commit(moves.contest(session, token, kind, defender, rolled[0])),
        )

    def _put_down(self, token: Token, point: Point) -> Token:
        from rules.tactics.placing import put_down

        return put_down(self.boards.compiled(), token, point, self.session.tokens)

    def clear_map(self) -> None:
        for name in ("reach", "threats"):
            self.map.set_shading(name, None)
        self.map.set_overlay("plan", None)


def situation_on_view(session: Session) -> "Situation | None":
    """Of the selected token. None also while the board is being compiled."""
    token = session.selected_token
    board = Boards.of(session).board if token else None
    if board is None or token is None or (token.level or board.scene.first_level) != board.level:
        return None
    from rules.board.situation import Situation  # Here, so that the first window does not wait for it.

    return Situation(board, session.rules, token, tuple(session.tokens))


class Tool(QObject):
    """One way of using the tab. Only the tool in use hears of the map and draws on it."""

    finished = Signal()  # It has done its job, and the usual tool should take over.

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.stage, self.session = stage, stage.session
        self.controls = QWidget()  # Above the map.
        self.buttons = QWidget()  # Beside the answer.

    def refresh(self) -> None:
        """The campaign, the selection or the board has changed."""

    def hover(self, pointer: Pointer | None) -> None:
        """The pointer has moved on the map."""

    def click(self, pointer: Pointer) -> None:
        """The map was clicked."""

    def cancel(self) -> None:
        """Drop whatever is half planned."""

    def leave(self) -> None:
        """Another tool takes over."""

    def confirm(self) -> None:
        """Do what is on view."""
