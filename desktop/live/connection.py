"""The link's server as the GUI thread sees it: signals for what comes in, and answers to what is asked."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, Signal

from bridge.importers.reading import naming
from bridge.link.machine import Event
from bridge.link.server import Server
from bridge.link.state import LinkState
from bridge.protocol.commands import Result
from bridge.protocol.pages import PageNews
from bridge.protocol.reports import SceneShown
from bridge.protocol.requests import Answer, Reply, Request
from bridge.translate.reports import showing_of
from desktop.home import home
from desktop.players.channel import Channel
from rules.errors import HeadlongError


class Connection(QObject):
    state_changed = Signal()
    reported = Signal(object)  # A `Report`, with a `Showing` or None in place of `SceneShown`.
    answered = Signal(object)  # A command's `Result`.
    failed = Signal(str)
    _heard = Signal(object)

    def __init__(self, port: int, parent: QObject) -> None:
        super().__init__(parent)
        self.server = Server(home() / "pairings.json", self._hear, port)
        self.state = self.server.state
        self._waiting: dict[str, Callable[[Reply], None]] = {}
        self.channel = Channel(lambda message: self.server.tell(message), self.failed.emit)
        self._open = False
        self._heard.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def start(self) -> None:
        self._open = True
        try:
            self.server.start()
        except HeadlongError as error:
            self.failed.emit(str(error))
        self._deliver(self.server.state)

    def stop(self) -> None:
        self._open = False
        self.server.stop()

    def move_to(self, port: int) -> None:
        self.server.stop()
        self.server = Server(home() / "pairings.json", self._hear, port)
        self.start()

    def ask(self, request: Request, take: Callable[[Reply], None]) -> Callable[[], None]:
        """Returns a way to withdraw, after which `take` is never called."""
        request_id = self.server.ask(request)
        self._waiting[request_id] = take

        def withdraw() -> None:
            if self._waiting.pop(request_id, None):
                self.server.cancel(request_id)

        return withdraw

    def _hear(self, event: Event) -> None:
        """On the server's thread, where a large scene can be translated without holding up the window."""
        if not isinstance(event, SceneShown):
            self._heard.emit(event)
        elif table := self.server.state.table:
            try:
                with naming("Foundry's scene"):
                    self._heard.emit(showing_of(event, table.world))
            except HeadlongError as error:
                self._heard.emit(None)
                self._heard.emit(error)

    def _deliver(self, event: object) -> None:
        if not self._open:
            return
        if isinstance(event, LinkState):
            self.state = event
            if not event.linked:
                self.channel.unlinked()
            self.state_changed.emit()
        elif isinstance(event, Answer):
            if take := self._waiting.pop(event.request_id, None):
                take(event.reply)
        elif isinstance(event, PageNews):
            self.channel.take(event)
        elif isinstance(event, Result):
            self.answered.emit(event)
        elif isinstance(event, HeadlongError):
            self.failed.emit(str(event))
        else:
            self.reported.emit(event)
