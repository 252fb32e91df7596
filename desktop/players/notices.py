"""One quiet line on a user's page."""

from collections.abc import Iterable
from functools import partial
from itertools import count

from PySide6.QtCore import QObject, QTimer

from bridge.protocol.overlay import Notice
from bridge.protocol.pages import User
from desktop.players.channel import Channel

_KEPT_MS = 20_000  # After that, a page that reloads is not shown it again.


class Notices(QObject):
    def __init__(self, channel: Channel, parent: QObject) -> None:
        super().__init__(parent)
        self._channel = channel
        self._numbers = count()
        self._shown: dict[str, Notice] = {}

    def tell(self, users: Iterable[User], text: str) -> None:
        """It replaces each user's earlier line. An empty one only takes that away."""
        notice, told = Notice(number=next(self._numbers), text=text), {user.id for user in users}
        kept = {user_id: each for user_id, each in self._shown.items() if user_id not in told}
        self._show(kept | dict.fromkeys(told if text else (), notice))
        QTimer.singleShot(_KEPT_MS, self, partial(self._forget, notice))

    def tell_gm(self, text: str) -> None:
        """Only the GM whose page is linked, so no player can read it."""
        self.tell((user for user in self._channel.users if user.is_linked), text)

    def _forget(self, notice: Notice) -> None:
        self._show({user_id: each for user_id, each in self._shown.items() if each != notice})

    def _show(self, notices: dict[str, Notice]) -> None:
        self._shown = notices
        self._channel.show("notice", notices)
