"""Which tool is in use, and the buttons and menus that pick one."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from desktop.effects.documents import own_definitions
from desktop.movement.forcing import ForceTool
from desktop.movement.legs import LegsTool
from desktop.movement.mapless_push import MaplessPushTool
from desktop.movement.menus import Items, alphabetical, menu_of
from desktop.movement.moving import MoveTool
from desktop.movement.named_pushing import GrappleTool, NamedPushTool
from desktop.movement.rail import Rail, RailItem
from desktop.movement.stage import Stage, Tool
from rules.creature import Creature
from rules.fight.pushes import NamedPush, pushes_of

_MOST_OWN_PUSHES = 3  # With the shove. The rest are in the menu.


class Toolbox(QObject):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._stage, self._session = stage, stage.session
        self.rail = Rail()
        self.moving, self.forcing = MoveTool(stage), ForceTool(stage)
        self._legs, self._mapless_push = LegsTool(stage), MaplessPushTool(stage)
        self._lasting: Sequence[Tool] = self.moving, self.forcing, self._legs, self._mapless_push
        for tool in self._lasting:
            stage.card.add_controls(tool.controls)
            tool.controls.hide()
            tool.finished.connect(self.rest)
        self.tool: Tool = self.moving
        self._has_map = True

    @property
    def is_resting(self) -> bool:
        return self.tool in (self.moving, self._legs)

    def rest(self) -> None:
        """Back to moving."""
        self.use(self.moving if self._session.scene else self._legs)

    def use(self, tool: Tool) -> None:
        old, self.tool = self.tool, tool
        if old is not tool:
            old.leave()
            old.controls.hide()
            if old not in self._lasting:
                old.dispose()
            if tool not in self._lasting:
                tool.finished.connect(self.rest)
        self._stage.stop_waiting()
        self._stage.draw()
        self.refresh()

    def force(self) -> None:
        self.use(self.forcing if self._session.scene else self._mapless_push)

    def refresh(self) -> None:
        had_map, self._has_map = self._has_map, self._session.scene is not None
        if had_map != self._has_map:
            self.rest()
            return
        if self.tool.controls.layout():
            self.tool.controls.show()
        self.rail.fill(
            [each._replace(checked=each.checked or each.name == self.tool.name) for each in self._items()]
        )
        self.tool.refresh()

    def _items(self) -> list[RailItem]:
        move = RailItem("Move", "run-fast", self.rest, "Esc")
        if not self._has_map:
            return [move, RailItem("Push…", "arrow-expand-right", self.force, "P")]
        has_mover, own = (
            self._session.selected_token is not None,
            [each for each in self._pushes() if each.own],
        )
        shove, *others = (
            RailItem(each.name, "weather-windy", partial(self._push, each), enabled=has_mover)
            for each in own[:_MOST_OWN_PUSHES]
        )
        return [
            move,
            shove._replace(icon="hand-front-right", key="S"),
            RailItem(
                "Grapple", "link-variant", lambda: self.use(GrappleTool(self._stage)), "H", enabled=has_mover
            ),
            *others,
            RailItem("Push…", "arrow-expand-right", self._push_menu),
            RailItem("Options", "tune", lambda: self._stage.options.menu),
        ]

    def _pushes(self) -> list[NamedPush]:
        session = self._session
        sheet = session.selected_token.creature if session.selected_token else Creature(id="")
        return pushes_of(sheet, session.rules.edition, own_definitions(session.campaign))

    def _push(self, push: NamedPush) -> None:
        self.use(NamedPushTool(self._stage, push))

    def _push_menu(self) -> QMenu:
        gms = {each.identifier for each in own_definitions(self._session.campaign)}
        near: Items = {}
        far: Items = {}
        for push in self._pushes() if self._session.selected_token else ():
            (near if push.own or push.identifier in gms else far)[push.name] = partial(self._push, push)
        rest: Items = {
            "Spells and features": alphabetical(far),
            "Any push, pull, slide or drift\tP": self.force,
        }
        return menu_of(self.rail, near, rest)
