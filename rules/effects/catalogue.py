"""The spells, features, items and traits that Headlong knows, by identifier and edition."""

import re
from collections.abc import Mapping
from functools import cache

from resources import effect_rows
from rules.effects.features import Feature
from rules.effects.kinds import Definition, Origin
from rules.ruleset import Edition


@cache
def catalogue() -> tuple[Definition, ...]:
    rows = effect_rows()
    spells = [row for row in rows if row["origin"] == "spell"]
    definitions = []
    for row in rows:
        own = {key: value for key, value in row.items() if key != "like"}
        # A row that is like a spell takes the spell's fields, in each edition that the spell has.
        models = [each for each in spells if each["identifier"] == row["like"]] if "like" in row else []
        definitions += [Definition.model_validate(model | own) for model in models or [{}]]
    return tuple(definitions)


def definitions_in(edition: Edition) -> list[Definition]:
    """One for each thing, by name, as that edition has it or else as the other does."""
    things = {(each.identifier, each.origin) for each in catalogue()}
    found = filter(None, (look_up(identifier, edition, origin) for identifier, origin in things))
    return sorted(found, key=lambda each: (each.name, each.origin))


def look_up(identifier: str, edition: Edition, origin: Origin | None = None) -> Definition | None:
    """A row of another origin or edition stands in where the catalogue has only that."""
    return min(
        _by_identifier().get(identifier, ()),
        key=lambda each: (origin not in (None, each.origin), each.edition not in (None, edition)),
        default=None,
    )


def definition_of(feature: Feature, edition: Edition) -> Definition | None:
    """None for what the catalogue does not know, or a common name without the figure that it needs."""
    found = feature.definition or look_up(feature.identifier, feature.edition or edition, feature.origin)
    return None if found and found.needs_feet and not feature.figures.keys() & {"feet", "run"} else found


def recognise(
    identifier: str,
    english_name: str = "",
    *,
    name: str = "",
    edition: Edition | None = None,
    origin: Origin | None = None,
    figures: Mapping[str, float] | None = None,
) -> Feature | None:
    """The feature that a sheet has, by its identifier and then by its English name. None if unknown.

    It is active only if it applies by itself, and then the sheet's speeds are taken to include it.
    """
    for key in (identifier, _slug(english_name), _slug(re.split(r"[(:]", english_name)[0])):
        known = key if key in _by_identifier() else _by_name().get(key, key)
        feature = Feature(
            identifier=known,
            edition=edition or _edition_named(known, english_name),
            origin=origin,
            figures=dict(figures or {}),
        )
        found = definition_of(feature, edition or "2014")
        # A spell is never mistaken for a trait of the same name, nor a trait for a spell.
        if found and (origin is None or (origin == "spell") == (found.origin == "spell")):
            free = found.applies_by_itself
            return feature.changed(name=name or english_name or found.name, active=free, in_speeds=free)
    return None


def feature_of(definition: Definition) -> Feature:
    """What a creature has when the GM gives it that row."""
    return Feature(
        identifier=definition.identifier,
        name=definition.name,
        edition=definition.edition,
        origin=definition.origin,
        active=definition.applies_by_itself,
        definition=None if definition in _by_identifier().get(definition.identifier, ()) else definition,
    )


def _edition_named(identifier: str, english_name: str) -> Edition | None:
    """Where the editions give one identifier two names, as Ki and Monk's Focus, the name tells which."""
    editions = {_slug(each.name): each.edition for each in _by_identifier().get(identifier, ())}
    return editions.get(_slug(english_name)) if len(editions) > 1 else None


@cache
def _by_identifier() -> dict[str, list[Definition]]:
    found: dict[str, list[Definition]] = {}
    for definition in catalogue():
        found.setdefault(definition.identifier, []).append(definition)
    return found


@cache
def _by_name() -> dict[str, str]:
    return {_slug(definition.name): definition.identifier for definition in catalogue()}


def _slug(name: str) -> str:
    return "-".join(re.findall(r"[a-z0-9]+", re.sub(r"['’]", "", name.lower())))
