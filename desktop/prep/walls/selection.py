"""The walls that the GM has picked, and the cells that they enclose."""

from dataclasses import dataclass

from rules.scene import Cell


@dataclass(frozen=True)
class Selection:
    walls: frozenset[str] = frozenset()
    cells: frozenset[Cell] = frozenset()  # Where the terrain would go.

    def toggled(self, other: "Selection") -> "Selection":
        """With the other added, or taken away if it is all here already."""
        if other.walls <= self.walls and other.cells <= self.cells:
            return Selection(self.walls - other.walls, self.cells - other.cells)
        return Selection(self.walls | other.walls, self.cells | other.cells)
