"""Putting a creature down at a point of the map on view, on any tab."""

from desktop.actions import placing
from desktop.campaign.documents import CREATURES
from desktop.map.boards import Boards
from desktop.session import Session
from rules.scene import Point
from rules.token import Token


def drop_creature(session: Session, roster_id: str, point: Point) -> None:
    if session.scene and (sheet := session.campaign[CREATURES].get(roster_id)):
        token = placing.new_token(sheet, session.scene.id, session.tokens)
        if session.attempt(lambda: session.campaign.commit(placing.place(_put_down(session, token, point)))):
            session.select(token.id)


def reposition(session: Session, token: Token, point: Point) -> None:
    session.attempt(
        lambda: session.campaign.commit(placing.reposition(token, _put_down(session, token, point)))
    )


def _put_down(session: Session, token: Token, point: Point) -> Token:
    from rules.tactics.placing import put_down  # Here, so that the first window does not wait for it.

    return put_down(Boards.of(session).compiled(), token, point, session.tokens)
