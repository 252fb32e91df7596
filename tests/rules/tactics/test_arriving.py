"""Several tokens put down at once."""

import pytest

from rules.board.board import Board
from rules.tactics.arriving import put_down_apart, shifted
from tests.rules.manual.asking import foe
from tests.support.boards import scene, wall
from tests.support.makers import token


@pytest.mark.parametrize(
    ("place", "column"),
    [(scene(["." * 9]), 4), (scene(["." * 9], [wall((4, 0), (4, 1))]), 2), (scene([".."]), 1)],
    ids=["20 ft", "10 ft before a wall", "no room"],
)
def test_a_newcomer_keeps_what_distance_it_can_from_its_enemies(place, column):
    hero = token(side="party")
    assert put_down_apart(Board.of(place), foe((0, 0)), (1.5, 0.5), [hero]).at == (column, 0)


def test_a_group_keeps_its_formation_and_may_take_the_places_that_it_leaves():
    group = [token(at=(1, 1)), token("Bo", (3, 2))]
    moved = shifted(Board.of(scene(["." * 7] * 5)), group, (2, 1), group)
    assert [each.at for each in moved] == [(3, 2), (5, 3)]
