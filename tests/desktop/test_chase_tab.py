import pytest
from PySide6.QtGui import QGuiApplication

from desktop.sample import sample_changes
from tests.support.chasing import entries, played, split_off
from tests.support.window import answer, choose, click, command, control, dialog, photograph, type_into


@pytest.fixture
def window(windows):
    opened = windows.open(*sample_changes())
    command(opened, "Chase")
    return opened


@pytest.fixture
def running(window):
    choose(window, "Difficulty", "Hard")
    click(window, "Start chase")
    click(window, "Pursuers first")
    return window


def track(window):
    (pursuit,) = played(window).pursuits
    return pursuit.successes, pursuit.failures


def test_an_empty_side_is_named(window):
    click(window.chase, "New")
    choose(window, "Add to the pursuers", "The party")
    click(window, "Start chase")
    assert "There is no quarry" in control(window, "Why it was refused").text()


def test_a_threshold_of_nothing_is_refused(window):
    control(window, "Successes to catch").setValue(0)
    click(window, "Start chase")
    assert "successes" in control(window, "Why it was refused").text()


def test_a_correction_recomputes_all_that_follows(running):
    click(running, "Success")
    click(running, "Success")
    control(running, "Entries").setCurrentRow(1)
    click(running, "Correct…")
    photograph(dialog(running), "correct")
    control(dialog(running), "Result").set_value("failure")
    dialog(running).confirm_button.click()
    assert track(running) == (1, 1)
    assert "falls behind" in entries(running)[1]
    command(running, "Undo")
    assert track(running) == (2, 0)


def test_a_leap_is_decided_by_the_jump_rules(running):
    click(running, "Leap…")
    photograph(dialog(running), "leap")
    dialog(running).confirm_button.click()
    assert track(running) == (1, 0)
    assert "clears" in entries(running)[0].lower()


def test_an_invented_complication_is_saved_against_by_each_side(running):
    click(running, "End turn")
    click(running, "End turn")
    click(running, "Invent…")
    type_into(dialog(running), "Line to read aloud", "The gutter gives way")
    click(running, "Use it")
    assert control(running, "Complication").text() == "The gutter gives way"
    click(running, "Success")
    click(running, "Success")
    assert (track(running), answer(running)) == ((1, 1), "Round 2: the pursuers act")


def test_groups_rejoin(running):
    split_off(running, quarry=1, pursuers=2)
    click(running, "Rejoin…")
    dialog(running).confirm_button.click()
    (pursuit,) = played(running).pursuits
    assert len(pursuit.runners) == 6


def test_the_recap_is_copied_without_dcs_and_the_chase_runs_again(running):
    click(running, "Roll")
    click(running, "End chase…")
    type_into(dialog(running), "Reason", "Dawn comes")
    dialog(running).confirm_button.click()
    click(running, "Copy recap")
    recap = QGuiApplication.clipboard().text()
    assert ("Dawn comes" in recap, "DC" in recap) == (True, False)
    click(running, "Run again")
    assert answer(running) == "Roll initiative"
