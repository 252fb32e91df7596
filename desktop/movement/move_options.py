"""What a planned move may use."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QWidget

from desktop.widgets.controls import STRETCH, Choice, LengthBox, check_box, column, row
from desktop.widgets.text import Label, tooltip
from rules.board.route import Options, Waypoint
from rules.creature import Speed
from rules.ruleset import Ruleset
from rules.token import Token
from rules.units import Units, length


class MoveOptions(QWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.jumps = check_box("Jumps", checked=True, tip="A route jumps only where that gains something")
        self.contests = check_box("Overrun, Tumble", checked=True, tip="Only if it cannot otherwise arrive")
        self.falls = check_box("Falls", tip="It may drop off a ledge that is high enough to hurt")
        self.crawl = check_box("Crawl", tip="It stays prone, or drops prone")
        self.threats = check_box("Threats", tip="Shade the cells that enemies can reach")
        self.speed = Choice[Speed | None]("Speed to use")
        self.elevation = LengthBox("Height at the end", lowest=-10_000, highest=10_000)
        self.elevation.setToolTip(tooltip("The height for the next waypoint or the end of the move"))
        self._height_label = Label("Height")
        self._token: Token | None = None
        self._height_is_set = False
        self.setLayout(
            column(
                row(self.jumps, self.contests, self.falls, self.crawl, self.threats, STRETCH),
                row(self.speed, self._height_label, self.elevation, STRETCH),
            )
        )
        for box in (self.jumps, self.contests, self.falls, self.crawl, self.threats):
            box.toggled.connect(self.edited)
        self.speed.activated.connect(self.edited)
        self.elevation.valueChanged.connect(self._set_height)

    def follow(self, token: Token | None, rules: Ruleset, units: Units) -> None:
        self.jumps.setVisible(bool(rules.jumps))
        self.contests.setVisible(rules.overrun_and_tumble)
        speeds = {speed: feet for speed, feet in token.creature.speeds.items() if feet} if token else {}
        named: dict[Speed | None, str] = {
            each: f"{each} {length(feet, units)}" for each, feet in speeds.items()
        }
        self.speed.set_options({None: "Best speed", **named})
        self.speed.setVisible(len(speeds) > 1)
        for part in (self._height_label, self.elevation):
            part.setVisible(bool(speeds.keys() & {"fly", "burrow", "swim"}))
        self.elevation.set_units(units)
        before, self._token = self._token, token
        if token and (before is None or _place_of(before) != _place_of(token)):
            with QSignalBlocker(self.elevation):
                self.elevation.set_feet(token.elevation)
            self._height_is_set = False
        if before and token and before.id != token.id:
            with QSignalBlocker(self):
                self.crawl.setChecked(False)
                self.speed.set_value(None)

    @property
    def chosen_height(self) -> float | None:
        """None until the GM sets one, so that a creature on the ground follows it."""
        return self.elevation.feet if self._height_is_set else None

    def _set_height(self) -> None:
        self._height_is_set = True
        self.edited.emit()

    def options(self, via: tuple[Waypoint, ...]) -> Options:
        return Options(
            may_dash=True,
            jumps=self.jumps.isChecked(),
            contests=self.contests.isChecked(),
            crawl=self.crawl.isChecked(),
            falls=self.falls.isChecked(),
            speed=self.speed.value,
            via=via,
        )


def _place_of(token: Token) -> tuple[object, ...]:
    return token.id, token.at, token.elevation
