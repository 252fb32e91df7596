"""How far and how high a creature jumps in each style, and the checks that a jump calls for."""

from dataclasses import dataclass
from fractions import Fraction

from rules.checks import ACROBATICS, ATHLETICS, Check, Roller
from rules.creature import Creature
from rules.movement.cost import Expense
from rules.ruleset import JumpStyle
from rules.ruling import Ruling
from rules.units import Units, exact, length, number

RUN_UP_FEET = 10
ACTION_JUMP_COST = 10
JUMP_DC = 10


@dataclass(frozen=True, kw_only=True)
class JumpLimits(Ruling):
    style: JumpStyle
    long: Fraction
    high: Fraction
    reach: Fraction  # How high its hands get.

    def rise(self, feet: Fraction) -> Fraction:
        """The top of the arc of a jump that long."""
        return feet / 4 if self.style == "realistic" else self.high

    @property
    def obstacle(self) -> Fraction:
        """The tallest that its longest jump may clear."""
        return self.rise(self.long)


def needs_run_up(creature: Creature, style: JumpStyle) -> bool:
    return style != "action" and not creature.modifier("standing-leap")


def jump_limits(
    creature: Creature, style: JumpStyle, *, running: bool = True, units: Units = "ft"
) -> JumpLimits:
    long, high, why = _by_strength(creature, style, units)
    if style == "action" and "encumbered" in creature.conditions:
        long, high = long / 2, high / 2
        why.append("Being encumbered halves it.")
    if leap := creature.modifier("standing-leap"):
        long, high = max(long, exact(leap.amount)), max(high, exact(leap.amount) / 2)
        why.append(f"{leap.name or 'Standing Leap'} gives {length(long, units)} with no run-up.")
    if needs_run_up(creature, style):
        if running:
            why.append(f"That takes a run-up of {length(RUN_UP_FEET, units)} on foot.")
        else:
            long, high = long / 2, high / 2
            why.append(f"Without a run-up of {length(RUN_UP_FEET, units)} on foot, both are halved.")
    if longer := creature.modifier("longer-jump"):
        long, high = long * exact(longer.amount), high * exact(longer.amount)
        why.append(f"{longer.name or 'A longer jump'} multiplies both by {number(longer.amount)}.")
    reach = high + exact(creature.height) * 3 / 2
    why.append(
        f"Its hands reach {length(reach, units)}: the high jump plus 1.5 times its "
        f"{length(creature.height, units)} height."
    )
    headline = f"{length(long, units)} long, {length(high, units)} high"
    return JumpLimits(headline=headline, why=tuple(why), style=style, long=long, high=high, reach=reach)


def jump_expense(style: JumpStyle, feet: float) -> Expense:
    if style == "action":
        causes = ("an action jump has a flat price",)
        return Expense(motion="jump", speed="walk", feet=feet, cost=ACTION_JUMP_COST, causes=causes)
    return Expense(motion="jump", speed="walk", feet=feet, cost=feet)


def landing_check(creature: Creature) -> Check:
    """For a landing in difficult terrain, in any style."""
    roller = Roller.of(creature, ACROBATICS)
    return Check(roller=roller, against=JUMP_DC, purpose="to land on its feet", on_failure="prone")


def low_obstacle_check(creature: Creature) -> Check:
    """For a realistic jump over an obstacle that is low enough to clear."""
    roller = Roller.of(creature, ATHLETICS)
    purpose = "to clear the obstacle"
    return Check(roller=roller, against=JUMP_DC, purpose=purpose, on_failure="stop", optional=True)


def collision_check(creature: Creature) -> Check:
    """For an action jump that hits an obstacle."""
    roller = Roller.of(creature, ATHLETICS)
    purpose = "to stay up after hitting the obstacle"
    return Check(roller=roller, against=JUMP_DC, purpose=purpose, on_failure="stop-prone")


def _by_strength(creature: Creature, style: JumpStyle, units: Units) -> tuple[Fraction, Fraction, list[str]]:
    score, bonus = creature.score("str"), creature.ability_bonus("str")
    if style == "realistic":
        long, high = Fraction(score), Fraction(max(0, 3 + bonus))
        return long, high, [
            f"Strength {score} makes a long jump of {length(long, units)}.",
            f"The high jump is 3 ft plus the modifier of {bonus:+d}: {length(high, units)}.",
        ]  # fmt: skip
    if style == "simple":
        feet = Fraction(max(5, 5 * bonus))
        working = f"5 ft times the Strength modifier of {bonus:+d}, and at least 5 ft"
    else:
        feet = Fraction(max(0, 15 + 5 * bonus))
        working = f"15 ft plus 5 ft times the Strength modifier of {bonus:+d}"
    return feet, feet, [f"The jump, long or high, is {working}: {length(feet, units)}."]
