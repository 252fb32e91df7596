"""What the GM can paint, and what each paint does to a cell."""

import math
from dataclasses import dataclass
from typing import Literal

from rules.scene import Hazard, Point, Terrain

PaintKind = Literal["difficult", "water", "climb", "chasm", "ledge", "obstacle", "hazard", "solid"]

PAINT_NAMES: dict[PaintKind, str] = {
    "difficult": "Difficult terrain", "water": "Water", "climb": "Climb", "chasm": "Chasm or pit",
    "ledge": "Ledge", "obstacle": "Low obstacle", "hazard": "Hazard", "solid": "Solid",
}  # fmt: skip
HEADINGS: dict[tuple[int, int], str] = {
    (1, 0): "east", (1, 1): "south-east", (0, 1): "south", (-1, 1): "south-west",
    (-1, 0): "west", (-1, -1): "north-west", (0, -1): "north", (1, -1): "north-east",
}  # fmt: skip

# What belongs to a cell's kind, and so goes when another kind is painted over it.
_NO_KIND = {"kind": "ground", "depth": None, "climbable": False, "current": (0, 0), "athletics_dc": None}


@dataclass(frozen=True)
class Paint:
    """A cell is one of water, climb, chasm and solid at a time. The other paints add to what is there."""

    kind: PaintKind
    feet: float = 0  # A current's speed, a chasm's depth, or a ledge's or obstacle's height.
    heading: tuple[int, int] = (1, 0)
    athletics_dc: int | None = None
    hazard: Hazard | None = None
    sheer: bool = False  # A chasm whose sides cannot be climbed.

    @property
    def title(self) -> str:
        return f"Paint {PAINT_NAMES[self.kind].lower()}"

    def __call__(self, terrain: Terrain) -> Terrain:
        match self.kind:
            case "difficult":
                return terrain.changed(difficult=True)
            case "ledge":
                return terrain.changed(ground=self.feet)
            case "obstacle":
                return terrain.changed(obstacle=self.feet)
            case "hazard":
                return terrain.changed(hazard=self.hazard)
        return terrain.changed(**_NO_KIND).changed(kind=self.kind, **self._details)

    @property
    def _details(self) -> dict[str, object]:
        match self.kind:
            case "water":
                return {"current": self._current, "athletics_dc": self.athletics_dc}
            case "climb":
                return {"athletics_dc": self.athletics_dc}
            case "chasm":
                return {"depth": self.feet or None, "climbable": bool(self.feet) and not self.sheer}
        return {}

    @property
    def _current(self) -> Point:
        scale = self.feet / math.hypot(*self.heading)
        return self.heading[0] * scale + 0.0, self.heading[1] * scale + 0.0  # Adding 0.0 turns -0.0 into 0.0.


@dataclass(frozen=True)
class Eraser:
    kind: PaintKind | None = None  # None takes off every paint.

    @property
    def title(self) -> str:
        return f"Erase {PAINT_NAMES[self.kind].lower() if self.kind else 'terrain'}"

    def __call__(self, terrain: Terrain) -> Terrain:
        match self.kind:
            case None:
                return Terrain()
            case "difficult":
                return terrain.changed(difficult=False)
            case "ledge" | "obstacle" | "hazard":
                return Paint(self.kind)(terrain)
        return terrain.changed(**_NO_KIND) if terrain.kind == self.kind else terrain
