"""What a fall does."""

from rules.creature import Creature
from rules.effects.traits import traits_of
from rules.ruleset import Edition
from rules.units import Units, length

_FEET_PER_DIE = 10
_MOST_FALL_DICE = 20
HARMLESS_FALL = _FEET_PER_DIE - 1e-6  # Any shorter one deals nothing.


def impact_dice(feet: float) -> int:
    """One d6 of bludgeoning per full 10 ft, for a fall and a collision alike."""
    return int(round(feet, 6) // _FEET_PER_DIE)


def fall_dice(feet: float, creature: Creature | None = None, edition: Edition = "2014") -> int:
    """A creature that takes any of these lands prone."""
    if creature and feet <= traits_of(creature, edition).harmless_fall:
        return 0
    return min(_MOST_FALL_DICE, impact_dice(feet))


def fall_reason(
    feet: float, units: Units = "ft", creature: Creature | None = None, edition: Edition = "2014"
) -> str:
    fall = f"A fall of {length(feet, units)}"
    if dice := fall_dice(feet, creature, edition):
        return f"{fall} deals {dice}d6 bludgeoning damage and leaves the creature prone."
    if creature and fall_dice(feet):
        return f"{fall} deals no damage: {creature.label} falls gently and lands on its feet."
    return f"{fall} deals no damage: that takes a full {length(_FEET_PER_DIE, units)}."


def stays_aloft(creature: Creature, edition: Edition = "2014") -> bool:
    """Whether it can hang in open air. A flyer that also hovers does so even when prone or held."""
    # A spell may have given it those speeds, or taken the sheet's down to nothing.
    if any(each.get("fly") and each.get("hover") for each in (creature.speeds, creature.speeds_in(edition))):
        return True
    return not creature.prone and creature.speed("fly", edition) > 0
