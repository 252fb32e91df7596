"""A goal in a shut room is refused with no search of the rest of the board."""

from itertools import pairwise

import pytest

from rules.board.route import NoRoute, Route
from rules.board.search import searching
from rules.effects.features import Feature
from tests.support.boards import planner, scene, wall
from tests.support.makers import token

FIELD = ["." * 60] * 60
INSIDE = 51, 11
JUMPER = token(at=(44, 11), abilities={"str": 16})
FLYER = token(at=(44, 11), speeds={"walk": 30, "fly": 30}, elevation=10)


def room(*west, grid="square"):
    """Three cells a side. Its west side, which faces the mover, is made of the walls given."""
    corners = (50, 10), (53, 10), (53, 13), (50, 13)
    return scene(FIELD, [*(wall(*ends) for ends in pairwise(corners)), *west], grid=grid)


def west_wall(**fields):
    return wall((50, 10), (50, 13), **fields)


@pytest.mark.parametrize("grid", ["square", "gridless"])
@pytest.mark.parametrize("mover", [JUMPER, FLYER], ids=["jumper", "flyer"])
@pytest.mark.parametrize(("door", "kind"), [(None, "wall"), ("locked", "door")])
def test_the_cause_is_found_with_fewer_labels_than_the_board_has_cells(monkeypatch, grid, mover, door, kind):
    ours = planner(room(west_wall(door=door), grid=grid), mover, jumps=True, heights=True)
    ours.prepare()
    monkeypatch.setattr(searching, "MOST_LABELS", 3000)
    found = ours.route(INSIDE)
    assert isinstance(found, NoRoute)
    assert (found.cause.kind, found.cause.wall_id) == (kind, "wall-3")


def test_a_room_that_only_a_jump_gets_into_is_not_walled_in():
    assert planner(room(west_wall(top=10)), JUMPER.changed(at=(2, 11)), jumps=True).route(INSIDE).jumps == 1


def test_a_jump_goes_through_a_slit_that_no_step_does():
    slit = wall((50, 10), (50, 11.7)), wall((50, 11.8), (50, 13))
    assert isinstance(planner(room(*slit), JUMPER).route(INSIDE), NoRoute)
    assert planner(room(*slit), JUMPER.changed(at=(2, 11)), jumps=True).route(INSIDE).jumps == 1


def test_a_teleport_goes_through_a_window():
    caster = token(at=(2, 11), features=(Feature(identifier="misty-step", active=True),))
    route = planner(room(west_wall(blocks_sight=False)), caster, jumps=True).route(INSIDE)
    assert "teleport" in route.deeds


def test_a_room_that_is_open_only_above_is_open_to_a_flyer():
    route = planner(room(west_wall(top=20)), FLYER.changed(at=(2, 11)), heights=True).route(INSIDE)
    assert isinstance(route, Route)
    assert max(step.elevation for step in route.steps) == 20


def test_the_cause_is_the_first_shut_door_of_several():
    doors = [wall((x, 0), (x, 3), door="closed") for x in (10, 20, 30)]
    found = planner(scene(["." * 40] * 3, doors), token(), jumps=True).route((35, 1))
    assert found.cause.wall_id == "wall-0"


def test_a_one_way_wall_that_lets_a_jump_in_does_not_wall_the_room_in():
    moat = [row[:49] + "_" + row[50:] for row in FIELD]
    ends = [
        planner(
            room(west_wall(blocks=side)).changed(paint=scene(moat).paint),
            JUMPER.changed(at=(2, 11)),
            jumps=True,
        ).route(INSIDE)
        for side in ("left", "right")
    ]
    assert sorted(isinstance(each, Route) for each in ends) == [False, True]
