"""The tool for pushes, pulls, slides and drifts."""

from functools import partial
from typing import TYPE_CHECKING, Literal

from desktop.actions import pushes
from desktop.map.overlays import crossed, ghost, ringed, together
from desktop.map.routes import arrow
from desktop.map.view import Pointer
from desktop.movement.stage import Stage, Tool
from desktop.widgets.background import Background
from desktop.widgets.controls import STRETCH, Choice, LengthBox, button, check_box, column, row
from desktop.widgets.text import Label, tooltip
from rules.scene import Point
from rules.token import Token

if TYPE_CHECKING:
    from rules.board.forced.force import ForcedMove

_Kind = Literal["push", "pull", "slide", "drift"]

_KINDS: dict[_Kind, str] = {"push": "Push", "pull": "Pull", "slide": "Slide", "drift": "Drift"}
_AIMS: dict[_Kind, str] = {
    "push": "Point at what pushes it",
    "pull": "Point at what pulls it",
    "slide": "Point the way it slides",
    "drift": "Point the way it drifts",
}
_ADVICE = (
    "Click to hold the aim, and click again to apply it.",
    "Shift-click tokens to move several at once.",
)


class ForceTool(Tool):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.kind = Choice[_Kind]("Kind of force", _KINDS)
        self._feet = LengthBox("Length of the force", 10, highest=1000)
        self._depth = LengthBox("Depth of a chasm", highest=10_000)
        self._depth.setSpecialValueText("as painted")
        self._depth.setToolTip(tooltip("For a chasm that was painted with no depth"))
        self._hurts = check_box("Drift hurts", tip="This drift deals collision damage")
        self._areas = check_box("Sets off spell areas", tip="The spell says that forced movement counts")
        self.controls.setLayout(
            column(
                row(self.kind, self._feet, Label("Chasm"), self._depth, STRETCH),
                row(self._areas, self._hurts, STRETCH),
            )
        )
        self._apply = button("Apply", self.confirm, primary=True)
        self.buttons.setLayout(column(self._apply, STRETCH))
        self._worker = Background(self)
        self._extra_ids: list[str] = []
        self._point: Point | None = None
        self._held = self._apply_when_ruled = False
        self.ruling: ForcedMove | None = None
        for signal in (
            self.kind.currentIndexChanged,
            self._feet.valueChanged,
            self._depth.valueChanged,
            self._hurts.toggled,
            self._areas.toggled,
        ):
            signal.connect(self.refresh)

    @property
    def targets(self) -> list[Token]:
        selected = self.session.selected_token
        others = [
            token for token in self.session.tokens if token.id in self._extra_ids and token is not selected
        ]
        return [selected, *others] if selected else others

    def refresh(self) -> None:
        session, board, targets = self.session, self.stage.boards.board, self.targets
        for box in (self._feet, self._depth):
            box.set_units(session.units)
        self._hurts.setVisible(self.kind.value == "drift")
        self.ruling = None
        self._worker.cancel()
        if board is None or not targets:
            self._show(None)
            return
        from rules.board.forced.force import Force, rule_on_force
        from rules.board.forced.sliding import current_under

        kind, (x, y) = self.kind.value, board.grid.body_centre(targets[0].at, targets[0].creature.size)
        carried = kind == "drift" and any(current_under(board, targets[0]))
        self._feet.setEnabled(not carried)
        if not carried and (self._point is None or self._point == (x, y)):
            self._show(None)
            return
        aim = self._point or (x, y)
        force = Force(
            kind=kind,
            feet=0 if carried else self._feet.feet,
            source=aim if kind in ("push", "pull") else None,
            direction=None if carried or kind in ("push", "pull") else (aim[0] - x, aim[1] - y),
            drift_hurts=self._hurts.isChecked(),
            triggers_areas=self._areas.isChecked(),
            chasm_depth=self._depth.feet or None,
        )
        self._worker.run(
            partial(rule_on_force, board, session.rules, force, targets, session.tokens), self._show
        )

    def hover(self, pointer: Pointer | None) -> None:
        if not self._held and (point := self._snapped(pointer)) != self._point:
            self._point = point
            self.refresh()

    def click(self, pointer: Pointer) -> None:
        token, point = self.stage.map.token_at(pointer.point), self._snapped(pointer)
        if token and not self.targets:
            self.session.select(token.id)
        elif token and pointer.shift:
            self._extra_ids = sorted(set(self._extra_ids) ^ {token.id})
        elif self._held and point == self._point:
            self.confirm()
            return
        else:
            self._point, self._held = point, True
        self.refresh()

    def cancel(self) -> None:
        self.leave()
        self.refresh()

    def leave(self) -> None:
        self._worker.cancel()
        self._extra_ids, self._point, self._held, self._apply_when_ruled = [], None, False, False

    def confirm(self) -> None:
        if self.ruling is None:
            self._apply_when_ruled = self._worker.busy
        elif self.session.commit(pushes.force(self.session, self.ruling)):
            self.finished.emit()

    def _snapped(self, pointer: Pointer | None) -> Point | None:
        if not (pointer and (grid := self.stage.map.grid)):
            return None
        if token := self.stage.map.token_at(pointer.point):
            return grid.body_centre(token.at, token.creature.size)
        return pointer.point if grid.is_gridless else grid.centre(pointer.cell)

    def _show(self, ruling: "ForcedMove | None") -> None:
        stage, grid, targets = self.stage, self.stage.map.grid, self.targets
        self.ruling = ruling
        self._apply.setEnabled(ruling is not None)
        stage.bar.show_turn(stage.budget(targets[0]) if targets else None)
        if ruling:
            stage.answer.tell(ruling.headline, ruling.why)
        else:
            stage.answer.tell(
                _AIMS[self.kind.value] if targets else "Click the token to move", _ADVICE, "muted"
            )
        marks = [ringed(grid, token) for token in targets] if grid else []
        for shove in ruling.shoves if ruling else ():
            if grid:
                start, end = (
                    grid.body_centre(each.at, each.creature.size) for each in (shove.before, shove.after)
                )
                marks += [ghost(grid, shove.before, shove.after.at), arrow(start, end)]
                marks += [crossed(end)] if shove.hit or shove.falls else []
        stage.map.set_overlay("plan", together(*marks))
        if ruling and self._apply_when_ruled:
            self._apply_when_ruled = False
            self.confirm()
