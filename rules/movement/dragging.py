"""Whether holding a creature slows its grappler."""

from collections.abc import Iterable

from rules.creature import Creature, Modifier
from rules.effects.traits import traits_of
from rules.ruleset import Ruleset


def is_burden(grappler: Creature, held: Creature, rules: Ruleset) -> bool:
    free = traits_of(grappler, rules.edition).drags_freely
    return not (
        grappler.size_rank - held.size_rank >= 2
        or (rules.edition == "2024" and held.size == "tiny")
        or "any" in free
        or ("own-size" in free and held.size_rank <= grappler.size_rank)
    )


def burdened(grappler: Creature, held: Iterable[Creature], rules: Ruleset) -> Creature:
    """Its sheet for pricing one move. It is never stored, so letting go leaves nothing behind."""
    if grappler.modifier("dragging") or not any(is_burden(grappler, each, rules) for each in held):
        return grappler
    return grappler.changed(modifiers=(*grappler.modifiers, Modifier(kind="dragging")))
