"""The routes for whatever the GM is aiming at, sought off the GUI thread."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from desktop.widgets.background import Background
from rules.board.route import NoRoute, Options, Route
from rules.scene import Point

if TYPE_CHECKING:
    from rules.board.planner import Planner
    from rules.board.situation import Situation

_RESTING_MS = 60  # Other ways are sought once the pointer rests, so that they never hold up the first.


class Aim(NamedTuple):
    at: Point  # As `Token.at`.
    height: float | None = None


class Way(NamedTuple):
    """A route that is offered in place of the one that was found."""

    name: str
    route: Route


class RouteSearch(QObject):
    answered = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._worker = Background(self)
        self._planner: Planner | None = None
        self.aim: Aim | None = None
        self.found: Route | NoRoute | None = None
        self.others: list[Way] = []
        self._resting = QTimer(self, singleShot=True, interval=_RESTING_MS)
        self._resting.timeout.connect(self._seek_others)

    @property
    def busy(self) -> bool:
        return self._worker.busy or self._resting.isActive()

    def plan_for(self, situation: "Situation | None", options: Options) -> None:
        self._planner = None
        if situation:
            from rules.board.planner import Planner  # Here, so that the first window does not wait for it.

            self._planner = Planner(situation, options)
        self.seek(None)

    def seek(self, aim: Aim | None) -> None:
        self.aim, self.found, self.others = aim, None, []
        self._resting.stop()
        if self._planner and aim:
            self._worker.run(partial(self._planner.route, aim.at, aim.height), self._hear)
        else:
            self._worker.cancel()

    def seek_anyway(self, deliver: Callable[[Route], object]) -> None:
        """The straight way, whatever rules it breaks."""
        if self._planner and self.aim:
            self._worker.run(partial(self._planner.anyway, self.aim.at, self.aim.height), deliver)

    def _hear(self, found: Route | NoRoute) -> None:
        self.found = found
        if isinstance(found, Route) and found.is_risky:
            self._resting.start()
        self.answered.emit()

    def _seek_others(self) -> None:
        if self._planner and isinstance(self.found, Route) and not self._worker.busy:
            self._worker.run(partial(self._planner.safer, self.found), self._hear_of_others)

    def _hear_of_others(self, safer: Route | None) -> None:
        self.others = [Way("Safer", safer)] if safer else []
        self.answered.emit()
