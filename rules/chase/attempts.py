"""Attempts that are more than one fresh roll: a leap, and a roll that the GM amends."""

from dataclasses import dataclass, replace
from random import Random

from rules.chase.pace import pace_of
from rules.chase.record import Attempt
from rules.chase.setup import Member, Setup
from rules.checks import Check, Outcome, Roller
from rules.dice import Edge, Roll, roll_d20, typed_d20
from rules.errors import RuleError
from rules.leap import Leap, LeapRuling, best_leap
from rules.movement.turn import Turn
from rules.ruleset import Ruleset


@dataclass(frozen=True)
class ChaseLeap:
    """It marks the track once: a success if the jump makes it and every check passes."""

    who: str
    ruling: LeapRuling
    with_options: bool  # The GM calls for the optional checks too.
    outcomes: tuple[Outcome, ...] = ()

    @classmethod
    def of(
        cls, member: Member, setup: Setup, leap: Leap, rules: Ruleset, *, with_options: bool
    ) -> "ChaseLeap":
        """A rider's leap is its mount's. Everyone in a chase is taken to be dashing."""
        ruling = best_leap(pace_of(member, setup).carrier.creature, leap, rules, turn=Turn(action="dash"))
        if ruling is None:
            raise RuleError("These house rules allow no style of jump.")
        return cls(member.id, ruling, with_options)

    @property
    def alive(self) -> bool:
        return self.ruling.makes_it and self.ruling.within_turn and all(each.passed for each in self.outcomes)

    @property
    def next_check(self) -> Check | None:
        """None once the result is known."""
        checks = [each for each in self.ruling.checks if self.with_options or not each.optional]
        return next(iter(checks[len(self.outcomes) :]), None) if self.alive else None

    def after(self, outcome: Outcome) -> "ChaseLeap":
        return replace(self, outcomes=(*self.outcomes, outcome))

    def attempt(self) -> Attempt:
        return Attempt(
            who=self.who,
            result=self.outcomes[-1] if self.outcomes else self.alive,
            description=self.ruling.headline,
            reasons=(*self.ruling.why, *map(str, self.outcomes[:-1])),
        )


def amend(old: Outcome | bool, check: Check, face: int, opposing_face: int, random: Random) -> Outcome:
    """The outcome of a corrected check. What the GM left alone stays as it was rolled."""
    roll = typed_d20(face, check.roller.bonus)
    opposing = typed_d20(opposing_face, check.against.bonus) if isinstance(check.against, Roller) else None
    if isinstance(old, bool):
        return Outcome(check=check, roll=roll, opposing_roll=opposing)
    if old.roll.kept == roll.kept:
        roll = old.roll if check.edge == old.check.edge else _with_edge(old.roll, check.edge, random)
    # A roll from Foundry may carry a bonus that the sheet does not show.
    roll = roll.changed(bonus=old.roll.bonus if check.roller == old.check.roller else check.roller.bonus)
    return Outcome(check=check, roll=roll, opposing_roll=opposing)


def _with_edge(roll: Roll, edge: Edge, random: Random) -> Roll:
    """A forgotten edge adds a second die, and a mistaken one leaves only the first."""
    results = (*roll.results, *roll_d20(random, 0).results)[: 1 if edge == "normal" else 2]
    return roll.changed(results=results, edge=edge)
