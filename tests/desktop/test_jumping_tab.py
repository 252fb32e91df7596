import pytest

from desktop.campaign.documents import CREATURES, TOKENS
from desktop.sample import sample_changes
from tests.support.makers import creature
from tests.support.pointing import click_at
from tests.support.window import answer, click, command, control, wait_for


@pytest.fixture
def tab(windows):
    window = windows.open(*sample_changes())
    command(window, "Jumping")
    return window.jumping


def rows(tab):
    """Each verdict by its creature's name."""
    return {row.cells[0]: row.cells[1] for row in tab.party.table.rows}


def select(tab, name):
    tab.window().session.select(f"token-{name.lower()}")


def test_the_table_is_the_party_in_play(windows):
    window = windows.open(*sample_changes(), CREATURES.put(creature("Absent", kind="character")))
    command(window, "Jumping")
    assert rows(window.jumping).keys() == {"Fighter", "Rogue", "Ranger", "Wizard"}
    click(window, "Others")
    assert {"Toll guard 1", "Mill ogre"} < rows(window.jumping).keys()


@pytest.mark.parametrize(("gap", "hedge"), [(5, 2), (10, 0), (15, 0), (20, 3)])
def test_each_row_is_the_headline_that_its_creature_gets(tab, gap, hedge):
    control(tab, "Width or height").set_feet(gap)
    control(tab, "Height of an obstacle").set_feet(hedge)
    for name, verdict in rows(tab).items():
        select(tab, name)
        assert answer(tab) == verdict


def test_on_the_map_a_wall_stops_everyone_in_the_table_as_it_stops_the_jumper(tab):
    session = tab.window().session
    fighter = session.campaign[TOKENS]["token-fighter"]
    session.campaign.record([TOKENS.put(fighter.changed(at=(20, 9)))])
    select(tab, "Fighter")
    click(tab, "On the map")
    wait_for(lambda: tab.on_map.landings, 120)
    click_at(tab.on_map.map, (20, 11))
    wait_for(lambda: tab.verdict)
    assert "wall" in answer(tab)
    assert set(rows(tab).values()) == {answer(tab)}


def test_a_jumper_who_falls_short_is_offered_its_own_spell(tab):
    select(tab, "Wizard")
    assert answer(tab) == "Falls 7 ft short of 15 ft"
    click(tab, "Use Jump")
    assert answer(tab).startswith("Clears 15 ft")
