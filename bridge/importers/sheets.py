"""What every source of creatures says in words: sizes, speeds, heights, reach, skills and conditions."""

import re
from collections.abc import Iterable, Mapping

from bridge.importers.fields import as_number, quoted, slug
from rules.creature import ABILITY_NAMES, SIZES, SKILL_ABILITIES, SPEEDS, Ability, Size, Skill, Speed
from rules.units import to_feet

# Stat blocks give no height, so it follows from the size.
HEIGHTS: dict[Size, float] = {
    "tiny": 1.5,
    "small": 3.5,
    "medium": 6,
    "large": 10,
    "huge": 15,
    "gargantuan": 20,
}

_SHORT_SIZES: dict[str, Size] = {"sm": "small", "med": "medium", "lg": "large", "grg": "gargantuan"}
_CONDITIONS = {
    "heavilyencumbered": "encumbered",
    "heavily encumbered": "encumbered",
    "exceedingcarryingcapacity": "encumbered",
    "paralysis": "paralyzed",
    "restrain": "restrained",
    "stun": "stunned",
}
_FEET = (
    "",
    "ft",
    "feet",
    "foot",
    "'",
    "pies",
    "pieds",
    "piedi",
    "pés",
    "fuß",
    "фт",
    "футов",
    "尺",
    "フィート",
)
_METRES = ("m", "meter", "meters", "metre", "metres", "mètres", "metros", "metri", "м", "米")
_FEET_PER_UNIT: dict[str, float] = {
    **dict.fromkeys(_FEET, 1),
    **dict.fromkeys(_METRES, to_feet(1, "m")),
    **dict.fromkeys(("yd", "yds", "yard", "yards"), 3),
    **dict.fromkeys(("mi", "mile", "miles"), 5280),
    **dict.fromkeys(("km", "kilometers", "kilometres"), to_feet(1000, "m")),
}
_AMOUNT = r"(\d{1,6}(?:[.,]\d{1,2})?)"
_LENGTH = _AMOUNT + r"\s*(ft|feet|foot|m(?:et(?:er|re)s?)?\b)?"
_MODE = r"(walk|fly|swim|climb|burrow)"
_SPEED = re.compile(rf"(?:{_MODE}[a-z]*(?: speed)?[\s:]*)?{_LENGTH}")
_SPEED_THEN_MODE = re.compile(rf"{_LENGTH}\.?\s*{_MODE}[a-z]*(?=\s*(?:[,;(]|$))")
_OTHER_FORM = re.compile(r"\([^()]*\d[^()]*\)")
_REACH = re.compile(rf"\breach:?\s*{_AMOUNT}\s*(ft|feet|m)\b", re.IGNORECASE)
_FEET_AND_INCHES = re.compile(
    rf"{_AMOUNT}\s*(?:['’\u2032]|ft\.?|feet|foot)[\s,]*(?:{_AMOUNT}\s*(?:\"|”|″|''|in\.?|inch(?:es)?)?)?"
)
_HEIGHT_IN_ONE_UNIT = re.compile(rf"{_AMOUNT}\s*(cm|m|in|\"|”)")
_REAL_FEET_PER = {"cm": 1 / 30.48, "m": 1 / 0.3048, "in": 1 / 12, '"': 1 / 12, "”": 1 / 12}


def feet_per(unit: str) -> float | None:
    return _FEET_PER_UNIT.get(unit.strip().lower().rstrip("."))


def is_metric(unit: str) -> bool:
    return unit.strip().lower().rstrip(".") in _METRES


def in_feet(amount: float, unit: str) -> float:
    return to_feet(amount, "m") if is_metric(unit) else amount * (feet_per(unit) or 1)


def ability_named(word: str) -> Ability | None:
    word = word.strip().lower()
    return next((short for short, name in ABILITY_NAMES.items() if word in (short, name.lower())), None)


def skill_named(name: str) -> Skill | None:
    wanted = slug(name.replace("_", " "))
    return next((skill for skill in SKILL_ABILITIES if skill == wanted), None)


def condition_named(status: str) -> str:
    """Of a Foundry status. The Convenient Effects module puts its own name before each."""
    name = status.lower().removeprefix("convenient effect: ")
    return _CONDITIONS.get(name, name)


def size_named(name: str, doubts: list[str]) -> Size:
    """The first size that it names, as in "Medium or Small"."""
    for word in re.findall(r"[a-z]+", name.lower()):
        if size := _SHORT_SIZES.get(word) or next((size for size in SIZES if size == word), None):
            return size
    doubts.append(f"Its size is {quoted(name) if name else 'not given'}, so Medium was taken.")
    return "medium"


def usable_scores(given: Mapping[Ability, float | None], doubts: list[str]) -> dict[Ability, int]:
    scores = {key: int(score) for key, score in given.items() if score is not None and 0 <= score <= 100}
    if missing := [name for ability, name in ABILITY_NAMES.items() if ability not in scores]:
        doubts.append(f"No usable score is given for {', '.join(missing)}, so 10 was taken.")
    return scores


def usable_speeds(speeds: Mapping[Speed, float], *, hover: bool, doubts: list[str]) -> dict[Speed, float]:
    """Only those that it has. A creature that hovers does so at its flying speed."""
    usable = {**speeds, "hover": speeds.get("fly", 0) if hover else 0}
    if not any(feet > 0 for feet in speeds.values()):
        doubts.append("It has no speed.")
    return {speed: usable[speed] for speed in SPEEDS if usable.get(speed, 0) > 0}


def speeds_in(line: str, doubts: list[str]) -> dict[Speed, float]:
    """The speeds of a line such as "30 ft., fly 60 ft. (hover)"."""
    lower = line.lower()
    usual = _SPEED_THEN_MODE.sub(lambda it: f"{it[3]} {it[1]} {it[2] or ''}", _OTHER_FORM.sub("", lower))
    speeds: dict[Speed, float] = {}
    for mode, amount, unit in _SPEED.findall(usual):
        speeds.setdefault(mode or "walk", in_feet(as_number(amount, "speed"), unit))
    if re.search(r"\b(form|only|while|when|with|or|equal)\b", lower):
        doubts.append(f"Its speed has conditions: {quoted(line)}.")
    return usable_speeds(speeds, hover="hover" in lower, doubts=doubts)


def reach_in(attacks: Iterable[str]) -> float:
    """The longest that these attacks state, and at least the usual 5 ft."""
    stated = (found for attack in attacks for found in _REACH.findall(attack))
    return max([5, *(in_feet(as_number(amount, "reach"), unit) for amount, unit in stated)])


def height_in(description: str) -> float | None:
    """Feet, from 5'10", 5 ft 10 in, 178 cm or 1,78 m. A bare number could be any of them."""
    lower = description.lower()
    if found := _FEET_AND_INCHES.search(lower):
        feet = as_number(found[1], "height") + as_number(found[2] or 0, "height") / 12
    elif found := re.search(r"(\d)\s*m\s*(\d\d)\b", lower):
        feet = float(f"{found[1]}.{found[2]}") * _REAL_FEET_PER["m"]
    elif found := _HEIGHT_IN_ONE_UNIT.search(lower):
        feet = as_number(found[1], "height") * _REAL_FEET_PER[found[2]]
    else:
        return None
    return round(feet, 2) if 0 < feet < 1000 else None
