"""What a fall does."""

from rules.creature import Creature
from rules.units import Units, length

_FEET_PER_DIE = 10
_MOST_FALL_DICE = 20
HARMLESS_FALL = _FEET_PER_DIE - 1e-6  # Any shorter one deals nothing.


def impact_dice(feet: float) -> int:
    """One d6 of bludgeoning per full 10 ft, for a fall and a collision alike."""
    return int(round(feet, 6) // _FEET_PER_DIE)


def fall_dice(feet: float) -> int:
    """A creature that takes any of these lands prone."""
    return min(_MOST_FALL_DICE, impact_dice(feet))


def fall_reason(feet: float, units: Units = "ft") -> str:
    fall = f"A fall of {length(feet, units)}"
    if dice := fall_dice(feet):
        return f"{fall} deals {dice}d6 bludgeoning damage and leaves the creature prone."
    return f"{fall} deals no damage: that takes a full {length(_FEET_PER_DIE, units)}."


def stays_aloft(creature: Creature) -> bool:
    """Whether it can hang in open air. A flyer that also hovers does so even when prone or held."""
    if not creature.speeds.get("fly"):
        return False
    return bool(creature.speeds.get("hover")) or not (creature.prone or creature.immobilised_by)
