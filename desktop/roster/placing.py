"""Putting creatures from the roster or the bestiary on the map."""

import re
from collections.abc import Sequence

from desktop.actions.placing import new_token
from desktop.campaign.actions import Action
from desktop.campaign.documents import CREATURES, TOKENS
from desktop.map.boards import Boards
from desktop.session import Session
from rules.creature import PARTY, Creature
from rules.errors import HeadlongError
from rules.scene import Point
from rules.token import Token

_MOST_AT_ONCE = 50
_COUNTED = re.compile(r"\s*(\d{1,6})\s*[x×]?\s+(\S.*)")


def split_count(typed: str) -> tuple[int, str]:
    """Both "4 goblin" and "4x goblin" are four of what "goblin" finds."""
    match = _COUNTED.fullmatch(typed)
    return (int(match[1]), match[2]) if match else (1, typed)


def place(session: Session, sheets: Sequence[Creature], point: Point, *, apart: bool = False) -> list[Token]:
    """In one step, as near the point as there is room. A monster of the bestiary joins the campaign now.

    For a point that the GM did not choose, keep them `apart` from their enemies.
    """
    from rules.tactics.arriving import put_down_apart
    from rules.tactics.placing import put_down  # The first window does not need the board.

    if session.scene is None:
        raise HeadlongError("No map is on view. Choose a scene first.")
    if not 1 <= len(sheets) <= _MOST_AT_ONCE:
        raise HeadlongError(f"Put from 1 to {_MOST_AT_ONCE} creatures on the map at a time.")
    board, campaign = Boards.of(session).compiled(), session.campaign
    placed: list[Token] = []
    for sheet in sheets:
        present = [*session.tokens, *placed]
        token = new_token(sheet, session.scene.id, present)
        placed.append((put_down_apart if apart else put_down)(board, token, point, present))
        if apart:
            point = board.grid.body_centre(placed[0].at, placed[0].creature.size)  # The rest keep with it.
    joining = [CREATURES.put(sheet) for sheet in sheets if sheet.id not in campaign[CREATURES]]
    who = placed[0].creature.label if len(placed) == 1 else f"{len(placed)} creatures"
    campaign.commit(Action(f"Put {who} on the map", [*joining, *map(TOKENS.put, placed)], kind="setup"))
    return placed


def lacks_party(session: Session) -> bool:
    """Whether to offer `place_party`. It reads no sheet of the roster, which may hold thousands."""
    is_own = session.scene is not None and not session.scene.live_world
    is_here = any(_is_of_party(token.creature) for token in session.tokens)
    return is_own and not is_here and bool(session.campaign[CREATURES])


def place_party(session: Session, point: Point, *, apart: bool = False) -> None:
    if not (party := list(filter(_is_of_party, session.campaign[CREATURES].values()))):
        raise HeadlongError("The roster has no characters. Import their sheets, or make one with Ctrl+N.")
    place(session, party, point, apart=apart)


def _is_of_party(sheet: Creature) -> bool:
    return sheet.kind == "character" and sheet.side == PARTY
