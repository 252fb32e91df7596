"""What zones do to a creature that moves, or is moved, through them."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from rules.board.board import Board
from rules.board.route import ZoneHarm, summed_damage
from rules.board.terrain.surface import PlacedZone, Surface
from rules.creature import Creature
from rules.fight.strikes import save_against
from rules.reasons import Reason
from rules.ruleset import Edition
from rules.token import Token


class Exposure(NamedTuple):
    """How much of each zone a creature has had so far, by the zone's id."""

    met: frozenset[str] = frozenset()  # This turn, so that they call for no second save.
    feet: Mapping[str, float] = {}

    def after(
        self, zones: Collection[PlacedZone], feet: float, creature: Creature, edition: Edition
    ) -> tuple["Exposure", tuple[ZoneHarm, ...]]:
        """For a step of that length which ends in those zones."""
        if not zones:
            return self, ()
        covered, harms = dict(self.feet), []
        for name, zone, _ in zones:
            effect, before = zone.effect, covered.get(name, 0)
            covered[name], times = before + feet, int(name not in self.met)
            save = save_against(zone, creature, edition) if times else None
            if every := effect.damage_every:
                times = int((covered[name] + 1e-6) // every - (before + 1e-6) // every)
            damage = (
                effect.damage.changed(count=effect.damage.count * times) if effect.damage and times else None
            )
            if damage or save:
                harms.append(ZoneHarm(name, zone.name, damage, save, effect.half_on_save, effect.condition))
        return Exposure(self.met.union(covered), covered), tuple(harms)


def zones_on(token: Token, board: Board, surface: Surface, edition: Edition) -> list[PlacedZone]:
    """Those that act on it where it is."""
    sheet = token.creature
    spots = (surface.spot_at(board.lattice.nearest(point)) for point in board.centres(token.at, sheet.size))
    grounded = token.elevation == board.ground_under(token.at, sheet.size)
    zones = {each.id: each for spot in spots for each in spot.zones}
    return [each for each in zones.values() if each.acts_on(sheet, edition, token.elevation, grounded)]


def harm_reasons(harms: Iterable[ZoneHarm]) -> Iterator[Reason]:
    """For each zone, its damage in all and its save."""
    by_zone: dict[str, list[ZoneHarm]] = {}
    for harm in harms:
        by_zone.setdefault(harm.zone_id, []).append(harm)
    for zone_id, alike in by_zone.items():
        for dice in summed_damage(alike):
            yield Reason("warning", f"{alike[0].name} deals {dice} damage.", (zone_id,))
        for save in (harm.save.reason for harm in alike if harm.save):
            yield Reason("check", save.text, (*save.about, zone_id), save.public_text)
