"""Lengths are computed in feet and shown in the scene's units."""

from fractions import Fraction
from functools import lru_cache
from typing import Literal

Units = Literal["ft", "m"]

FEET_PER_METRE = Fraction(10, 3)  # The game's 5 ft = 1.5 m, not the surveyor's.


@lru_cache(maxsize=4096)
def exact(value: float | Fraction) -> Fraction:
    """The fraction that a float stands for, so that six 1.5 m squares make exactly 30 ft."""
    return value if isinstance(value, Fraction) else Fraction(value).limit_denominator(1_000_000)


def to_feet(amount: float, units: Units) -> float:
    return float(exact(amount) * FEET_PER_METRE) if units == "m" else amount


def from_feet(feet: float | Fraction, units: Units) -> float:
    return float(exact(feet) / FEET_PER_METRE if units == "m" else feet)


def number(value: float | Fraction) -> str:
    """At most two decimals, and none that say nothing: 30, 7.5, 7.07."""
    return f"{round(float(value), 2) + 0.0:.2f}".rstrip("0").rstrip(".")


@lru_cache(maxsize=4096)
def length(feet: float | Fraction, units: Units = "ft") -> str:
    return f"{number(from_feet(feet, units))} {units}"


def percent(chance: float | Fraction) -> str:
    """Rounded, but never to a certainty that it is not."""
    whole = round(chance * 100)
    if whole == 0 and chance > 0:
        return "under 1%"
    if whole == 100 and chance < 1:
        return "over 99%"
    return f"{whole}%"
