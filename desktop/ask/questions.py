"""What every question on the command line has: house rules and creatures."""

from abc import ABC, abstractmethod
from collections import Counter
from fractions import Fraction
from typing import Annotated, Any

from pydantic import Field, field_validator

from desktop.presets import DEFAULT_PRESET, default_rules, presets
from rules.creature import Creature
from rules.ruleset import Ruleset
from rules.ruling import Ruling
from rules.scene import Point
from rules.values import Value

MOST_CREATURES = 1000

Answer = dict[str, Any]


class Participant(Creature):
    """A creature, with its place if the question has a board."""

    at: Point | None = None
    elevation: float | None = None  # None stands on the ground.

    @field_validator("conditions")
    @classmethod
    def _in_lower_case(cls, conditions: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(condition.lower() for condition in conditions)


class Question(Value, ABC):
    rules: Ruleset = Field(default_factory=default_rules)
    creatures: Annotated[tuple[Participant, ...], Field(min_length=1, max_length=MOST_CREATURES)]

    @property
    def subject(self) -> Participant:
        return self.creatures[0]

    @abstractmethod
    def answer(self) -> Answer:
        """Raises a HeadlongError if the question makes no sense."""

    @field_validator("rules", mode="before")
    @classmethod
    def _from_preset(cls, given: object) -> object:
        settings = {"preset": given} if isinstance(given, str) else given
        if not isinstance(settings, dict):
            return given
        changes = dict(settings)
        name = changes.pop("preset", DEFAULT_PRESET)
        if not isinstance(name, str) or name not in presets():
            raise ValueError(f"there is no preset {name!r}; there are {', '.join(presets())}")
        return presets()[name].model_dump() | changes

    @field_validator("creatures", mode="before")
    @classmethod
    def _numbered(cls, given: object) -> object:
        if not isinstance(given, list):
            return given
        return [
            {"id": f"creature {place}", **each} if isinstance(each, dict) else each
            for place, each in enumerate(given, 1)
        ]

    @field_validator("creatures")
    @classmethod
    def _told_apart(cls, creatures: tuple[Participant, ...]) -> tuple[Participant, ...]:
        twice, times = Counter(creature.id for creature in creatures).most_common(1)[0]
        if times > 1:
            raise ValueError(f"two have the id {twice!r}")
        return creatures


def explained(ruling: Ruling, **fields: Any) -> Answer:
    return {**fields, "headline": ruling.headline, "why": list(ruling.why)}


def plain(amount: Fraction | float) -> int | float:
    """For JSON: 30, not 30.0."""
    return int(amount) if amount == int(amount) else float(amount)
