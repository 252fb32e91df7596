"""Joins all that Headlong shows inside Foundry to a window."""

from collections.abc import Sequence

from desktop.live.table import LiveTable
from desktop.movement.review import Review
from desktop.players.guide import Guide
from desktop.players.notices import Notices
from desktop.players.rulings import Rulings
from desktop.session import Session


def show_in_foundry(session: Session, live: LiveTable, reviews: Sequence[Review]) -> None:
    """`reviews` are the window's previews that wait for Apply. The parts last as long as `live`."""
    channel = live.connection.channel
    notices = Notices(channel, live)
    Guide(session, channel, notices, live)
    Rulings(session, channel, notices, live.referee, reviews)
