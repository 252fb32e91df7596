"""Work that the GUI thread must not wait for."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from rules.errors import HeadlongError

T = TypeVar("T")

_Request = tuple[Callable[[], Any], Callable[[Any], object]]


class Background(QObject):
    """Runs one job at a time on its own thread. A newer job replaces one that has not been delivered."""

    refused = Signal(str)
    _finished = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        pool = self._pool = ThreadPoolExecutor(1)
        self._wanted: _Request | None = None
        self._running: _Request | None = None
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        # A job that outlived this object would signal into freed memory.
        self.destroyed.connect(lambda: pool.shutdown(cancel_futures=True))

    @property
    def busy(self) -> bool:
        return self._wanted is not None

    def run(self, job: Callable[[], T], deliver: Callable[[T], object]) -> None:
        """`job` must not touch widgets or the campaign. `deliver` runs on the GUI thread."""
        self._wanted = (job, deliver)
        self._start()

    def cancel(self) -> None:
        self._wanted = None

    def _start(self) -> None:
        if self._wanted and not self._running:
            self._running = self._wanted
            self._pool.submit(self._running[0]).add_done_callback(self._report)

    def _report(self, future: Future[Any]) -> None:
        try:
            self._finished.emit(future)
        except RuntimeError:
            return  # The window closed while the job ran.

    def _deliver(self, future: Future[Any]) -> None:
        finished, self._running = self._running, None
        if finished is None or finished is not self._wanted:
            self._start()
            return
        self._wanted = None
        try:
            finished[1](future.result())
        except HeadlongError as error:
            self.refused.emit(str(error))
