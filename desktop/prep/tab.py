"""The Prep tab: one map, and the tools that edit it or ask about it."""

from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QInputDialog, QMenu, QTabBar, QWidget

from bridge.effects import SendTerrain
from desktop.campaign.actions import Action
from desktop.campaign.campaign import Touched
from desktop.campaign.documents import CREATURES, SCENES, SETUP
from desktop.map.boards import Boards
from desktop.map.chooser import SceneChooser
from desktop.map.view import MapView
from desktop.prep.banner import RehearsalBanner
from desktop.prep.blank import BlankGridDialog
from desktop.prep.building import WallTool
from desktop.prep.crossing.tool import CrossingTool
from desktop.prep.nudging import PictureTool
from desktop.prep.painting import PaintTool
from desktop.prep.scenes import create_scene, delete_scene, rename_scene
from desktop.prep.tool import PrepTool
from desktop.session import Session
from desktop.shell import Command, Shell
from desktop.widgets.controls import button, column, row

_WATCHED = {each.name for each in (CREATURES, SCENES, SETUP)}
_TOOLS = {"Paint": "B", "Walls": "W", "Who can cross?": "C", "Picture": "P"}


class PrepTab(QWidget):
    def __init__(self, session: Session, shell: Shell) -> None:
        super().__init__()
        self._session, self._shell = session, shell
        view = self.map = MapView(session, "Map to edit")
        self.painting, self.crossing = PaintTool(session, view), CrossingTool(session, view)
        self._tools: list[PrepTool] = [
            self.painting,
            WallTool(session, view),
            self.crossing,
            PictureTool(session, view),
        ]
        self._scene_id = ""
        self.picker = QTabBar()
        self.picker.setAccessibleName("Tool")
        self.picker.setDrawBase(False)
        for name in _TOOLS:
            self.picker.addTab(name)
        self._banner = RehearsalBanner(session)
        shell.add_banner(self._banner)
        self._banner.refresh()
        self._rehearse = button(
            "Rehearse", self._start_rehearsal, tip="Play on a copy that never reaches Foundry"
        )
        top = row(
            SceneChooser(session),
            button("Import…", shell.import_requested.emit),
            self._rehearse,
            self._menu(),
        )
        top.setStretch(0, 1)
        controls, results = (each.controls for each in self._tools), (each.below for each in self._tools)
        layout = column(top, self.picker, *controls, view, *results, margin=8)
        layout.setStretchFactor(view, 1)
        self.setLayout(layout)
        self._show_tool()

        view.claims_drag = lambda _: self._tool.drags
        view.hovered.connect(lambda pointer: self._tool.hover(pointer))
        view.clicked.connect(lambda pointer: self._tool.click(pointer))
        view.right_clicked.connect(lambda pointer: self._tool.right_click(pointer))
        view.pressed.connect(lambda pointer: self._tool.drag(pointer))
        view.dragged.connect(lambda pointer: self._tool.drag(pointer))
        view.released.connect(lambda pointer: self._tool.release(pointer))
        view.cancelled.connect(lambda: self._tool.cancel())
        self.picker.currentChanged.connect(self._refresh)
        session.changed.connect(self._follow)
        session.link_changed.connect(self._enable_commands)
        Boards.of(session).ready.connect(self._refresh)
        self._enable_commands()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    @property
    def _tool(self) -> PrepTool:
        return self._tools[self.picker.currentIndex()]

    def _menu(self) -> QWidget:
        shell = self._shell
        picks = (partial(self.picker.setCurrentIndex, number) for number in range(len(_TOOLS)))
        shell.add_commands("Prep", *map(Command, _TOOLS, picks, _TOOLS.values()), tab=self)
        (self._rehearse_action,) = shell.add_commands(
            "Prep", Command("Rehearse this scene", self._start_rehearsal, "Ctrl+Shift+H")
        )
        commands = shell.add_commands(
            "Prep",
            Command("New blank grid…", self._new),
            Command("Rename the scene…", self._rename),
            Command("Delete the scene", self._delete),
            Command("Send painted terrain to Foundry", self._send_terrain),
        )
        _, self._rename_action, self._delete_action, self._send_action = commands
        more = button("Scenes", lambda: None)
        more.setMenu(QMenu(more))
        more.menu().addActions(commands)
        return more

    def _follow(self, touched: Touched) -> None:
        if _WATCHED & touched.keys():
            self._enable_commands()
            self._refresh()

    def _enable_commands(self) -> None:
        scene = self._session.scene
        self._rename_action.setEnabled(scene is not None)
        self._delete_action.setEnabled(scene is not None)
        self._send_action.setEnabled(bool(scene and scene.live_world and self._session.linked))
        for control in (self._rehearse, self._rehearse_action):
            control.setEnabled(bool(scene and not scene.rehearsal_of))

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        scene = self._session.scene
        if self._scene_id != (scene_id := scene.id if scene else ""):
            self._scene_id = scene_id
            for tool in self._tools:
                tool.cancel()
        self._show_tool()
        self.map.set_overlay("tool", None)
        self._tool.refresh()

    def _show_tool(self) -> None:
        for tool in self._tools:
            tool.controls.setVisible(tool is self._tool)
            tool.controls.setEnabled(self._session.scene is not None)
            tool.below.setVisible(tool is self._tool and tool.below.layout() is not None)

    def _start_rehearsal(self) -> None:
        self._banner.start()
        self._shell.show_tab("Movement")

    def _new(self) -> None:
        self._shell.show_tab(self)
        dialog = BlankGridDialog(self, self._session.units)
        dialog.made.connect(lambda scene: self._session.commit(create_scene(self._session.campaign, scene)))
        dialog.open()

    def _rename(self) -> None:
        if scene := self._session.scene:
            name, accepted = QInputDialog.getText(self, "Rename the scene", "Name", text=scene.name)
            if accepted and name.strip():
                self._session.commit(rename_scene(scene, name.strip()))

    def _delete(self) -> None:
        if scene := self._session.scene:
            self._session.commit(delete_scene(self._session.campaign, scene))

    def _send_terrain(self) -> None:
        if scene := self._session.scene:
            effect = SendTerrain(scene_id=scene.id)
            self._session.commit(Action(f"Send the terrain of {scene.name} to Foundry", effects=[effect]))
