"""Putting a token down at another point of the map on view."""

from desktop.actions import placing
from desktop.map.boards import Boards
from desktop.session import Session
from rules.scene import Point
from rules.token import Token


def reposition(session: Session, token: Token, point: Point) -> None:
    session.attempt(
        lambda: session.campaign.commit(placing.reposition(session, token, _put_down(session, token, point)))
    )


def _put_down(session: Session, token: Token, point: Point) -> Token:
    from rules.tactics.placing import put_down  # Here, so that the first window does not wait for it.

    return put_down(Boards.of(session).compiled(), token, point, session.tokens)
