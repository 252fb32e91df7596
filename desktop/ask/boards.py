"""The board of a question: drawn in characters, or read from a file."""

from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, field_validator, model_validator

from bridge.importers.catalogue import read_path
from desktop.sketch import paint_of
from rules.board.geometry.grid import Grid
from rules.creature import Feet
from rules.errors import RuleError
from rules.scene import MAX_WALLS, DoorState, GridKind, Point, Scene, Terrain, Wall
from rules.values import Value

_LEGEND = {
    ".": Terrain(),
    ":": Terrain(difficult=True),
    "~": Terrain(kind="water"),
    "^": Terrain(kind="climb"),
    "_": Terrain(kind="chasm"),
    "#": Terrain(kind="solid"),
}


class DrawnWall(Value):
    start: Point = Field(alias="from")
    end: Point = Field(alias="to")
    door: DoorState | None = None
    blocks: Literal["both", "left", "right"] = "both"
    bottom: float | None = None
    top: float | None = None


class DrawnBoard(Value):
    map: tuple[str, ...] | None = None
    file: Path | None = None
    grid: GridKind | None = None
    cell_feet: Annotated[Feet, Field(gt=0)] | None = None
    legend: dict[Annotated[str, Field(min_length=1, max_length=1)], Terrain] = Field(default={})
    walls: Annotated[tuple[DrawnWall, ...], Field(max_length=MAX_WALLS)] = ()
    level: str | None = None  # The name or id of one of a file's levels.

    def scene(self) -> Scene:
        scene = self._read(self.file) if self.file else self._drawn(self.map or ())
        scene = scene.changed(grid=self.grid or scene.grid, cell_feet=self.cell_feet or scene.cell_feet)
        # Foundry hangs the first hex half off its canvas. A drawn board starts at that hex's corner.
        left, top = (0, 0) if self.file else Grid.of(scene).corner_of((0, 0), "medium")
        walls = {
            f"walls.{place}": Wall(
                start=(wall.start[0] + left, wall.start[1] + top),
                end=(wall.end[0] + left, wall.end[1] + top),
                **wall.model_dump(exclude={"start", "end"}),
            )
            for place, wall in enumerate(self.walls)
        }
        return scene.changed(walls=scene.walls | walls)

    def level_of(self, scene: Scene) -> str:
        if self.level is None:
            return scene.first_level
        for level in scene.levels:
            if self.level in (level.id, level.name):
                return level.id
        raise RuleError(f"board.level: the scene has no level {self.level!r}")

    @field_validator("map")
    @classmethod
    def _rectangular(cls, rows: tuple[str, ...] | None) -> tuple[str, ...] | None:
        if rows is not None and not any(rows):
            raise ValueError("it has no cells")
        for place, row in enumerate(rows or ()):
            if rows and len(row) != len(rows[0]):
                raise ValueError(f"row {place} has {len(row)} cells, and row 0 has {len(rows[0])}")
        return rows

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if (self.map is None) == (self.file is None):
            raise ValueError("give either map or file")
        return self

    def _drawn(self, rows: tuple[str, ...]) -> Scene:
        legend = _LEGEND | self.legend
        if unknown := set().union(*rows) - legend.keys():
            raise RuleError(f"board.map: {min(unknown)!r} is not one of {' '.join(legend)}")
        scene = Scene(id="", columns=len(rows[0]), rows=len(rows))
        return scene.changed(paint=paint_of(rows, legend))

    @staticmethod
    def _read(path: Path) -> Scene:
        scenes = read_path(path, pictures=False).scenes
        if not scenes:
            raise RuleError(f"board.file: {path} holds no scene")
        return next(iter(scenes.values()))
