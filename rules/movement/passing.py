"""Getting past other creatures: who blocks, and the contests that open an enemy's space."""

from dataclasses import dataclass
from typing import Literal

from rules.checks import ACROBATICS, ATHLETICS, Check, Roller, chance_of_all
from rules.creature import Creature
from rules.dice import Edge
from rules.ruleset import Ruleset
from rules.ruling import Ruling
from rules.units import percent

Contest = Literal["overrun", "tumble"]
Passage = Literal["free", "difficult", "closed"]

CONTESTS: tuple[Contest, ...] = ("overrun", "tumble")


@dataclass(frozen=True, kw_only=True)
class ContestRuling(Ruling):
    allowed: bool
    edge: Edge


def takes_up_space(creature: Creature) -> bool:
    """The dead and swarms neither block nor keep anyone from ending a move in their space."""
    return not creature.swarm and "dead" not in creature.conditions


def passage(mover: Creature, other: Creature, rules: Ruleset) -> Passage:
    """What the other's space is to the mover, at the same height and with no contest won."""
    if not takes_up_space(other):
        return "free"
    if not mover.is_enemy_of(other):
        return "difficult" if rules.allies_are_difficult else "free"
    return "difficult" if rules.pass_by_size and abs(mover.size_rank - other.size_rank) >= 2 else "closed"


def contest_check(kind: Contest, mover: Creature, defender: Creature) -> Check:
    trial = ATHLETICS if kind == "overrun" else ACROBATICS
    edge: Edge = "normal"
    if kind == "overrun" and mover.size != defender.size:
        edge = "advantage" if mover.size_rank > defender.size_rank else "disadvantage"
    return Check(
        roller=Roller.of(mover, trial),
        against=Roller.of(defender, trial),
        edge=edge,
        purpose="to overrun" if kind == "overrun" else "to tumble through",
        on_failure="stop",
    )


def best_contest(mover: Creature, defender: Creature) -> Contest:
    return max(CONTESTS, key=lambda kind: contest_check(kind, mover, defender).chance)


def rule_on_contest(kind: Contest, mover: Creature, defender: Creature, rules: Ruleset) -> ContestRuling:
    check = contest_check(kind, mover, defender)
    name = kind.capitalize()
    why = [f"{name} takes an action or a bonus action.", str(check)]
    if check.edge != "normal":
        size = "larger" if check.edge == "advantage" else "smaller"
        why.append(f"{mover.label} is {size} than {defender.label}, which gives {check.edge}.")
    why.append(f"A tie goes to {defender.label}. A win opens that one space, once, this turn.")
    headline = f"{name}: {percent(chance_of_all([check]))} to get through"
    if not rules.overrun_and_tumble:
        headline = f"{name} is not in these house rules"
        why.insert(0, "These house rules have no Overrun or Tumble. If the GM allows one anyway:")
    return ContestRuling(
        headline=headline, why=tuple(why), checks=(check,), allowed=rules.overrun_and_tumble, edge=check.edge
    )
