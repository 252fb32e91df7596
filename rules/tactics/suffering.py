"""The damage of the zones that a move or a push went through, rolled."""

from collections.abc import Iterable
from itertools import groupby
from random import Random

from rules.board.pricing.playing import Suffered
from rules.board.route import summed_damage
from rules.fight.damage import Harm, roll_harm


def roll_suffered(suffered: Iterable[Suffered], random: Random) -> list[Harm]:
    """One roll for each zone, however many steps it hurt on."""
    hurting = (each for each in suffered if not each.saved or each.harm.half_on_save)
    harms = []
    for (_, name, saved), alike in groupby(sorted(hurting, key=_kind), _kind):
        rolled = (
            roll_harm(dice, "zone", random, name) for dice in summed_damage(each.harm for each in alike)
        )
        harms += [harm.halved() if saved else harm for harm in rolled]
    return harms


def _kind(suffered: Suffered) -> tuple[str, str, bool]:
    return suffered.harm.zone_id, suffered.harm.name, suffered.saved
