"""What a move or a push does to those in it: the damage of its zones and falls, and who stays prone."""

from collections.abc import Iterable
from itertools import groupby
from random import Random

from rules.board.pricing.playing import Played, Suffered, dragged_suffered
from rules.board.route import Route, summed_damage
from rules.checks import Outcomes
from rules.fight.damage import Harm, is_tripped, roll_harm, roll_harms


def roll_move_harms(route: Route, played: Played, random: Random) -> dict[str, list[Harm]]:
    """By the victim's id. Whoever is carried falls as far as the mover."""
    suffered = [*((route.mover.id, each) for each in played.suffered), *dragged_suffered(route, played.steps)]
    harms = {
        token.id: [
            *roll_suffered((each for victim, each in suffered if victim == token.id), random),
            *roll_harms(random, fall=played.fall_dice),
        ]
        for token in (route.mover, *route.carried)
    }
    return {victim: own for victim, own in harms.items() if own}


def stays_prone(played: Played, outcomes: Outcomes) -> bool:
    """Whether the mover ends prone even if its fall is waived."""
    return is_tripped(outcomes) or any(step.motion == "crawl" for step in played.steps[-1:])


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
