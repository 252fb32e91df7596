"""The players' handout as HTML: the house rules on one page, and a card for each character."""

from collections.abc import Sequence
from dataclasses import dataclass

from jinja2 import Environment, PackageLoader, StrictUndefined

from bridge.effects import Journal
from desktop.house_rules.wording import wording
from rules.creature import Creature
from rules.jumping import JumpLimits, jump_limits, needs_run_up
from rules.movement.paces import paces
from rules.ruleset import Ruleset
from rules.units import length

TITLE = "How we move, jump and chase"


@dataclass(frozen=True)
class Handout:
    rules_page: str
    cards: tuple[tuple[str, str], ...]  # Each character's name and card.

    @property
    def journal(self) -> Journal:
        return Journal(title=TITLE, pages=(("House rules", self.rules_page), *self.cards))


def make_handout(rules: Ruleset, party: Sequence[Creature]) -> Handout:
    templates = Environment(
        loader=PackageLoader("resources", "handouts"), autoescape=True, undefined=StrictUndefined
    )
    templates.filters["feet"] = length
    sentences = {name: wording().sentences(name, rules) for name in wording().settings}
    card = templates.get_template("character.html")
    # A card outlasts the evening, so it leaves out what has just happened to the character.
    rested = [creature.at_rest() for creature in party]
    return Handout(
        templates.get_template("rules.html").render(rules=rules, sentences=sentences),
        tuple(
            (each.label, card.render(creature=each, paces=paces(each, rules), jumps=_jumps(each, rules)))
            for each in rested
        ),
    )


def _jumps(creature: Creature, rules: Ruleset) -> list[tuple[str, JumpLimits]]:
    jumps = []
    for style in rules.jumps:
        if needs_run_up(creature, style):
            jumps.append((f"{style.capitalize()}, with a run-up", jump_limits(creature, style)))
            jumps.append((f"{style.capitalize()}, standing", jump_limits(creature, style, running=False)))
        else:
            jumps.append((style.capitalize(), jump_limits(creature, style)))
    return jumps
