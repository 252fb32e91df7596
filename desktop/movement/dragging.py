"""Dragging a token, as in Foundry. In a fight that is its move, and outside one it costs nothing."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication

from desktop.map.overlays import ghost
from desktop.map.view import Pointer
from desktop.movement.stage import Stage
from desktop.movement.toolbox import Toolbox
from rules.token import Token


class TokenDrag(QObject):
    def __init__(self, stage: Stage, tools: Toolbox) -> None:
        super().__init__(stage)
        self._stage, self._tools, view = stage, tools, stage.map
        self._grip: tuple[str, Pointer] | None = None  # The token's id, and where it was pressed.
        view.claims_drag = self._is_on_token
        view.pressed.connect(self._press)
        view.dragged.connect(self._drag)
        view.released.connect(self._release)
        view.cancelled.connect(self._let_go)
        view.hovered.connect(self._let_go)  # Its release may have gone to another window.

    def _is_on_token(self, pointer: Pointer) -> bool:
        is_free = self._tools.tool is self._tools.moving and not self._stage.waiting
        return is_free and self._stage.map.token_at(pointer.point) is not None

    def _press(self, pointer: Pointer) -> None:
        token = self._stage.map.token_at(pointer.point)
        self._grip = (token.id, pointer) if token else None

    def _drag(self, pointer: Pointer) -> None:
        stage, token, grid = self._stage, self._lifted(pointer), self._stage.map.grid
        if not (token and grid):
            stage.map.set_overlay("drag", None)
        elif stage.fight:
            stage.session.select(token.id)
            self._tools.moving.hover(pointer)
        else:
            body = stage.body_of(token)
            stage.map.set_overlay("drag", ghost(grid, body, grid.at_for(pointer.point, body.creature.size)))

    def _release(self, pointer: Pointer) -> None:
        stage, token = self._stage, self._lifted(pointer)
        self._let_go()
        if token and stage.fight:
            stage.session.select(token.id)
            self._tools.moving.go_to(pointer)
        elif token:
            stage.reposition(stage.body_of(token), pointer.point)

    def _let_go(self) -> None:
        self._grip = None
        self._stage.map.set_overlay("drag", None)

    def _lifted(self, pointer: Pointer) -> Token | None:
        """None for a shaky click, and for a drag that has left the map or come back to its token."""
        view = self._stage.map
        if not (self._grip and view.grid and view.grid.contains(pointer.cell)):
            return None
        token_id, start = self._grip
        offset = view.camera.to_screen(pointer.point) - view.camera.to_screen(start.point)
        token = next((each for each in view.tokens if each.id == token_id), None)
        is_click = offset.manhattanLength() < QApplication.startDragDistance()
        return None if is_click or view.token_at(pointer.point) is token else token
