import pytest
from icepool import d20

from rules.dice import chance_to_beat, chance_to_reach

DICE = {"normal": d20, "advantage": d20.highest(2), "disadvantage": d20.lowest(2)}


@pytest.mark.parametrize("edge", DICE)
@pytest.mark.parametrize("bonus", [-8, 0, 5, 25])
def test_the_odds_match_icepool(edge, bonus):
    assert chance_to_reach(15, bonus, edge) == (DICE[edge] + bonus >= 15).probability(True)
    assert chance_to_beat(bonus, 3, edge) == (DICE[edge] + bonus > d20 + 3).probability(True)
