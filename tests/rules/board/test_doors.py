import pytest

from rules.board.geometry.doors import segments_of_door
from rules.scene import Wall


def leaf(left, **fields):
    return Wall(start=(left, 1), end=(left + 0.5, 1), **{"door": "closed", **fields})


def test_touching_segments_are_one_door_from_whichever_is_chosen():
    walls = {"jamb": leaf(0.5, door=None), "a": leaf(1), "b": leaf(1.51), "c": leaf(2), "far": leaf(4)}
    assert segments_of_door(walls, "a") == ("a", "b", "c")
    assert set(segments_of_door(walls, "c")) == {"a", "b", "c"}


@pytest.mark.parametrize(
    "other", [{"door": "locked"}, {"secret": True}, {"window": True}, {"levels": ("up",)}]
)
def test_a_neighbour_of_another_kind_stays_as_it_is(other):
    assert segments_of_door({"a": leaf(1), "b": leaf(1.5, **other)}, "a") == ("a",)


def test_the_doors_of_two_rooms_side_by_side_open_apart():
    walls = {"a": leaf(1), "b": leaf(1.5), "between": Wall(start=(1.5, 1), end=(1.5, 3))}
    assert segments_of_door(walls, "a") == ("a",)
