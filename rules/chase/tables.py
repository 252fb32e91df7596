"""Tables of chase complications."""

import re

from pydantic import Field

from rules.creature import Ability
from rules.errors import RuleError
from rules.values import Value

DAMAGE_TYPES = (
    "acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic", "piercing", "poison", "psychic",
    "radiant", "slashing", "thunder",
)  # fmt: skip
CONDITIONS = ("blinded", "deafened", "frightened", "poisoned", "prone", "restrained")

_DAMAGE = re.compile(r"([1-9]\d?)?d([1-9]\d?)\s*(?:([+-])\s*(\d{1,3}))?\s*([a-z]*)")


class DamageDice(Value):
    count: int = Field(ge=1, le=99)
    faces: int = Field(ge=1, le=99)
    bonus: int = 0
    damage_type: str = "bludgeoning"

    @classmethod
    def read(cls, text: str) -> "DamageDice | None":
        """From what the GM types, such as 2d6 + 1 fire. None if that is nothing."""
        if not text.strip():
            return None
        found = _DAMAGE.fullmatch(text.strip().lower())
        if not found or found[5] not in ("", *DAMAGE_TYPES):
            raise RuleError(f"Damage is written like “2d6” or “1d8 + 2 fire”, and “{text}” is not.")
        count, faces, sign, bonus, damage_type = found.groups("")
        return cls(
            count=int(count or 1),
            faces=int(faces),
            bonus=int(sign + bonus or 0),
            damage_type=damage_type or "bludgeoning",
        )

    def __str__(self) -> str:
        return f"{self.count}d{self.faces}{f'{self.bonus:+d}' if self.bonus else ''} {self.damage_type}"


class Complication(Value):
    low: int  # The range of rolls that gives it.
    high: int
    text: str  # To read aloud.
    save: Ability | None = None  # None until the GM supplies what an imported table lacks.
    dc: int | None = None
    damage: DamageDice | None = None  # This and the condition fall on whoever fails the save.
    condition: str = ""


class ComplicationTable(Value):
    id: str
    name: str
    formula: str = ""  # Such as 1d12. Empty: one die over the rows' whole span.
    rows: tuple[Complication, ...]
