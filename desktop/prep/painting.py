"""The tool that paints terrain."""

from desktop.map.overlays import Shade, shaded
from desktop.map.view import MapView, Pointer
from desktop.prep.palette import Palette
from desktop.prep.strokes import paint_cells, under_brush
from desktop.prep.tool import PrepTool
from desktop.session import Session
from desktop.widgets.controls import column
from rules.board.terrain.paint import flood, rectangle
from rules.scene import Cell

_WET = Shade("Paint", "#2f9be0", 90)


class PaintTool(PrepTool):
    drags = True

    def __init__(self, session: Session, view: MapView) -> None:
        super().__init__(session, view)
        self.palette = Palette()
        self.controls.setLayout(column(self.palette))
        self._stroke: list[Cell] = []
        self._cells: set[Cell] = set()

    def refresh(self) -> None:
        self.palette.set_units(self.session.units)

    def hover(self, pointer: Pointer | None) -> None:
        radius = self.palette.radius.value if self.palette.shape.value == "brush" else 0
        self._preview(
            under_brush(self.map.grid, pointer.cell, radius) if pointer and self.map.grid else set()
        )

    def drag(self, pointer: Pointer) -> None:
        scene, grid, shape = self.session.scene, self.map.grid, self.palette.shape.value
        if not (scene and grid) or self._stroke[-1:] == [pointer.cell]:
            return
        passed = grid.line(self._stroke[-1], pointer.cell) if self._stroke else [pointer.cell]
        self._stroke.append(pointer.cell)
        if shape == "brush":
            self._cells.update(*(under_brush(grid, cell, self.palette.radius.value) for cell in passed))
        elif shape == "rectangle":
            self._cells = set(rectangle(scene, self._stroke[0], pointer.cell))
        self._preview(self._cells)

    def release(self, pointer: Pointer) -> None:
        self.drag(pointer)
        session, cells = self.session, self._cells
        self.cancel()
        if scene := session.scene:
            if self.palette.shape.value == "fill":
                cells = set(flood(scene, pointer.cell, session.level))
            if action := paint_cells(scene, session.level, session.tokens, cells, self.palette.paint):
                session.commit(action)

    def cancel(self) -> None:
        self._stroke, self._cells = [], set()
        self._preview(set())

    def _preview(self, cells: set[Cell]) -> None:
        self.map.set_overlay("tool", shaded(self.map.grid, cells, _WET) if cells and self.map.grid else None)
