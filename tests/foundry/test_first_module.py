"""The module as it was first released, against this Headlong."""

import pytest

from bridge.effects import Card, Damage, MoveToken, SetCondition, Stop
from bridge.protocol.requests import SelfCheck
from bridge.protocol.versions import FIRST_ABILITIES
from desktop.campaign.actions import Action
from desktop.campaign.documents import TOKENS
from tests.foundry.pages import live_id, settle
from tests.foundry.server import FIRST_MODULE
from tests.support.window import wait_for


@pytest.mark.parametrize("generation", [12, 14])
def test_it_links_and_does_all_that_it_did_and_no_more(link, generation):
    table = link(generation, module_zip=FIRST_MODULE)
    connection, ranger = table.window.live.connection, table.session.campaign[TOKENS][live_id("ranger")]
    assert connection.state.table.abilities == FIRST_ABILITIES
    it = {"scene_id": ranger.scene_id, "token_id": ranger.id}
    effects = [
        MoveToken(**it, origin=Stop(at=(2, 2)), stops=(Stop(at=(2, 4)),)),
        Damage(**it, amount=3, cause="fall"),
        SetCondition(**it, condition="restrained", active=True),
        SetCondition(**it, condition="prone", active=True),
        Card(**it, title="Down she goes", about=()),
    ]

    def state():
        settle(table.window)
        page = table.gm
        return page.cell("ranger"), page.hit_points("ranger"), page.statuses("ranger"), page.cards()

    table.session.commit(Action("Fall", [TOKENS.put(ranger.changed(at=(2, 4)))], effects=effects))
    assert state() == ((2, 4), 17, ["prone"], ["Down she goes"])
    table.session.undo()
    assert state() == ((2, 2), 20, [], [])
    table.gm.start_combat("ranger")
    table.gm.drag("ranger", (10, 2))
    wait_for(lambda: table.window.live.referee.case)
    replies = []
    connection.ask(SelfCheck(), replies.append)
    assert [probe.name for probe in wait_for(lambda: replies)[0].probes if not probe.passed] == []
