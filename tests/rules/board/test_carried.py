"""A mount with its rider, and a grappler with those that it holds, as one mover."""

import pytest

from desktop.sketch import paint_of
from rules.board.geometry.grid import Grid
from rules.board.pricing.referee import ReportedStride, referee
from rules.scene import Terrain
from tests.rules.manual.asking import foe, route
from tests.support.boards import scene, situation, wall
from tests.support.makers import token

OPEN = ["." * 8] * 5


def grappler(at):
    return token(at=at).changed(holds=("orc",))


def test_a_neutral_mount_has_its_riders_enemies():
    horse, rider = token("Horse", side="neutral"), token().changed(rides="horse")
    assert route(["....."], (4, 0), rider, [horse, foe((2, 0))]) is None
    assert route(["....."], (4, 0), horse, [foe((2, 0))]).cost == 25


def test_the_held_do_not_bar_the_way_of_the_one_who_holds_them():
    found = route(["....."], (2, 0), grappler((0, 0)), [foe((1, 0))])
    assert found.ends["orc"].at == (3, 0)


@pytest.mark.parametrize("grid", ["square", "hex-rows-odd", "hex-rows-even", "hex-columns-odd"])
def test_the_held_keep_their_place_beside_it_on_any_grid(grid):
    place = scene(OPEN, grid=grid)
    end = route(place, (4, 2), grappler((2, 1)), [foe((2, 2))]).ends["orc"].at
    centre = Grid.of(place).centre
    before, after = (
        [b - a for a, b in zip(*map(centre, pair), strict=True)] for pair in (((2, 1), (2, 2)), ((4, 2), end))
    )
    assert after == pytest.approx(before)


def test_the_held_trail_behind_where_a_wall_would_part_them():
    place = scene(OPEN, [wall((2, 1), (8, 1))])
    found = route(place, (3, 0), grappler((0, 0)), [foe((0, 1))])
    assert [step.carried[0].at for step in found.steps] == [(1, 1), (1, 0), (2, 0)]


def test_the_held_take_the_place_that_it_has_just_left_in_a_hall():
    found = route(["...", "#.#"], (0, 0), grappler((1, 0)), [foe((1, 1))])
    assert found.ends["orc"].at == (1, 0)


def test_the_held_follow_the_ground_up_a_slope():
    slope = scene(OPEN, paint=paint_of(["...22222"] * 5, {"2": Terrain(ground=2)}))
    assert route(slope, (2, 0), grappler((0, 0)), [foe((1, 1))]).ends["orc"][:2] == ((3, 1), 2)


def test_the_held_are_not_dragged_off_the_map():
    assert route(OPEN, (2, 0), grappler((2, 2)), [foe((2, 1))]).ends["orc"].at == (2, 1)


def test_a_rider_goes_with_its_mount_when_the_mount_is_put_elsewhere():
    horse, rider = token("Horse"), token().changed(rides="horse")
    verdict = referee(situation(OPEN, horse, [rider]), (ReportedStride((5, 3), 0, free="repositioning"),))
    assert [each.at for each in verdict.carried] == [(5, 3)]
