"""Features, spells and items that bend the movement rules, known by name or by their wording."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from bridge.importers.fields import slug
from rules.creature import Modifier, ModifierKind

_DASH_AND_DISENGAGE: tuple[ModifierKind, ...] = ("bonus-dash", "bonus-disengage")
_BY_NAME: dict[str, tuple[ModifierKind, ...]] = {
    "cunning-action": _DASH_AND_DISENGAGE,
    "deathless-agility": _DASH_AND_DISENGAGE,
    "nimble-escape": ("bonus-disengage",),
    "expeditious-retreat": ("bonus-dash",),
    "freedom-of-movement": ("ignore-difficult",),
    "ring-of-free-action": ("ignore-difficult",),
    "lands-stride": ("ignore-difficult",),
}
# These cost a resource or hold only in some places, so the GM is told and decides.
_LEFT_TO_THE_GM = {
    "adrenaline-rush", "agile", "air-form", "amorphous", "athlete", "boots-of-striding-and-springing",
    "earth-glide", "fire-form", "flyby", "halfling-nimbleness", "ice-walk", "incorporeal-movement", "jump",
    "jumper", "leap", "running-leap", "second-story-work", "step-of-the-wind", "water-form",
}  # fmt: skip
_AS_BONUS_ACTION = re.compile(
    r"take the ([^.]{1,40}) actions? as a bonus action"
    r"|bonus action(?: to|,[^.]{1,40}) take the ([^.]{1,40}) action"
)
_LONG_JUMP = re.compile(r"long jump is up to (\d{1,3}) ?(?:ft|feet)")
_TRIPLED_JUMP = re.compile(r"jump distance is tripled|jump three times")


class Feature(NamedTuple):
    name: str
    wording: str = ""


def modifiers_from(features: Iterable[Feature], doubts: list[str]) -> tuple[Modifier, ...]:
    found: dict[Modifier, None] = {}
    unapplied: dict[str, None] = {}
    for feature in features:
        key = slug(re.split(r"[(:]", feature.name)[0])
        modifiers = _modifiers_of(key, feature)
        found |= dict.fromkeys(modifiers)
        if not modifiers and key in _LEFT_TO_THE_GM:
            unapplied[feature.name] = None
    if unapplied:
        doubts.append(f"Not applied, so rule on it when it matters: {', '.join(unapplied)}.")
    return tuple(found)


def sure_footing(ignored: Iterable[str], doubts: list[str]) -> tuple[Modifier, ...]:
    """From the kinds of difficult terrain that dnd5e says a creature ignores."""
    kinds = set(ignored)
    if kinds & {"all", "nonmagical"}:
        return (Modifier(kind="ignore-difficult", name="Ignores difficult terrain"),)
    if kinds:
        doubts.append(f"It ignores some difficult terrain, which is not applied: {', '.join(sorted(kinds))}.")
    return ()


def _modifiers_of(key: str, feature: Feature) -> list[Modifier]:
    name, wording = feature.name, feature.wording.lower()
    if key in _BY_NAME:
        return [Modifier(kind=kind, name=name) for kind in _BY_NAME[key]]
    if key == "standing-leap":
        stated = _LONG_JUMP.search(wording)
        return [Modifier(kind="standing-leap", name=name, amount=int(stated[1]) if stated else 0)]
    if _TRIPLED_JUMP.search(wording) and key in ("jump", "boots-of-striding-and-springing"):
        return [Modifier(kind="longer-jump", name=name, amount=3)]
    if key in _LEFT_TO_THE_GM or re.search(
        r"\b(points?|ki|rest|rage|raging|recharge)\b|/day", name.lower() + wording
    ):
        return []
    actions = " ".join(action for found in _AS_BONUS_ACTION.findall(wording) for action in found)
    return [
        Modifier(kind=kind, name=name)
        for kind in _DASH_AND_DISENGAGE
        if kind.removeprefix("bonus-") in actions
    ]
