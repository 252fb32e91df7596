"""A route that was planned without the secrets, and where it really ends."""

import pytest

from rules.board.planner import Planner
from rules.board.route import Options
from rules.effects.zones import DamageDice, ZoneEffect
from rules.scene import Area, Zone
from rules.tactics.secrets import known_to
from rules.tactics.surprises import real_move
from tests.support.boards import scene, situation
from tests.support.makers import token

SPIKES = ZoneEffect(difficult=True, damage=DamageDice(count=2, faces=4, type="piercing"), damage_every=5)


def walk(to, *others, rows=("." * 12,), **fields):
    truth = situation(scene(rows, **fields), token(side="party", abilities={"str": 14}), others)
    planned = Planner(known_to(truth), Options(may_dash=True, jumps=True)).route(to)
    return real_move(truth, known_to(truth), planned.steps, planned.dashes)


def lurker(at, side="foes"):
    return token("Guard", at, side=side).changed(hidden=True)


def trap(*columns, effect=SPIKES):
    area = Area(shape="cells", cells=tuple((column, 0) for column in columns))
    return {"trap": Zone(name="Spikes", effect=effect, area=area, secret=True)}


def test_with_no_secret_on_the_way_it_arrives():
    move = walk((8, 0), lurker((11, 0)))
    assert (move.route.path[-1], move.route.dashes, move.surprise) == ((8, 0), 1, None)


@pytest.mark.parametrize("grid", ["square", "gridless"])
@pytest.mark.parametrize(("side", "to"), [("foes", (8, 0)), ("foes", (3, 0)), ("party", (3, 0))])
def test_it_stops_before_a_hidden_creature_and_keeps_a_dash_that_it_did_not_need(side, to, grid):
    move = walk(to, lurker((3, 0), side), grid=grid)
    assert move.route.path[-1] == pytest.approx((2, 0), abs=0.2)  # With no grid, a step is less than a cell.
    assert (move.route.dashes, move.route.checks) == (0, ())
    assert "hidden Guard" in move.surprise.text
    assert move.surprise.for_players() == "Something stops Ada there."


def test_it_does_not_jump_onto_a_hidden_creature():
    assert walk((5, 0), lurker((4, 0)), rows=("..._..",)).route.path[-1] == (2, 0)


def test_it_stops_inside_a_secret_zone_and_suffers_that_one_step():
    move = walk((6, 0), zones=trap(2, 3))
    assert (move.route.path[-1], move.route.cost, str(*move.route.damage)) == ((2, 0), 15, "2d4 piercing")


def test_it_stops_before_a_secret_zone_that_cannot_be_entered():
    assert walk((6, 0), zones=trap(2, effect=ZoneEffect(impassable=True))).route.path[-1] == (1, 0)


def test_a_zone_that_it_is_already_in_hurts_but_does_not_stop_it():
    move = walk((3, 0), zones=trap(0, 1))
    assert (move.route.path[-1], move.surprise, str(*move.route.damage)) == ((3, 0), None, "2d4 piercing")


def test_a_hidden_creatures_opportunity_attack_stops_nothing():
    move = walk((5, 0), lurker((2, 1)), rows=("." * 8,) * 2)
    assert (move.route.path[-1], move.route.provokes, move.surprise) == ((5, 0), ("guard",), None)


def test_steps_that_are_no_longer_lawful_or_affordable_make_no_move():
    def move_on(row, to):
        steps = Planner(situation(scene(["." * 12]), token())).route(to).steps
        now = situation(scene([row]), token())
        return real_move(now, known_to(now), steps, 0)

    assert move_on("." * 12, (6, 0)).route.cost == 30
    assert move_on("..#.........", (6, 0)) is None
    assert move_on("." * 12, (7, 0)) is None
