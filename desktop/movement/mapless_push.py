"""The tool for a push with no map: the GM says what lies in its way."""

from desktop.actions import pushes
from desktop.actions.injuries import impacts
from desktop.movement.stage import Stage, Tool
from desktop.widgets.controls import STRETCH, LengthBox, button, check_box, column, row
from desktop.widgets.text import Label
from rules.movement.collisions import Collision, rule_on_push


class MaplessPushTool(Tool):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._feet = LengthBox("Length of the push", 10, highest=1000)
        self._wall = check_box("A wall after")
        self._clear = LengthBox("Distance to the wall", 5, highest=1000)
        self._difficult = check_box("Over difficult terrain")
        self.controls.setLayout(
            column(
                row(Label("Pushed"), self._feet, self._difficult, STRETCH),
                row(self._wall, self._clear, STRETCH),
                STRETCH,
            )
        )
        self._apply = button("Apply", self.confirm, primary=True)
        self.buttons.setLayout(column(self._apply, STRETCH))
        self._clear.valueChanged.connect(lambda: self._wall.setChecked(True))
        for signal in (
            self._feet.valueChanged,
            self._wall.toggled,
            self._clear.valueChanged,
            self._difficult.toggled,
        ):
            signal.connect(self.refresh)

    def refresh(self) -> None:
        stage, token = self.stage, self.stage.mover()
        for box in (self._feet, self._clear):
            box.set_units(self.session.units)
        self._apply.setEnabled(token is not None)
        stage.bar.show_turn(stage.budget(token) if token else None)
        if token is None:
            stage.answer.tell("Pick the creature that is pushed in the roster", [], "muted")
        else:
            ruling = self._ruling()
            stage.answer.tell(ruling.headline, ruling.why)

    def confirm(self) -> None:
        session, token = self.session, self.stage.mover()
        if token and session.commit(
            pushes.push(
                session, token, self._ruling(), impacts(session.random, token, collision=self._ruling().dice)
            )
        ):
            self.finished.emit()

    def _ruling(self) -> Collision:
        return rule_on_push(
            self.session.rules,
            self._feet.feet,
            wall_after=self._clear.feet if self._wall.isChecked() else None,
            difficult=self._difficult.isChecked(),
            units=self.session.units,
        )
