"""What the referee offers after a move in Foundry: attacks, dice, and the lawful reading."""

from desktop.campaign.documents import SCENES
from rules.scene import Patch, Terrain
from tests.desktop.live.playing import fighting, heard, put, token
from tests.foundry.fight import circle, cube, use
from tests.foundry.pages import live_id
from tests.support.window import click, command, control, type_into


def drag(table, key, *cells):
    for cell in cells:
        table.gm.drag(key, cell)
    heard(table)
    return table.window.live.referee.case


def beside_two_enemies(link, key):
    table = fighting(link, key, "goblin", "guard")
    put(table, "goblin", (20, 4))
    put(table, key, (19, 5))
    return table


def test_taking_an_opportunity_attack_here_or_in_foundry_spends_the_reaction(link):
    table = beside_two_enemies(link, "ranger")
    assert set(drag(table, "ranger", (17, 5)).provoked) == {live_id("goblin"), live_id("guard")}
    click(table.window, "Goblin attacks")
    assert "Goblin" not in control(table.window, "What the referee saw").text()
    use(table.gm, "guard", "Sword")
    assert drag(table, "ranger", (19, 5), (17, 5)) is None
    assert [token(table, key).reaction for key in ("goblin", "guard")] == [False, False]


def test_disengaged_spends_the_action_and_nobodys_reaction(link):
    table = beside_two_enemies(link, "ranger")
    drag(table, "ranger", (17, 5))
    click(table.window, "Disengaged")
    assert (table.window.live.referee.case, token(table, "ranger").turn.action) == (None, "disengage")
    assert token(table, "guard").reaction


def test_a_cunning_action_counts_whether_it_is_used_before_the_move_or_after(link):
    table = beside_two_enemies(link, "rogue")
    use(table.gm, "rogue", "Cunning Action", activity="Disengage")
    assert drag(table, "rogue", (14, 5)) is None
    for _ in range(3):
        table.gm.next_turn()
    assert drag(table, "rogue", (4, 5)).overspent
    use(table.gm, "rogue", "Cunning Action", activity="Dash")
    assert drag(table, "rogue") is None


def test_a_cunning_action_that_names_no_deed_is_one_of_them_and_not_both(link):
    table = fighting(link, "rogue", generation=12)
    use(table.gm, "rogue", "Cunning Action")
    assert drag(table, "rogue", (12, 6)) is None
    put(table, "guard", (13, 6))
    assert drag(table, "rogue", (11, 6)).provoked == (live_id("guard"),)


def test_a_drag_after_misty_step_is_the_teleport_and_the_next_is_walked(link):
    table = beside_two_enemies(link, "wizard")
    use(table.gm, "wizard", "Misty Step")
    assert (drag(table, "wizard", (13, 5), (7, 5)), token(table, "wizard").turn.cost) == (None, 30)
    assert drag(table, "wizard", (6, 5)).overspent


def test_steps_past_the_budget_are_sent_back_together_and_an_earlier_attack_stands(link):
    table = beside_two_enemies(link, "ranger")
    drag(table, "ranger", (13, 5), (12, 5), (11, 5))
    assert "10 ft too much" in control(table.window, "What the referee saw").text()
    click(table.window, "Send back")
    case = drag(table, "ranger")
    assert (table.gm.cell("ranger"), case.overspent, len(case.provoked)) == ((13, 5), False, 2)


def test_a_zones_damage_is_offered_once_for_several_steps_and_outlasts_the_turn(link):
    table = fighting(link, "goblin", "ranger")
    use(table.gm, "ranger", "Spike Growth", area=circle((15, 2.5), 20))
    assert drag(table, "goblin", (18, 2), (17, 2)) is None
    table.gm.next_turn()
    heard(table)
    assert control(table.window, "What the dice are for").text() == "Goblin moved in Spike Growth"
    type_into(table.window, "Damage 1", "7")
    type_into(table.window, "Damage 2", "4")
    click(control(table.window, "Dice for a move in Foundry"), "Apply")
    heard(table)
    assert (table.gm.hit_points("goblin"), table.window.live.referee.owed) == (189, None)
    command(table.window, "Undo")
    heard(table)
    assert table.gm.hit_points("goblin") == 200


def test_a_failed_save_puts_it_back_where_the_zone_caught_it(link):
    table = fighting(link, "goblin")
    use(table.gm, "wizard", "Web", area=cube((15, 0), 20))
    drag(table, "goblin", (17, 2))
    banner = control(table.window, "Dice for a move in Foundry")
    assert "DC 15" in control(banner, "The check").text()
    type_into(banner, "Physical die", "2")
    click(banner, "Apply")
    heard(table)
    assert (table.gm.cell("goblin"), table.gm.statuses("goblin")) == ((18, 2), ["restrained"])
    assert token(table, "goblin").turn.cost == 15


def test_a_move_that_is_sent_back_owes_no_dice(link):
    table = fighting(link, "goblin")
    use(table.gm, "ranger", "Spike Growth", area=circle((15, 2.5), 20))
    assert drag(table, "goblin", (14, 2)).overspent
    assert table.window.live.referee.owed
    dice = table.window.live.dice
    assert (dice.isVisible(), dice.review.isVisible()) == (True, False)
    click(dice, "Show the dice")
    assert dice.review.isVisible()
    click(table.window, "Send back")
    assert table.window.live.referee.owed is None


def test_a_jump_into_rubble_offers_its_landing_and_a_failure_leaves_it_prone(link):
    table = fighting(link, "ranger")
    rows = range(24)
    gap = Patch(terrain=Terrain(kind="chasm", depth=30), runs=tuple((row, 5, 5) for row in rows))
    rubble = Patch(terrain=Terrain(difficult=True), runs=tuple((row, 6, 6) for row in rows))
    table.session.campaign.record([SCENES.put(table.session.scene.changed(paint=(gap, rubble)))])
    assert drag(table, "ranger", (6, 2)) is None
    assert "Acrobatics" in control(table.window, "The check").text()
    type_into(table.window, "Physical die", "2")
    click(table.window, "Apply")
    heard(table)
    assert (table.gm.cell("ranger"), table.gm.statuses("ranger")) == ((6, 2), ["prone"])


def test_the_referee_counts_in_squares_if_the_table_does(link):
    table = fighting(link, "goblin")
    command(table.window, "Lengths in squares")
    assert drag(table, "goblin", (12, 2)).overspent
    assert "2 sq too much" in control(table.window, "What the referee saw").text()
