"""What a zone does to one creature at one moment: its save, its damage, and what a failure leaves."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from random import Random

from rules.checks import Check, Outcome, OutcomesByCheck, Trial, check_for
from rules.creature import Creature
from rules.effects.traits import traits_of
from rules.fight.damage import Harm, roll_harm
from rules.reasons import Reason
from rules.ruleset import Edition
from rules.scene import Zone
from rules.token import Token

USUAL_DC = 13  # For a zone that nobody cast and the GM gave no DC.


@dataclass(frozen=True)
class Strike:
    zone_id: str
    zone: Zone
    victim: Token
    check: Check | None

    @property
    def reason(self) -> Reason:
        effect = self.zone.effect
        parts = [f"a {self.check.roller.trial.name}" if self.check else "", str(effect.damage or "")]
        text = f"{self.victim.creature.label} is in {self.zone.name}: {' and '.join(filter(None, parts))}."
        return Reason("warning", text, (self.zone_id, self.victim.id))

    def outcome_in(self, outcomes: OutcomesByCheck) -> Outcome | None:
        return outcomes.get(self.check) if self.check else None

    def harm(self, outcome: Outcome | None, random: Random) -> Harm | None:
        """A save that has no outcome was waived, and counts as passed."""
        effect = self.zone.effect
        if not effect.damage or (self._saved(outcome) and not effect.half_on_save):
            return None
        harm = roll_harm(effect.damage, "zone", random, self.zone.name)
        return harm.halved() if self._saved(outcome) else harm

    def afflicted(self, token: Token, outcome: Outcome | None) -> Token:
        """The victim as it is now, with the conditions that a failed save gives."""
        if self._saved(outcome):
            return token
        sheet, effect = token.creature, self.zone.effect
        if effect.on_failure in ("prone", "stop-prone"):
            sheet = sheet.with_condition("prone")
        return token.changed(creature=sheet.with_condition(effect.condition) if effect.condition else sheet)

    def _saved(self, outcome: Outcome | None) -> bool:
        return self.check is not None and (outcome is None or outcome.passed)


def strike_harms(
    strikes: Iterable[Strike], outcomes: OutcomesByCheck, random: Random
) -> dict[str, list[Harm]]:
    """By the victim's id. A save that is still to be rolled counts as failed, to show the worst."""
    harms: dict[str, list[Harm]] = {}
    for each in strikes:
        worst = each if each.check in outcomes else replace(each, check=None)
        if harm := worst.harm(each.outcome_in(outcomes), random):
            harms.setdefault(each.victim.id, []).append(harm)
    return harms


def opening_strikes(
    zone_id: str, zone: Zone, inside: Iterable[Token], owner: Token | None, edition: Edition
) -> tuple[Strike, ...]:
    """On those who are inside as it appears. Most zones wait for them to move or for their turn."""
    cast = zone.changed(effect=zone.effect.changed(save=zone.effect.any_save))
    found = (strike_of(zone_id, cast, victim, owner, edition) for victim in inside)
    return tuple(filter(None, found)) if zone.effect.on_casting else ()


def strike_of(
    zone_id: str, zone: Zone, victim: Token, owner: Token | None, edition: Edition
) -> Strike | None:
    """For a victim that is inside. None if the zone spares it, or has neither a save nor damage."""
    effect, sheet = zone.effect, victim.creature
    spared = effect.spares_allies and owner is not None and owner.creature.side == sheet.side
    if spared or sheet.dead or traits_of(sheet, edition).ignores(effect.tags):
        return None
    save = save_against(zone, sheet, edition)
    return Strike(zone_id, zone, victim, save) if save or effect.damage else None


def save_against(zone: Zone, creature: Creature, edition: Edition) -> Check | None:
    """None if the zone calls for none."""
    if not zone.effect.save:
        return None
    trial, dc = Trial(ability=zone.effect.save, save=True), zone.dc or USUAL_DC
    return check_for(creature, trial, dc, edition, f"in {zone.name}", zone.effect.on_failure)
