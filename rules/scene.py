"""A map, as it is stored: grid, walls, regions, painted terrain and picture.

Points are in cells: Foundry's pixels on the padded canvas, divided by its grid size. Heights are feet.
"""

from typing import Annotated, Literal

from pydantic import Field

from rules.creature import Feet
from rules.movement.cost import Motion
from rules.units import Units
from rules.values import Value

Cell = tuple[int, int]  # Column, row.
Point = tuple[float, float]
GridKind = Literal[
    "square", "hex-rows-odd", "hex-rows-even", "hex-columns-odd", "hex-columns-even", "gridless"
]
DoorState = Literal["open", "closed", "locked"]

MAX_CELLS = 1_000_000
MAX_WALLS = 200_000


class Layered(Value):
    """Something with a span of heights, which excludes its top. None is no bound."""

    bottom: float | None = None
    top: float | None = None
    levels: tuple[str, ...] = ()  # Empty is every level.

    def is_on(self, level: str) -> bool:
        return not self.levels or not level or level in self.levels


class Wall(Layered):
    start: Point
    end: Point
    # The side that it stops movers from, as seen on screen facing from start to end.
    blocks: Literal["both", "left", "right", "none"] = "both"
    blocks_sight: bool = True
    door: DoorState | None = None
    secret: bool = False

    @property
    def blocks_movement(self) -> bool:
        return self.blocks != "none" and self.door != "open"


class Polygon(Value):
    outline: tuple[Point, ...]
    holes: tuple[tuple[Point, ...], ...] = ()


class Region(Layered):
    """An area of a Foundry scene that changes what movement costs."""

    name: str = ""
    polygons: tuple[Polygon, ...]
    multipliers: dict[Motion, float | None] = Field(default={})  # A missing one is 1; None is impassable.
    difficult: bool = False
    spares: tuple[str, ...] = ()  # The sides for which it is not difficult.


class Hazard(Value):
    name: str
    note: str = ""  # For the GM, raised when a creature enters.


class Terrain(Value):
    """Everything that can be painted on one cell."""

    kind: Literal["ground", "water", "climb", "chasm", "solid"] = "ground"
    difficult: bool = False
    ground: float = 0  # The height of the ground, or of a chasm's rim.
    depth: Feet | None = None  # A chasm's or pit's, below its rim. None: the GM has not said.
    obstacle: Feet = 0  # The height of a hedge or low wall that stands on it.
    current: Point = (0, 0)  # How far water or wind carries a creature each round, in feet.
    athletics_dc: int | None = None  # Rough water or a slippery climb: the check that the GM may call for.
    hazard: Hazard | None = None


class Patch(Value):
    """All the cells of one level that are painted alike."""

    terrain: Terrain
    runs: tuple[tuple[int, int, int], ...]  # Row, first column, last column.
    level: str = ""


class Picture(Value):
    """Where a background lies. Its bytes are stored once, under their hash."""

    digest: str = ""  # SHA-256. Empty while the file that the scene names has not been found.
    file_name: str = ""
    left: float = 0
    top: float = 0
    width: float
    height: float


class Level(Value):
    id: str
    name: str = ""
    bottom: float | None = None
    top: float | None = None
    picture: Picture | None = None


class Scene(Value):
    id: str
    name: str = ""
    grid: GridKind = "square"
    columns: Annotated[int, Field(ge=1)]
    rows: Annotated[int, Field(ge=1)]
    cell_feet: Annotated[float, Field(gt=0)] = 5
    units: Units = "ft"
    pixels_per_cell: Annotated[float, Field(gt=0)] = 100
    walls: dict[str, Wall] = Field(default={})
    regions: dict[str, Region] = Field(default={})
    paint: tuple[Patch, ...] = ()
    picture: Picture | None = None
    picture_nudge: Point = (0, 0)  # The GM's correction for a misplaced picture.
    levels: tuple[Level, ...] = ()  # The one to open on comes first. Empty: one level, whose id is "".
    live_world: str = ""  # The running game that this scene mirrors. Nothing else ever reaches Foundry.
    rehearsal_of: str = ""  # The scene that this one is a scratch copy of.

    @property
    def first_level(self) -> str:
        return self.levels[0].id if self.levels else ""

    def picture_on(self, level: str) -> Picture | None:
        return next((each.picture for each in self.levels if each.id == level), self.picture)
