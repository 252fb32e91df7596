"""How far an actor's melee weapons reach. Ranged and spell attacks threaten nobody."""

from bridge.importers.dnd5e.effects import is_in_use, system_of
from bridge.importers.dnd5e.source import Source
from bridge.importers.fields import Document, children, flag, number, section, text, words
from bridge.importers.prose import plain_text
from bridge.importers.sheets import USUAL_REACH, in_feet, stated_reaches


def reach_of(source: Source) -> float:
    """A character's depends on what is in hand."""
    if not source.items and text(source.actor, "type").lower() == "npc":
        source.doubts.append("It has no attacks, so its reach was taken as 5 ft.")
    held = (item for item in source.items_of("weapon", "feat") if is_in_use(item) or not source.is_character)
    return max([USUAL_REACH, *(_reach(item, source) for item in held)])


def _reach(item: Document, source: Source) -> float:
    """A monster's own text comes first, since importers fill in the fields by guesswork."""
    system = system_of(item)
    if _is_spell_attack(system):
        return 0
    html = text(system, "description.value")
    if not source.is_character and "reach" in html.lower() and (stated := stated_reaches(plain_text(html))):
        return max(stated)
    if not _is_melee(system, is_weapon=text(item, "type").lower() == "weapon"):
        return 0
    if stated_reach := _distance(system, "range.reach"):
        return stated_reach
    # Before 4.0, one field held both a melee weapon's reach and a thrown weapon's range.
    is_range = (
        _has_property(system, "thr") or _distance(system, "range.long") or "reach" in section(system, "range")
    )
    given = 0 if is_range else max(_distance(each, "range.value") for each in (system, *_own_ranges(system)))
    by_property = 10 if _has_property(system, "rch") else 0
    # A character's glaive is often saved with the range of any other weapon.
    return max(given, by_property) if source.is_character else given or by_property


def _attacks(system: Document) -> list[Document]:
    return [each for each in children(system, "activities") if text(each, "type") == "attack"]


def _own_ranges(system: Document) -> list[Document]:
    """A feature has no range, so its attacks carry theirs."""
    return [] if "range" in system else _attacks(system)


def _is_spell_attack(system: Document) -> bool:
    kinds = {text(attack, "attack.type.classification") for attack in _attacks(system)}
    return kinds == {"spell"} or text(system, "actionType") in ("msak", "rsak")


def _is_melee(system: Document, *, is_weapon: bool) -> bool:
    weapon_type = text(system, "type.value|weaponType")
    kinds = {text(attack, "attack.type.value") for attack in _attacks(system)}
    kinds = kinds or {text(system, "actionType") or ("none" if system.get("activities") else "")}
    # An attack that does not say which it is goes by its weapon.
    by_weapon = is_weapon and "" in kinds and not weapon_type.endswith(("R", "siege"))
    return not _has_property(system, "amm") and bool(by_weapon or kinds & {"melee", "mwak"})


def _distance(holder: Document, path: str) -> float:
    """In the holder's own units. Nothing for a range that is a formula, a word, or measured in miles."""
    units, plain = text(holder, "range.units"), text(holder, path).replace(".", "", 1).isdecimal()
    return in_feet(number(holder, path, 0), units) if plain and units in ("", "ft", "m") else 0


def _has_property(system: Document, name: str) -> bool:
    return name in words(system, "properties") or flag(section(system, "properties"), name)
