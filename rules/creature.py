"""A creature's sheet, as far as movement, jumps and chases need it."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from rules.ruleset import Edition
from rules.values import Value

Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]
Speed = Literal["walk", "fly", "swim", "climb", "burrow", "hover"]
Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
Skill = Literal[
    "acrobatics", "animal-handling", "arcana", "athletics", "deception", "history", "insight",
    "intimidation", "investigation", "medicine", "nature", "perception", "performance", "persuasion",
    "religion", "sleight-of-hand", "stealth", "survival",
]  # fmt: skip
ModifierKind = Literal[
    "bonus-dash", "bonus-disengage", "ignore-difficult", "longer-jump", "standing-leap", "dragging"
]

SIZES: tuple[Size, ...] = get_args(Size)
SPEEDS: tuple[Speed, ...] = get_args(Speed)
ABILITY_NAMES: dict[Ability, str] = {
    "str": "Strength", "dex": "Dexterity", "con": "Constitution",
    "int": "Intelligence", "wis": "Wisdom", "cha": "Charisma",
}  # fmt: skip
SKILL_ABILITIES: dict[Skill, Ability] = {
    "acrobatics": "dex", "animal-handling": "wis", "arcana": "int", "athletics": "str", "deception": "cha",
    "history": "int", "insight": "wis", "intimidation": "cha", "investigation": "int", "medicine": "wis",
    "nature": "int", "perception": "wis", "performance": "cha", "persuasion": "cha", "religion": "int",
    "sleight-of-hand": "dex", "stealth": "dex", "survival": "wis",
}  # fmt: skip
# The side of the square that each size controls, in feet.
SPACES: dict[Size, float] = {"tiny": 2.5, "small": 5, "medium": 5, "large": 10, "huge": 15, "gargantuan": 20}

PARTY = "party"
FOES = "foes"
NEUTRAL = "neutral"  # Nobody's enemy or ally.
MAX_FEET = 100_000

_HELD = ("grappled", "restrained")
_HELPLESS = ("paralyzed", "petrified", "stunned", "unconscious", "dead")

Feet = Annotated[float, Field(ge=0, le=MAX_FEET)]
Bonus = Annotated[int, Field(ge=-100, le=100)]


def skill_name(skill: Skill) -> str:
    return skill.replace("-", " ").title().replace(" Of ", " of ")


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
    # False for what must first be used: a spell that it can cast and is not under, or a feature's ki.
    active: bool = True
    # Figures from the sheet, which beat the catalogue's: feet, long, high, dc, level, uses.
    figures: dict[str, float] = Field(default={})
    turns_left: Annotated[int, Field(ge=1)] | None = None  # None lasts until it is removed.


class HitPoints(Value):
    value: int
    maximum: int


class Creature(Value):
    id: str
    name: str = ""
    kind: Literal["character", "monster", "vehicle"] = "monster"
    side: str = PARTY  # Different sides are enemies.
    size: Size = "medium"
    speeds: dict[Speed, Feet] = Field(default={"walk": 30})
    abilities: dict[Ability, Annotated[int, Field(ge=0, le=100)]] = Field(default={})
    skills: dict[Skill, Bonus] = Field(default={})  # Totals. A missing one is the ability's modifier.
    saves: dict[Ability, Bonus] = Field(default={})
    height: Feet = 6
    reach: Feet = 5
    swarm: bool = False
    hit_points: HitPoints | None = None
    conditions: tuple[str, ...] = ()  # Lower case: prone, encumbered, squeezing, dead ...
    modifiers: tuple[Modifier, ...] = ()
    features: tuple[Feature, ...] = ()
    senses: dict[Literal["blindsight", "truesight"], Feet] = Field(default={})
    art: str = ""  # The SHA-256 of its token's picture.
    source: str = ""  # The book, world or file that its sheet came from.
    doubts: tuple[str, ...] = ()  # What an import could not derive, for the GM to check.

    @property
    def label(self) -> str:
        return self.name or self.id

    @property
    def size_rank(self) -> int:
        return SIZES.index(self.size)

    @property
    def prone(self) -> bool:
        return "prone" in self.conditions

    @property
    def immobilised_by(self) -> str | None:
        if not self.conditions:
            return None
        return next((name for name in (*_HELD, *_HELPLESS) if name in self.conditions), None)

    @property
    def can_react(self) -> bool:
        return not any(name in self.conditions for name in (*_HELPLESS, "incapacitated"))

    def speed(self, speed: Speed) -> float:
        """The speed that it can use now, before any Dash."""
        if speed not in self.speeds or self.immobilised_by:
            return 0
        return self.speeds[speed] / (2 if self.modifier("dragging") else 1)

    def score(self, ability: Ability) -> int:
        return self.abilities.get(ability, 10)

    def ability_bonus(self, ability: Ability) -> int:
        return (self.score(ability) - 10) // 2

    def skill_bonus(self, skill: Skill) -> int:
        return self.skills.get(skill, self.ability_bonus(SKILL_ABILITIES[skill]))

    def save_bonus(self, ability: Ability) -> int:
        return self.saves.get(ability, self.ability_bonus(ability))

    def modifier(self, kind: ModifierKind) -> Modifier | None:
        """The strongest of that kind, since like effects do not stack."""
        alike = [modifier for modifier in self.modifiers if modifier.kind == kind]
        return max(alike, key=lambda modifier: modifier.amount) if alike else None

    def is_enemy_of(self, other: "Creature") -> bool:
        return self.side != other.side and NEUTRAL not in (self.side, other.side)

    def with_condition(self, condition: str, *, active: bool = True) -> "Creature":
        if (condition in self.conditions) == active:
            return self
        others = tuple(name for name in self.conditions if name != condition)
        return self.changed(conditions=(*others, condition) if active else others)

    def damaged(self, amount: int) -> "Creature":
        if self.hit_points is None:
            return self
        return self.changed(hit_points=self.hit_points.changed(value=max(0, self.hit_points.value - amount)))

    def at_rest(self) -> "Creature":
        """Without its passing conditions and modifiers. What it carries still counts."""
        lasting = (each for each in self.modifiers if not each.turns_left and each.kind != "dragging")
        burdens = (name for name in self.conditions if name == "encumbered")
        return self.changed(conditions=tuple(burdens), modifiers=tuple(lasting))

    def after_turn(self) -> "Creature":
        """With one turn taken off each timed modifier."""
        lasting = (
            modifier.changed(turns_left=modifier.turns_left - 1) if modifier.turns_left else modifier
            for modifier in self.modifiers
            if modifier.turns_left != 1
        )
        return self.changed(modifiers=tuple(lasting))
