"""The Movement tab: it lays out the stage, and hands the map to the tool in use."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from desktop.actions import doors, moves
from desktop.campaign.campaign import Touched
from desktop.campaign.documents import CREATURES, SCENES, SETUP, TOKENS
from desktop.map.chooser import SceneChooser
from desktop.map.view import Pointer
from desktop.movement.forcing import ForceTool
from desktop.movement.legs import LegsTool
from desktop.movement.map_menu import map_menu
from desktop.movement.mapless_push import MaplessPushTool
from desktop.movement.moving import MoveTool
from desktop.movement.stage import Stage, Tool
from desktop.session import Session
from desktop.shell import Command, Shell
from desktop.widgets.controls import button, column, panel, row
from rules.movement.turn import Deed

_WATCHED = {each.name for each in (CREATURES, SCENES, SETUP, TOKENS)}
_LINES_BELOW = 10


class MovementTab(QWidget):
    def __init__(self, session: Session, shell: Shell) -> None:
        super().__init__()
        self._session, self._shell = session, shell
        stage = self.stage = Stage(session, self)
        self.map = stage.map
        self.moving, self.forcing = MoveTool(stage), ForceTool(stage)
        self._mapless: tuple[Tool, Tool] = LegsTool(stage), MaplessPushTool(stage)
        self._tools: tuple[Tool, ...] = self.moving, self.forcing, *self._mapless
        self._tool: Tool = self.moving
        self._behind = False  # The campaign has changed while a check waits.
        self._chooser = SceneChooser(session)
        self._force = button("Push…", self._refresh, tip="Push, pull, slide or drift")
        self._deeds: dict[Deed, str] = {"dash": "Dash", "disengage": "Disengage"}
        self._toggles = {deed: button(text, partial(self._do, deed)) for deed, text in self._deeds.items()}
        self._end = button("End turn", self._end_turn)
        for toggle in (self._force, *self._toggles.values()):
            toggle.setCheckable(True)
        self._lay_out()
        self._show_tool()
        self._add_commands()
        for pressed in self.findChildren(QAbstractButton):
            pressed.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the keyboard with the map.

        self.map.hovered.connect(lambda pointer: self._tool.hover(pointer))
        self.map.clicked.connect(self._click)
        self.map.right_clicked.connect(self._show_menu)
        self.map.cancelled.connect(self._cancel)
        self.map.creature_dropped.connect(lambda entry, pointer: stage.place(entry, pointer.point))
        for tool in self._tools:
            tool.finished.connect(self._force.click)
        stage.checks.toggled.connect(self._take_keyboard)
        stage.checks.toggled.connect(self._catch_up)
        shell.place_requested.connect(self._place)
        session.changed.connect(self._follow)
        session.selection_changed.connect(self._refresh)
        stage.boards.ready.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()
        self._take_keyboard()

    def _take_keyboard(self) -> None:
        if not self.stage.checks.waiting:
            self.map.setFocus()

    def _lay_out(self) -> None:
        stage = self.stage
        top = row(self._chooser, self._force, *self._toggles.values(), self._end)
        top.setStretch(0, 1)
        verdict = row(stage.answer, *(tool.buttons for tool in self._tools))
        verdict.setStretch(0, 1)
        # One height, whatever it holds, so that the map never shifts under the pointer.
        below = panel(column(stage.bar, stage.checks, self.moving.alternatives, verdict))
        below.setFixedHeight(self.fontMetrics().height() * _LINES_BELOW)
        stage.answer.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        layout = column(top, *(tool.controls for tool in self._tools), self.map, below, margin=8)
        layout.setStretchFactor(self.map, 1)
        for tool in self._mapless:
            layout.setStretchFactor(tool.controls, 1)
        self.setLayout(layout)

    def _add_commands(self) -> None:
        options, shell = self.moving.options, self._shell
        shell.add_commands(
            "Move",
            Command("Confirm the move, or roll", self._confirm, "M"),
            Command("Move anyway", self.moving.overrule, "Shift+M"),
            Command("Take the other route", self.moving.swap, "O"),
            Command("Stand up", self._stand, "U"),
            Command("Dash", partial(self._do, "dash"), "D"),
            Command("Disengage", partial(self._do, "disengage"), "G"),
            Command("End turn", self._end_turn, "E"),
            Command("Next token", self._next_token, "N"),
            tab=self,
        )
        shell.add_commands(
            "Move",
            Command("Push, pull, slide or drift", self._force.click, "P"),
            Command("Allow jumps", options.jumps.toggle, "J"),
            Command("Crawl", options.crawl.toggle, "C"),
            Command("Show threatened cells", options.threats.toggle, "T"),
            Command("Higher", options.elevation.stepUp, "PgUp"),
            Command("Lower", options.elevation.stepDown, "PgDown"),
            Command("Fit the map to the window", self.map.fit, "F"),
            tab=self,
        )

    def _follow(self, touched: Touched) -> None:
        if _WATCHED & touched.keys():
            self._behind = self.stage.checks.outlasts(touched)
            if not self._behind:
                self._refresh()

    def _catch_up(self) -> None:
        if self._behind and not self.stage.checks.waiting:
            self._behind = False
            self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        has_map = self._session.scene is not None
        moving, forcing = (self.moving, self.forcing) if has_map else self._mapless
        wanted = forcing if self._force.isChecked() else moving
        if wanted is not self._tool:
            self._tool.leave()
            self.stage.clear_map()
            self.stage.checks.cancel()
            self._tool = wanted
            self._take_keyboard()
        self._show_tool()
        self.map.setVisible(has_map)
        mover = self.stage.mover()
        self._end.setEnabled(mover is not None)
        for deed, toggle in self._toggles.items():
            toggle.setEnabled(mover is not None)
            toggle.setChecked(mover is not None and deed in (mover.turn.action, mover.turn.bonus_action))
        wanted.refresh()

    def _show_tool(self) -> None:
        for tool in self._tools:
            tool.controls.setVisible(tool is self._tool)
            tool.buttons.setVisible(tool is self._tool)

    def _click(self, pointer: Pointer) -> None:
        session = self._session
        scene, token, door = session.scene, self.map.token_at(pointer.point), self.map.door_at(pointer.point)
        if self._tool is not self.moving:
            self._tool.click(pointer)
        elif scene and door and not pointer.shift:
            state = scene.walls[door].door
            session.commit(doors.set_door(scene, door, "closed" if state == "open" else "open"))
        elif token and token is not session.selected_token and not (pointer.shift or pointer.control):
            session.select(token.id)
        elif session.selected_token is None and (sheet := session.selected_creature):
            self.stage.place(sheet.id, pointer.point)
        else:
            self.moving.click(pointer)

    def _show_menu(self, pointer: Pointer) -> None:
        if menu := map_menu(self.stage, pointer):
            menu.popup(self.map.mapToGlobal(self.map.camera.to_screen(pointer.point).toPoint()))

    def _cancel(self) -> None:
        self.stage.checks.cancel()
        self._tool.cancel()

    def _confirm(self) -> None:
        if self.stage.checks.waiting:
            self.stage.checks.rolls.roll()
        else:
            self._tool.confirm()

    def _place(self, roster_id: str) -> None:
        self._shell.show_tab(self)
        self.stage.place(roster_id, self.map.middle)

    def _do(self, deed: Deed) -> None:
        if mover := self.stage.mover():
            self._session.attempt(
                lambda: self._session.campaign.commit(moves.deed(self._session, mover, deed))
            )
        self._refresh()

    def _stand(self) -> None:
        if mover := self.stage.mover():
            session = self._session
            session.attempt(lambda: session.campaign.commit(moves.stand(session, mover)))

    def _end_turn(self) -> None:
        if mover := self.stage.mover():
            self._session.commit(moves.end_turn(mover))

    def _next_token(self) -> None:
        tokens = sorted(self.map.tokens, key=lambda token: token.creature.label)
        selected = self._session.selected_token
        if tokens and (grid := self.map.grid):
            token = tokens[(tokens.index(selected) + 1) % len(tokens) if selected in tokens else 0]
            self._session.select(token.id)
            self.map.reveal(grid.body_centre(token.at, token.creature.size))
