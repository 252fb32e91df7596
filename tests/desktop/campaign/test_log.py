from contextlib import closing

from desktop.campaign.actions import Action
from desktop.campaign.campaign import Campaign
from desktop.campaign.documents import FIGHTS, SETUP, TOKENS, Fight
from desktop.chase.documents import CHASES
from rules.fight.order import Order
from tests.support.chases import chase_of
from tests.support.makers import token


def test_an_entry_has_the_round_and_turn_of_the_fight_on_view_unless_it_is_a_chases(tmp_path):
    fight = Fight(id="scene", order=Order(combatants=(), up="ada", round=3))
    with closing(Campaign(tmp_path / "Log.headlong")) as campaign:
        view = SETUP.put(campaign.setup.changed(scene_id="scene"))
        campaign.record([view, FIGHTS.put(fight), TOKENS.put(token())])
        campaign.commit(Action("A move", kind="violation"))
        campaign.commit(Action("A chase", [CHASES.put(chase_of())]))
        assert [(entry.kind, entry.round, entry.turn) for entry in campaign.log()] == [
            ("play", 0, ""),
            ("violation", 3, "Ada"),
        ]
