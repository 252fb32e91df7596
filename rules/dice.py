"""Dice that remember their faces, and the exact odds of a d20."""

from fractions import Fraction
from functools import cache
from random import Random
from typing import Literal

from rules.values import Value

Edge = Literal["normal", "advantage", "disadvantage"]


class Roll(Value):
    """Dice of one kind plus a bonus. With an edge, only the best or the worst die counts."""

    faces: int
    results: tuple[int, ...]
    bonus: int = 0
    edge: Edge = "normal"

    @property
    def kept(self) -> tuple[int, ...]:
        if self.edge == "normal":
            return self.results
        return (max(self.results) if self.edge == "advantage" else min(self.results),)

    @property
    def total(self) -> int:
        return sum(self.kept) + self.bonus

    @property
    def formula(self) -> str:
        """In Foundry's notation: 2d20kh + 5."""
        keep = {"normal": "", "advantage": "kh", "disadvantage": "kl"}[self.edge]
        return f"{len(self.results)}d{self.faces}{keep}{self._bonus_text}"

    @property
    def working(self) -> str:
        """The sum as a player would say it: 17 (of 17 and 4) + 5 = 22."""
        text = " + ".join(map(str, self.kept))
        if self.edge != "normal":
            text += f" (of {' and '.join(map(str, self.results))})"
        return f"{text}{self._bonus_text} = {self.total}" if self.bonus or len(self.kept) > 1 else text

    @property
    def _bonus_text(self) -> str:
        return f" {'+' if self.bonus > 0 else '-'} {abs(self.bonus)}" if self.bonus else ""


def roll_dice(random: Random, count: int, faces: int) -> Roll:
    return Roll(faces=faces, results=tuple(random.randint(1, faces) for _ in range(count)))


def roll_d20(random: Random, bonus: int, edge: Edge = "normal") -> Roll:
    return roll_dice(random, 1 if edge == "normal" else 2, 20).changed(bonus=bonus, edge=edge)


def typed_d20(face: int, bonus: int) -> Roll:
    """A physical die. With an edge, the player has already chosen which of the two counts."""
    return Roll(faces=20, results=(face,), bonus=bonus)


@cache
def chance_to_reach(target: int, bonus: int, edge: Edge = "normal") -> Fraction:
    """A natural 1 or 20 means nothing on a check."""
    single = Fraction(min(20, max(0, 21 + bonus - target)), 20)
    return {"normal": single, "advantage": 1 - (1 - single) ** 2, "disadvantage": single**2}[edge]


@cache
def chance_to_beat(bonus: int, opposing_bonus: int, edge: Edge = "normal") -> Fraction:
    """A tie goes to the opponent."""
    wins = (chance_to_reach(face + opposing_bonus + 1, bonus, edge) for face in range(1, 21))
    return sum(wins, Fraction(0)) / 20
