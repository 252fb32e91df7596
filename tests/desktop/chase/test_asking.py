"""The chase's own fields on the command line."""

import json

import pytest

from desktop.cli import main
from tests.support import exports

SIDES = [
    {"id": f"{side}{n}", "side": side, "skills": {"athletics": n}}
    for side in ("pursuers", "quarry")
    for n in range(4)
]


@pytest.fixture
def ask(tmp_path, capsys):
    def run(**fields):
        question = {"ask": "chase", "creatures": SIDES, **fields}
        status = main(["ask", str(exports.write(tmp_path / "question.json", question))])
        out, error = capsys.readouterr()
        return error if status else json.loads(out)

    return run


def test_what_is_suggested_meets_the_aim_when_it_is_asked_for(ask):
    suggested = ask(aim={"catch": 0.4, "rounds": 3}, first="quarry")["suggested"]
    found = ask(first="quarry", **{field: suggested[field] for field in ("thresholds", "dc", "quarry_dc")})
    assert (found["catch_chance"], found["mean_rounds"]) == (
        suggested["catch_chance"],
        suggested["mean_rounds"],
    )
    assert (found["catch_chance"], found["mean_rounds"]) == (
        pytest.approx(0.4, abs=0.03),
        pytest.approx(3, abs=0.5),
    )
    assert "suggested" not in found


def test_the_quarrys_dc_is_the_pursuers_unless_it_is_given(ask):
    first_roll = {"first": "quarry", "thresholds": {"successes": 1, "failures": 1}, "dc": 6}
    assert [ask(**first_roll)["catch_chance"], ask(**first_roll, quarry_dc=16)["catch_chance"]] == [
        0.25,
        0.75,
    ]


def test_a_group_gives_the_odds_of_its_weakest_member_alone(ask):
    grouped = [each | {"group": "gang"} for each in reversed(SIDES)]
    assert (
        ask(creatures=grouped)["catch_chance"]
        == ask(creatures=SIDES[::4])["catch_chance"]
        != ask()["catch_chance"]
    )


@pytest.mark.parametrize(
    ("aim", "field"), [({"catch": 60, "rounds": 3}, "aim.catch"), ({"catch": 0.5}, "aim.rounds")]
)
def test_a_bad_aim_is_named(ask, aim, field):
    assert field in ask(aim=aim)
