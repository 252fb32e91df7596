"""How far an actor's melee attacks reach."""

from collections.abc import Iterator

from bridge.importers.dnd5e.effects import is_in_use, system_of
from bridge.importers.dnd5e.source import Source
from bridge.importers.fields import Document, children, dig, flag, number, section, text, words
from bridge.importers.prose import plain_text
from bridge.importers.sheets import in_feet, reach_in


def reach_of(source: Source) -> float:
    """A character's depends on what is in hand. A monster's may be only in an attack's description."""
    if not source.items and text(source.actor, "type").lower() == "npc":
        source.doubts.append("It has no attacks, so its reach was taken as 5 ft.")
    attacks = [
        item for item in source.items_of("weapon", "feat") if is_in_use(item) or not source.is_character
    ]
    systems = [system_of(item) for item in attacks]
    descriptions = (text(system, "description.value") for system in systems if not source.is_character)
    described = reach_in(plain_text(html) for html in descriptions if "reach" in html.lower())
    return max([described, *(reach for system in systems for reach in _reaches(system))])


def _reaches(item: Document) -> Iterator[float]:
    units = text(item, "range.units")
    attacks = [each for each in children(item, "activities") if text(each, "type") == "attack"]
    melee = [each for each in attacks if text(each, "attack.type.value") == "melee"]
    weapon_type = text(item, "type.value|weaponType")
    if weapon_type.endswith("R") or text(item, "actionType") in ("rwak", "rsak"):
        return
    if _has_property(item, "rch"):
        yield 10
    strikes = melee or text(item, "actionType") in ("mwak", "msak")
    # Before 4.0, one field held both a melee weapon's reach and a thrown weapon's range.
    thrown = _has_property(item, "thr") or _distance(item, "range.long", units)
    if dig(item, "range.reach") is not None:
        yield _distance(item, "range.reach", units)
    elif strikes and not thrown:
        yield _distance(item, "range.value", units)


def _distance(item: Document, path: str, units: str) -> float:
    """Nothing for a range that is a formula, a word, or measured in miles."""
    plain = text(item, path).replace(".", "", 1).isdecimal()
    return in_feet(number(item, path, 0), units) if plain and units in ("", "ft", "m") else 0


def _has_property(item: Document, name: str) -> bool:
    return name in words(item, "properties") or flag(section(item, "properties"), name)
