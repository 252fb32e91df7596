"""What a sheet holds of the things that bend its movement."""

from typing import Annotated, Literal, Protocol

from pydantic import Field

from rules.effects.kinds import Definition, Origin
from rules.ruleset import Edition
from rules.terms import Feet
from rules.values import Value

ModifierKind = Literal[
    "bonus-dash", "bonus-disengage", "ignore-difficult", "longer-jump", "standing-leap", "dragging"
]


class Modifier(Value):
    """A feature, spell or burden that bends the movement rules for one creature."""

    kind: ModifierKind
    name: str = ""
    amount: Feet = 0  # longer-jump: the multiplier. standing-leap: the long jump in feet; 0 keeps its own.
    turns_left: Annotated[int, Field(ge=1)] | None = None  # None lasts until it is removed.


class Feature(Value):
    """A trait, feat, item or spell that a creature has, known by its dnd5e identifier."""

    identifier: str
    name: str = ""  # As its own sheet words it.
    edition: Edition | None = None  # Its own item's. None follows the house rules.
    origin: Origin | None = None  # It tells the Teleport spell from a monster's Teleport.
    # False for what must first be used: a spell that it can cast and is not under, or a feature's ki.
    active: bool = True
    in_speeds: bool = False  # The sheet's speeds already include it.
    # Figures from the sheet, which beat the catalogue's: feet, run, long, high, dc, level.
    figures: dict[str, float] = Field(default={})
    turns_left: Annotated[int, Field(ge=1)] | None = None  # None lasts until it is removed.
    used_after: Feet = 0  # The movement already spent in the turn when it was used.
    definition: Definition | None = None  # One of the GM's own, in place of the catalogue's.

    def __hash__(self) -> int:
        # Its dictionaries cannot be hashed, and traits are cached by their features.
        return hash(self.identifier)


class Bearer(Protocol):
    """A creature, as far as effects need it. A creature's speed rests on them, so they cannot import it."""

    @property
    def features(self) -> tuple[Feature, ...]: ...

    @property
    def modifiers(self) -> tuple[Modifier, ...]: ...
