"""Chases over the rooftops: one with Foundry closed, and one with two players on their own pages."""

import pytest

from desktop.campaign.documents import FIGHTS
from desktop.sample import sample_changes
from tests.foundry.pages import settle
from tests.foundry.world import id_of
from tests.support.chasing import (
    Panel,
    add,
    enter,
    entries,
    find,
    photograph_page,
    pick,
    played,
    split_off,
    start,
    up,
)
from tests.support.pointing import click_at
from tests.support.window import (
    answer,
    choose,
    click,
    command,
    control,
    dialog,
    fits,
    photograph,
    type_into,
    wait_for,
)


def test_offline_a_chase_outlives_a_restart_and_splits_into_a_catch_and_an_escape(windows):
    window = windows.open(*sample_changes())
    command(window, "Chase")
    start(window)
    click(window, "Roll for both")
    enter(window, "Physical die", 18)
    click(window, "Roll")
    before = answer(window), up(window), control(window, "The party's chance").text()

    window = windows.restart(window)
    command(window, "Chase")
    assert (answer(window), up(window), control(window, "The party's chance").text()) == before
    split_off(window, quarry=1, pursuers=2)
    pick(window, "Drops out", played(window).due.lead.name)
    assert "caught" in control(window, "Ending").text()
    click(window, "On to the others")
    click(window, "End…")
    type_into(dialog(window), "Reason", "A skylight swallows him")
    dialog(window).confirm_button.click()
    assert sorted(each.ending for each in played(window).pursuits) == ["caught", "escaped"]
    assert "A skylight swallows him" in entries(window)[0]


class Evening:
    """The GM's window, Ana's page with the Ranger and the Fighter, and Ben's with the Rogue."""

    def __init__(self, table):
        self.window, self.gm = table.window, table.gm
        self.ana, self.ben = (Panel(table.foundry.open(user)) for user in ("player", "second"))
        wait_for(lambda: len(self.window.live.connection.channel.users) == 3)

    def look(self, stage):
        """At every stage the tab fits its window, and no player sees a secret."""
        assert fits(self.window)
        photograph(self.window, f"rooftop-{stage}-gm")
        for name, panel in (("ana", self.ana), ("ben", self.ben)):
            assert not [
                secret for secret in ("Spy", "DC", "%") if secret in panel.text + " ".join(panel.page.cards())
            ]
            photograph_page(panel.page, f"rooftop-{stage}-{name}")

    def rolls(self, panel, face, label="Roll "):
        count = len(played(self.window).steps)
        panel.roll(face, label)
        wait_for(lambda: len(played(self.window).steps) > count)

    def gm_rolls(self, who, face):
        assert up(self.window).startswith(who)
        enter(self.window, "Physical die", face)


def set_up(evening):
    window = evening.window
    command(window, "Chase")
    click(window, "The party as pursuers")
    add(window, "quarry", "bandit", "bandit", "spy token", "cultist")
    click(window, "Like quarry roll as one")
    choose(window, "Complications", "Rooftops")
    type_into(window, "Name of the chase", "The stolen toll box")
    evening.look("1-setup")
    start(window)
    evening.ana.shows("roll initiative for your side")
    evening.look("2-initiative")
    evening.rolls(evening.ana, 20)
    window.session.random.seed(1)
    click(window, "Roll for both")


def round_one(evening):
    window, ana, ben = evening.window, evening.ana, evening.ben
    ana.say("I cut across the washing lines.")
    ana.press("Athletics")
    evening.look("3-choosing")
    ana.press("Ask the GM")
    ana.shows("Waiting for the GM")
    assert control(window, "What is said").text() == "The player says: “I cut across the washing lines.”"
    ben.press("React as Rogue")
    ben.say("I whistle up a flock of pigeons.")
    ben.press("Ask the GM")
    ben.shows("Waiting for the GM")
    evening.look("4-asking")
    click(window, "Let them roll")
    evening.rolls(ana, 17)
    ben.shows("Ranger gains ground I cut across the washing lines. Athletics 17 + 2 = 19. 17")
    click(window, "Rogue offers a reaction")
    click(window, "Advantage")
    click(window, "Let them roll")
    ben.shows("with advantage")
    evening.look("5-reaction")
    ben.page.js("() => standIn.loadDice(2)")
    evening.rolls(ben, 16)

    command(window, "Players wait for my nod")
    ana.shows("Fighter, what do you try?")
    evening.rolls(ana, 3, "Roll")
    ben.page.reload()
    ben.say("I slide under a cart.")
    evening.rolls(ben, 15, "Roll")
    for who, face in (("Bandit ×2", 19), ("Spy", 18), ("Cultist", 17)):
        evening.gm_rolls(who, face)
    ana.shows("End of round 1")
    evening.look("6-round-end")


def complication(evening):
    window = evening.window
    click(window, "Choose…")
    control(dialog(window), "Complications").setCurrentRow(7)
    click(dialog(window), "Use it")
    evening.ben.shows("Old thatch gives way and swallows you to the waist.")
    evening.look("7-complication")
    evening.rolls(evening.ana, 2)
    settle(window)
    assert evening.gm.hit_points("ranger") == 20 - played(window).steps[-1].damage < 20
    enter(window, "Physical die", 1)


def round_two(evening):
    window, ana, ben = evening.window, evening.ana, evening.ben
    pick(window, "Drops out", "Bandit 2")
    click(window, "Cultist")
    click(window, "Mount…")
    find(dialog(window), "Find a mount", "giant goat")
    dialog(window).confirm_button.click()
    ana.shows("Cultist mounts Giant Goat")
    evening.look("8-mounted")
    before = played(window).due.failures
    split_off(window, quarry=1, pursuers=1)
    assert [each.failures for each in played(window).pursuits] == [before, before + 1]
    ben.shows("The head start goes to Cultist.")
    evening.look("9-split")
    evening.rolls(ana, 19, "Roll")
    ana.shows("Fighter, what do you try?")
    evening.rolls(ana, 18, "Roll")
    evening.gm_rolls("Bandit", 2)
    evening.gm_rolls("Spy", 19)
    click(window, "Skip to next round")
    assert up(window) == "Rogue is up"
    assert "what do you try" not in ana.text
    evening.rolls(ben, 19, "Roll")
    evening.gm_rolls("Cultist", 20)
    click(window, "Skip to next round")


def round_three(evening):
    window, ana, ben = evening.window, evening.ana, evening.ben
    assert [each.round for each in played(window).pursuits] == [3, 3]
    evening.rolls(ben, 1, "Roll")
    ben.shows("Cultist got away in round 3.")
    evening.look("10-away")
    click(window, "On to the others")
    evening.rolls(ana, 20, "Roll")
    ana.shows("Fighter, what do you try?")
    evening.rolls(ana, 20, "Roll")
    evening.gm_rolls("Bandit", 1)


@pytest.mark.parametrize("generation", [13, 14])
def test_two_players_chase_over_the_rooftops_from_their_own_pages(link, generation):
    evening = Evening(link(generation, second_owns=["Rogue"]))
    window, gm = evening.window, evening.gm
    for stage in (set_up, round_one, complication, round_two, round_three):
        stage(evening)
    assert [(each.ending, each.round) for each in played(window).pursuits] == [("caught", 3), ("escaped", 3)]
    evening.ana.shows("Ranger and Fighter caught Bandit in round 3.")
    evening.look("11-caught")

    click(window, "Start combat")
    photograph(dialog(window), "rooftop-12-placing")
    click_at(dialog(window).map, (9, 5))
    settle(window)
    fighters = gm.js(
        """() => game.combats.contents[0].combatants.map(({tokenId, initiative}) => {
            const {name, x, y} = standIn.token(tokenId);
            return [name, Number.isInteger(initiative), Math.hypot(x - 900, y - 500) <= 300];
        })"""
    )
    assert sorted(fighters) == [[name, True, True] for name in ("Bandit", "Fighter", "Ranger", "Spy")]
    fight = wait_for(lambda: window.session.campaign[FIGHTS].get(window.session.scene.id))
    assert len(fight.order.token_ids) == 4
    assert [each.creature.label for each in window.session.tokens].count("Bandit") == 1
    wait_for(lambda: not evening.ana.text and evening.ana.page.js("() => game.combats.size"))
    assert gm.js("id => standIn.token(id).hidden", id_of("spy"))
    evening.look("13-combat")
