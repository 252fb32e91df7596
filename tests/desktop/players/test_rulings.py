"""The GM's answers, given in Foundry or in the window. Either settles both."""

import pytest

from desktop.campaign.documents import SCENES
from rules.effects.zones import DamageDice, ZoneEffect
from rules.scene import Area, Zone
from tests.desktop.live.playing import fighting, heard, put, set_status, token
from tests.desktop.players.playing import offer_push, playing
from tests.foundry.overlay import press, words
from tests.foundry.pages import log_titles
from tests.foundry.world import id_of
from tests.support.window import click, pause, wait_for

either_place = pytest.mark.parametrize("place", ["Foundry", "window"])


def answer(table, place, label):
    """Until neither place asks any more."""
    wait_for(lambda: label in words(table.gm, "decision"))
    if place == "Foundry":
        press(table.gm, label)
    else:
        pause(0)  # A banner that has only just appeared is not laid out yet.
        click(table.window, label)
    live = table.window.live
    heard(table, lambda: not words(table.gm, "decision"))
    assert not any((live.referee.case, live.dice.review.waiting, table.window.movement.review.waiting))


@either_place
def test_the_referee_is_answered(link, place):
    table = playing(link, "ranger", generation=13 if place == "Foundry" else 12)
    player = table.player
    put(table, "guard", (1, 2))

    player.drag("ranger", (4, 2))
    assert "Guard" in wait_for(lambda: words(player, "notice"))
    answer(table, place, "Disengaged")
    assert token(table, "ranger").turn.disengaged
    wait_for(lambda: not words(player, "notice"))

    table.gm.next_turn()
    heard(table, lambda: not token(table, "ranger").turn.cost)
    player.drag("ranger", (12, 2))
    answer(table, place, "A Dash")
    assert token(table, "ranger").turn.dashes == 1

    player.drag("ranger", (18, 2))
    answer(table, place, "Send back")
    assert (table.gm.cell("ranger"), token(table, "ranger").turn.cost) == ((12, 2), 40)
    wait_for(lambda: words(player, "notice").startswith("The GM sent Ranger back."))

    player.drag("ranger", (18, 2))
    answer(table, place, "Allow")
    assert (table.gm.cell("ranger"), log_titles(table.window)[0]) == (
        (18, 2),
        "The GM allows the move of Ranger",
    )
    wait_for(lambda: not words(player, "notice"))


@either_place
def test_a_push_is_cancelled_and_then_applied(link, place):
    table = fighting(link, "ranger")
    for label, cell in (("Cancel", (20, 2)), ("Apply", (22, 2))):
        offer_push(table, "goblin", 10, (18, 2))
        answer(table, place, label)
        assert table.gm.cell("goblin") == cell


@either_place
def test_the_fall_of_a_flyer_that_is_knocked_prone_is_applied(link, place):
    table = link(animations=False)
    table.gm.js("async id => void await standIn.token(id).update({elevation: 30})", id_of("dragon"))
    heard(table, lambda: token(table, "dragon").elevation == 30)
    set_status(table, "dragon", "prone")
    assert "3d6" in wait_for(lambda: words(table.gm, "decision"))
    answer(table, place, "Apply")
    assert table.gm.js("id => standIn.token(id).elevation", id_of("dragon")) == 0
    assert 82 <= table.gm.hit_points("dragon") <= 97


@either_place
def test_the_dice_of_a_drag_through_a_zone_are_cancelled_and_then_applied(link, place):
    table = playing(link, "ranger")
    effect = ZoneEffect(damage=DamageDice(count=2, faces=4, type="piercing"), damage_every=5)
    zone = Zone(name="Spikes", effect=effect, area=Area(shape="cells", cells=((3, 2), (4, 2))))
    table.session.campaign.record([SCENES.put(table.session.scene.changed(zones={"spikes": zone}))])
    for label, cell, is_hurt in (("Cancel", (3, 2), False), ("Apply", (4, 2), True)):
        table.player.drag("ranger", cell)
        answer(table, place, label)
        assert (table.gm.hit_points("ranger") < 20) == is_hurt
