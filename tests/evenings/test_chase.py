"""Chases over the rooftops: one with Foundry closed, and one linked to the stand-in."""

from PySide6.QtWidgets import QLabel

from desktop.sample import sample_changes
from tests.foundry.pages import pair, settle
from tests.foundry.world import id_of, world
from tests.support.chasing import entries, played, split_off
from tests.support.window import (
    answer,
    choose,
    click,
    command,
    control,
    dialog,
    photograph,
    type_into,
    wait_for,
)


def favour_the_pursuers(window):
    """Until the group on view is caught."""
    for _ in range(12):
        visible = {label.accessibleName() for label in window.chase.findChildren(QLabel) if label.isVisible()}
        if "Ending" in visible:
            return
        if "At stake" in visible:
            click(window, "Success" if "ursuers" in answer(window) else "Failure")
        else:
            click(window, "Skip to next round")
    raise AssertionError("nobody was caught")


def test_the_quarry_splits_one_group_is_caught_and_the_other_escapes_by_decree(windows):
    window = windows.open(*sample_changes())
    command(window, "Chase")
    choose(window, "Difficulty", "Hard")
    click(window, "Start chase")
    photograph(window, "chase-1-initiative")
    click(window, "Pursuers first")
    type_into(window, "Physical die", "18")
    click(window, "Roll")
    click(window, "Failure")
    photograph(window, "chase-2-playing")
    before = answer(window), control(window, "Odds").text()

    window = windows.restart(window)
    command(window, "Chase")
    assert (answer(window), control(window, "Odds").text()) == before
    split_off(window, quarry=1, pursuers=2)
    photograph(window, "chase-3-split")
    click(window, "Players' view")
    photograph(window.chase.players_view, "chase-4-players")
    shown = " ".join(label.text() for label in window.chase.players_view.findChildren(QLabel))
    assert ("Roof runner" in shown, "DC" in shown, "%" in shown) == (True, False, False)
    window.chase.players_view.close()

    favour_the_pursuers(window)
    photograph(window, "chase-5-caught")
    command(window, "Next group")
    click(window, "End chase…")
    decree = dialog(window)
    control(decree, "How it ends").set_value("escaped")
    type_into(decree, "Reason", "A skylight swallows him")
    decree.confirm_button.click()
    photograph(window, "chase-6-over")
    assert sorted(each.ending for each in played(window).pursuits) == ["caught", "escaped"]
    assert "A skylight swallows him" in entries(window)[0]


def test_a_players_roll_a_complication_a_split_and_a_catch_that_starts_a_combat(windows, foundries):
    window = windows.open()
    foundry = foundries(world(14), window.live.connection.state.port)
    gm, player = foundry.open(), foundry.open("player")
    pair(window, gm)
    command(window, "Chase")
    for side, names in (("pursuers", ["Ranger", "Fighter"]), ("quarry", ["Ogre", "Spy"])):
        for name in names:
            choose(window, f"Add to the {side}", f"{name} (token)")
    choose(window, "Complications", "Rooftops")
    choose(window, "Difficulty", "Hard")
    click(window, "Start chase")
    click(window, "Pursuers first")

    player.js("() => standIn.loadDice(17)")
    click(window, "Ask in Foundry")
    player.press("Roll")
    wait_for(lambda: "17 + 2 = 19" in " ".join(window.session.campaign.log()[0].why))
    click(window, "Failure")
    click(window, "Success")
    click(window, "Failure")
    photograph(window, "chase-7-round-end")
    click(window, "Roll a complication")
    complication = control(window, "Complication").text()
    photograph(window, "chase-8-complication")
    click(window, "Success")
    click(window, "Failure")
    split_off(window, quarry=1, pursuers=1)
    favour_the_pursuers(window)
    click(window, "Start combat")
    settle(window)

    fighters = gm.js("() => game.combats.contents[0].combatants.map(each => each.tokenId)")
    assert (sorted(fighters), gm.js("() => game.combats.contents[0].started")) == (
        sorted(map(id_of, ["ranger", "ogre"])),
        True,
    )
    wait_for(lambda: player.js("() => game.combats.size"))
    (card,) = player.cards()
    assert ("Spy" in card, "DC" in card) == (False, False)
    assert any(complication in str(change) for change in foundry.server.history)
