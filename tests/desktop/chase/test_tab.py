import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from desktop.campaign.documents import CREATURES, FIGHTS, SCENES, TOKENS
from desktop.chase.documents import CHASES, viewing
from desktop.map.viewpoint import LEGIBLE
from rules.chase.odds import odds_of
from rules.chase.record import Chase
from rules.creature import HitPoints
from rules.scene import Scene, Wall
from tests.support.chases import setup_of
from tests.support.chasing import add, aimed, enter, entries, find, pick, played, split_off, start, track, up
from tests.support.makers import creature, token
from tests.support.pointing import click_at
from tests.support.window import (
    answer,
    click,
    command,
    control,
    dialog,
    fits,
    photograph,
    press,
    type_into,
    wait_for,
)

PARTY = [
    creature(name, kind="character", skills=skills, hit_points=HitPoints(value=20, maximum=20))
    for name, skills in (
        ("Fighter", {"athletics": 5}),
        ("Rogue", {"acrobatics": 7, "stealth": 6}),
        ("Ranger", {"survival": 6}),
        ("Wizard", {"arcana": 5}),
    )
]
THUG = creature("Thug", side="foes")
PONY = creature("Racing pony", side="foes", size="large", speeds={"walk": 60})


@pytest.fixture
def window(windows):
    opened = windows.open(*map(CREATURES.put, (*PARTY, THUG, PONY)))
    command(opened, "Chase")
    return opened


@pytest.fixture
def four_on_four(window):
    click(window, "The party as pursuers")
    add(window, "quarry", *["thug"] * 4)
    return window


@pytest.fixture
def running(four_on_four):
    start(four_on_four)
    click(four_on_four, "Pursuers first")
    return four_on_four


def names(setup):
    return [member.name for member in setup.members]


def opening_odds(window):
    start(window)
    return odds_of(played(window).opening)


def with_map(window, *tokens, walls=()):
    scene = Scene(
        id="yard", name="Yard", columns=12, rows=8, walls={f"w{n}": each for n, each in enumerate(walls)}
    )
    tokens = [each.changed(scene_id="yard") for each in tokens]
    window.session.campaign.record(
        [SCENES.put(scene), window.session.viewing("yard"), *map(TOKENS.put, tokens)]
    )


def test_a_new_chase_lasts_three_rounds_and_the_party_wins_six_times_in_ten(four_on_four):
    photograph(four_on_four, "chase-setup")
    assert fits(four_on_four)
    odds = opening_odds(four_on_four)
    assert (odds.catch, odds.mean_rounds) == (pytest.approx(0.6, abs=0.03), pytest.approx(3, abs=0.5))


def test_the_aim_is_met_while_the_gm_types_and_again_when_the_sides_swap(four_on_four):
    type_into(four_on_four, "Chance to aim for", "25")
    type_into(four_on_four, "Rounds to aim for", "4")
    aimed(four_on_four)
    assert abs(int(answer(four_on_four)[:2]) - 25) <= 3
    click(four_on_four, "Swap sides")
    odds = opening_odds(four_on_four)
    assert (odds.catch, odds.mean_rounds) == (pytest.approx(0.75, abs=0.03), pytest.approx(4, abs=0.5))


def test_start_waits_for_the_aim_that_was_just_typed(four_on_four):
    type_into(four_on_four, "Chance to aim for", "15")
    click(four_on_four, "Start chase")
    aimed(four_on_four)
    assert odds_of(played(four_on_four).opening).catch == pytest.approx(0.15, abs=0.03)


def test_a_difficulty_that_ends_in_round_one_offers_a_longer_chase_with_its_odds(four_on_four):
    click(four_on_four, "Medium")
    assert aimed(four_on_four).difficulty == "medium"
    short = int(answer(four_on_four)[:2]) / 100
    photograph(four_on_four, "chase-setup-short")
    assert ("first round" in control(four_on_four, "Warnings").text(), fits(four_on_four)) == (True, True)
    click(four_on_four, "Make it last")
    odds = opening_odds(four_on_four)
    assert (odds.catch, odds.likeliest_round) == (pytest.approx(short, abs=0.03), 3)


def test_difficulties_are_worded_for_a_party_that_flees(four_on_four):
    click(four_on_four, "Swap sides")
    click(four_on_four, "Almost certain")
    assert aimed(four_on_four).difficulty == "almost-impossible"
    assert answer(four_on_four).endswith("that the party gets away")


def test_figures_that_are_typed_replace_the_aim(four_on_four):
    type_into(four_on_four, "The quarry's DC", "19")
    start(four_on_four)
    assert played(four_on_four).chase.setup.quarry_dc == 19


def test_an_empty_side_and_an_unknown_name_are_named(window):
    click(window, "The party as pursuers")
    start(window)
    assert "There is no quarry" in control(window, "Why it was refused").text()
    add(window, "quarry", "zzyzx")
    assert "is called “zzyzx”" in control(window, "Why it was refused").text()


def test_copies_are_numbered_in_turn_and_can_roll_as_one(window):
    add(window, "quarry", "thug")
    for name in ("Thug", "Thug 2", "Thug 2"):
        click(window, f"Another {name}")
        aimed(window)
    assert names(aimed(window)) == ["Thug", "Thug 2", "Thug 3", "Thug 4"]
    click(window, "Like quarry roll as one")
    aimed(window)
    pick(window, "Options for Thug 4", "Rolls", "Alone")
    assert [len(group) for group in aimed(window).groups("quarry")] == [3, 1]


def test_a_monster_from_the_bestiary_joins_the_campaign_only_when_it_is_used(window):
    def guards():
        return [each.source for each in window.session.campaign[CREATURES].values() if each.name == "Guard"]

    type_into(window, "Add to the pursuers", "guard")
    assert guards() == []
    assert names(add(window, "pursuers", "", "guard")) == ["Guard", "Guard 2"]
    assert guards() == ["SRD 5.1"]


def test_the_party_is_its_tokens_and_the_characters_who_have_none(window):
    with_map(window, token("Rogue").changed(id="on-map", creature=PARTY[1].changed(id="on-map")))
    click(window, "The party as quarry")
    assert sorted(each.id for each in aimed(window).members) == ["fighter", "on-map", "ranger", "wizard"]


def test_a_prepared_chase_starts_with_todays_sheets(windows):
    stale = Chase(
        id="kept", setup=setup_of([PARTY[0]], [THUG]).with_creature(THUG, "quarry"), stage="prepared"
    )
    fresh = PARTY[0].changed(skills={"athletics": 9}), THUG.changed(speeds={"walk": 50})
    window = windows.open(CHASES.put(stale), viewing("kept"), *map(CREATURES.put, fresh))
    command(window, "Chase")
    start(window)
    assert (played(window).opening.runners[0].usual_bonus, track(window)) == (9, (0, 1))


def test_the_best_skills_show_their_chances_and_follow_the_dc_and_the_edge(running):
    click(running, "Rogue")
    type_into(running, "DC of this check", "15")
    assert [control(running, name).text() for name in ("Acrobatics", "Stealth")] == [
        "Acrobatics +7 · 65%", "Stealth +6 · 60%",
    ]  # fmt: skip
    click(running, "Advantage")
    assert control(running, "Stealth").text() == "Stealth +6 · 84%"
    pick(running, "Other checks", "Skill", "Insight")
    enter(running, "Physical die", 15)
    assert entries(running)[0] == "Rogue gains ground. Insight 15 against DC 15."
    assert up(running) == "Fighter is up"


def test_a_contest_is_rolled_against_the_chosen_opponent(running):
    pick(running, "Other checks", "Against", "Thug 2", "Acrobatics")
    type_into(running, "The opponent's physical die", "19")
    enter(running, "Physical die", 10)
    assert entries(running)[0].startswith(
        "Fighter falls behind. Athletics 10 + 5 = 15 against Thug 2's Acrobatics 19"
    )


def test_typing_23_is_a_total_and_undo_takes_back_the_roll(running):
    control(running, "Physical die").setFocus()
    enter(running, "Physical die", 23)
    assert (played(running).steps[-1].entry.result.roll.total, track(running)) == (23, (1, 0))
    click(running, "Correct…")
    type_into(dialog(running), "Die", "3")
    dialog(running).confirm_button.click()
    assert (played(running).steps[-1].entry.result.roll.total, track(running)) == (3, (0, 1))
    running.activateWindow()
    for _ in range(2):
        press(control(running, "Physical die"), "Ctrl+Z")
    assert (track(running), up(running)) == ((0, 0), "Fighter is up")


def test_guidance_adds_its_die_to_one_roll(running):
    click(running, "+1d4")
    click(running, "Roll")
    click(running, "Roll")
    assert [len(step.entry.result.roll.bonus_dice) for step in played(running).steps[1:]] == [1, 0]


def test_one_who_is_not_up_reacts_and_uses_no_turn(running):
    click(running, "Thug 3")
    assert up(running) == "Thug 3 reacts"
    click(running, "Success")
    assert (track(running), len(played(running).due.waiting)) == ((0, 1), 8)


def test_a_drop_out_leaves_the_past_alone_and_can_come_back(running):
    click(running, "Success")
    pick(running, "Drops out", "Fighter")
    assert (track(running), up(running), entries(running)[0]) == ((1, 0), "Rogue is up", "Fighter drops out.")
    pick(running, "More", "Fighter comes back")
    assert "Fighter" in names(played(running).due.setup)


def test_a_newcomer_is_numbered_after_one_who_dropped_out(running):
    pick(running, "Drops out", "Thug 4")
    pick(running, "More", "Someone joins")
    click(dialog(running), "The quarry")
    find(dialog(running), "Who joins", "thug")
    assert control(running, "What it does").text() == "Thug 5 joins the quarry."
    dialog(running).confirm_button.click()
    assert names(played(running).due.setup)[-2:] == ["Thug 3", "Thug 5"]


def test_a_spell_takes_the_turn_and_slows_its_targets(running):
    click(running, "Spell…")
    type_into(dialog(running), "Spell", "Slow")
    click(dialog(running), "Thug 2")
    control(dialog(running), "Pace").set_value("half")
    photograph(dialog(running), "chase-spell")
    dialog(running).confirm_button.click()
    assert (track(running), up(running)) == ((2, 0), "Rogue is up")


def test_a_change_of_pace_moves_the_head_start(running):
    pick(running, "More", "Hasted, slowed")
    control(dialog(running), "Pace").set_value("less")
    dialog(running).confirm_button.click()
    assert track(running) == (0, 1)
    pick(running, "More", "Head start", "Nobody's")
    assert track(running) == (0, 0)


def test_split_chases_have_their_own_histories_and_stay_in_one_round(running):
    click(running, "Thug 4")
    click(running, "Mount…")
    find(dialog(running), "Find a mount", "racing pony")
    photograph(dialog(running), "chase-mount")
    dialog(running).confirm_button.click()
    split_off(running, quarry=1, pursuers=1)
    assert [each.failures for each in played(running).pursuits] == [0, 1]
    click(running, "Success")
    photograph(running, "chase-split")
    assert fits(running)
    for _ in range(3):
        command(running, "End the side's turn")
    assert (up(running), answer(running)[:7]) == ("Wizard is up", "Round 1")
    assert not any("Fighter gains" in line for line in entries(running))
    click(running, "Rejoin…")
    dialog(running).confirm_button.click()
    assert len(played(running).pursuits) == 1


def test_a_correction_recomputes_all_that_follows(running):
    click(running, "Success")
    click(running, "Success")
    control(running, "Entries").setCurrentRow(1)
    click(running, "Correct…")
    photograph(dialog(running), "chase-correct")
    control(dialog(running), "Result").set_value("failure")
    dialog(running).confirm_button.click()
    assert (track(running), entries(running)[1]) == ((1, 1), "Fighter falls behind.")
    command(running, "Undo")
    assert track(running) == (2, 0)


def test_a_leap_is_decided_by_the_jump_rules(running):
    click(running, "Leap…")
    photograph(dialog(running), "chase-leap")
    dialog(running).confirm_button.click()
    assert track(running) == (1, 0)
    assert "clears" in entries(running)[0].lower()


def test_a_complications_harm_reaches_the_token_and_a_correction_takes_it_back(window):
    with_map(window, token("Fighter").changed(id="on-map", creature=PARTY[0].changed(id="on-map")))
    add(window, "pursuers", "fighter roster")
    add(window, "quarry", "thug")
    click(window, "Hard")
    start(window)
    for name in ("Pursuers first", "Success", "Success", "Invent…"):
        click(window, name)
    type_into(dialog(window), "Line to read aloud", "The gutter gives way")
    type_into(dialog(window), "Damage on a failure", "7 slashing")
    control(dialog(window), "Condition on a failure").set_value("poisoned")
    photograph(dialog(window), "chase-invent")
    click(window, "Use it")
    assert control(window, "Complication").text() == "The gutter gives way"
    click(window, "Failure")
    click(window, "Success")

    def state():
        sheet = window.session.campaign[TOKENS]["on-map"].creature
        return sheet.hit_points.value, sheet.conditions

    assert (state(), answer(window)[:7]) == ((13, ("poisoned",)), "Round 2")
    assert control(window, "Disadvantage").isChecked()
    control(window, "Entries").setCurrentRow(1)
    click(window, "Correct…")
    control(dialog(window), "Damage").setValue(3)
    dialog(window).confirm_button.click()
    pick(window, "More", "Fighter is no longer poisoned")
    assert state() == (17, ())


def end_by_decree(window, ending):
    click(window, "End…")
    control(dialog(window), "How it ends").set_value(ending)
    type_into(dialog(window), "Reason", "Dawn comes")
    dialog(window).confirm_button.click()


def test_a_catch_gives_everyone_a_token_on_one_side_of_the_wall_and_rolls_initiative(running):
    rogue = token("Rogue").changed(id="on-map", creature=PARTY[1].changed(id="on-map"), at=(0, 0))
    with_map(running, rogue, walls=[Wall(start=(6, 0), end=(6, 8))])
    end_by_decree(running, "caught")
    click(running, "Start combat")
    photograph(dialog(running), "chase-placing")
    click_at(dialog(running).map, (6, 4))
    tokens = running.session.tokens
    assert sorted(each.creature.label for each in tokens) == sorted(names(played(running).chase.setup))
    assert len({each.at for each in tokens}) == 8
    assert all(6 <= each.at[0] <= 9 and abs(each.at[1] - 4) <= 3 for each in tokens)
    assert set(running.session.campaign[FIGHTS]["yard"].order.token_ids) == {each.id for each in tokens}
    assert running.movement.isVisible()
    command(running, "Undo")
    assert (running.session.tokens, list(running.session.campaign[FIGHTS])) == (
        [rogue.changed(scene_id="yard")],
        [],
    )


def test_a_second_groups_catch_joins_the_fight_and_nobody_is_made_twice(running):
    with_map(running)
    split_off(running, quarry=1, pursuers=1)
    for _ in range(2):
        end_by_decree(running, "caught")
        for _ in range(2):
            click(running, "Start combat")
            click_at(dialog(running).map, (6, 4))
            command(running, "Chase")
        command(running, "Next group")
    assert len(running.session.tokens) == len(running.session.campaign[FIGHTS]["yard"].order.token_ids) == 8


def test_a_rider_starts_the_fight_on_its_mount_as_the_partys_enemy(window):
    with_map(window)
    window.session.campaign.record([CREATURES.put(creature("Urchin", side="neutral"))])
    click(window, "The party as pursuers")
    add(window, "quarry", "urchin", "racing pony")
    pick(window, "Options for Urchin", "Rides", "Racing pony")
    start(window)
    end_by_decree(window, "caught")
    click(window, "Start combat")
    click_at(dialog(window).map, (6, 4))
    placed = {each.creature.label: each for each in window.session.tokens}
    assert (placed["Urchin"].rides, placed["Urchin"].at) == (
        placed["Racing pony"].id,
        placed["Racing pony"].at,
    )
    assert placed["Urchin"].creature.is_enemy_of(placed["Rogue"].creature)


def test_a_running_chase_can_be_aimed_again_from_where_it_stands(running):
    for _ in range(3):
        click(running, "Failure")
    click(running, "Set-up")
    aimed(running)
    enter_over(running, "Chance to aim for", "90")
    aimed(running)
    click(running, "Back to the chase")
    wait_for(lambda: played(running).chase.setup == aimed(running))
    assert (track(running), odds_of(played(running).due).catch) == ((0, 3), pytest.approx(0.9, abs=0.03))


def enter_over(window, box, text):
    type_into(window, box, text)
    QTest.keyClick(control(window, box), Qt.Key.Key_Return)


def test_the_list_of_matches_is_picked_from_by_keys_or_by_a_click(window):
    def matches():
        type_into(window, "Add to the quarry", "ra")
        return QApplication.activePopupWidget()

    listed = matches()
    second = listed.model().index(1, 0)
    assert second.data() == "Ranger (roster)"
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Return):
        QTest.keyClick(listed, key)
    listed = matches()
    QTest.mouseClick(listed.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(5, 5))
    assert names(aimed(window)) == ["Ranger", "Racing pony"]


def test_a_table_takes_damage_as_it_is_typed_and_names_what_it_cannot_read(window):
    command(window, "Complication tables")
    editor = window.chase.table_editor
    editor.grid.item(1, 4).setText("3D4 Fire")
    editor.grid.item(1, 4).setText("lots")
    assert (str(editor.table.rows[1].damage), "“lots” is not" in editor.warnings.text()) == ("3d4 fire", True)


def test_a_catch_with_no_map_says_what_is_needed(running):
    end_by_decree(running, "caught")
    click(running, "Start combat")
    assert "needs a map" in control(running, "Why it was refused").text()


def test_the_shared_screen_shows_no_dc_odds_or_hidden_name(running):
    pick(running, "More", "Hidden from the players", "Thug 3")
    click(running, "Thug 3")
    click(running, "Roll")
    command(running, "Players' view")
    screen = running.chase.players_view
    photograph(screen, "chase-screen")
    texts = [each.text() for each in screen.findChildren(QLabel)]
    texts += [each.accessibleName() + each.toolTip() for each in screen.findChildren(QWidget)]
    assert [word in " ".join(texts) for word in ("Thug 2", "Thug 3", "DC", "%", " ft")] == [
        True,
        *[False] * 4,
    ]


def test_the_recap_is_copied_without_dcs_and_the_chase_runs_again(running):
    click(running, "Roll")
    end_by_decree(running, "escaped")
    click(running, "Copy recap")
    recap = QGuiApplication.clipboard().text()
    assert ("Dawn comes" in recap, "DC" in recap) == (True, False)
    click(running, "Run again")
    assert up(running) == "Roll initiative"


def test_a_count_adds_several_as_in_the_roster(window):
    add(window, "pursuers", "Ranger")
    add(window, "quarry", "3 thugs")
    start(window)
    assert [each.name for each in played(window).chase.setup.runners("quarry")] == [
        "Thug",
        "Thug 2",
        "Thug 3",
    ]


def test_a_catch_on_a_large_map_brings_the_newcomers_close_enough_to_see(running):
    with_map(running, token("Guard"))
    session = running.session
    session.campaign.record([SCENES.put(session.scene.changed(columns=80, rows=80))])
    command(running, "Roll initiative")
    command(running, "Chase")
    end_by_decree(running, "caught")
    click(running, "Start combat")
    click_at(dialog(running).map, (6, 4))
    assert running.movement.map.camera.scale >= LEGIBLE
