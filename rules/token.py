"""A creature at a place, in the middle of its turn."""

from pydantic import Field

from rules.creature import Creature
from rules.movement.turn import Turn
from rules.scene import Cell, Point
from rules.values import Value


class Token(Value):
    """Each token has a sheet of its own, so one of three like goblins can be hurt or prone."""

    id: str  # Also its creature's id.
    creature: Creature
    scene_id: str = ""  # Empty for a turn that is played with no map.
    roster_id: str = ""  # The roster entry that its sheet was copied from.
    # On a grid, the body's top-left cell. Without one, the top-left corner of the square around its disc.
    at: Point = (0, 0)
    elevation: float = 0  # Of its feet, on the same scale as the ground's height.
    level: str = ""
    hidden: bool = False
    turn: Turn = Field(default_factory=Turn)

    @property
    def cell(self) -> Cell:
        return round(self.at[0]), round(self.at[1])

    def with_sheet(self, sheet: Creature) -> "Token":
        """With the numbers of an edited roster entry, keeping what has happened to this one creature."""
        mine = self.creature
        timed = tuple(modifier for modifier in mine.modifiers if modifier.turns_left)
        lasting = tuple(modifier for modifier in sheet.modifiers if not modifier.turns_left)
        return self.changed(
            creature=sheet.changed(
                id=mine.id,
                name=mine.name,
                conditions=mine.conditions,
                hit_points=mine.hit_points or sheet.hit_points,
                modifiers=lasting + timed,
            )
        )

    def after_turn(self) -> "Token":
        return self.changed(turn=Turn(), creature=self.creature.after_turn())
