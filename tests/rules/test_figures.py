"""Dice, lengths, chances and lists, as they are typed and shown."""

from fractions import Fraction
from random import Random

import pytest
from pydantic import ValidationError

from rules.checks import ATHLETICS, Check, Outcome, Roller
from rules.dice import BonusDie, Roll, bonus_dice_odds, typed_d20, typed_roll, with_bonus_dice
from rules.effects.zones import DamageDice
from rules.errors import RuleError, describe_faults
from rules.examples import worked_examples
from rules.phrases import counted, listed
from rules.scene import Scene
from rules.units import length, percent, shown_units, to_feet
from tests.support.makers import creature, house_rules


@pytest.mark.parametrize(
    ("roll", "formula", "working"),
    [
        (Roll(faces=20, results=(7,)), "1d20", "7"),
        (Roll(faces=6, results=(2, 5)), "2d6", "2 + 5 = 7"),
        (
            Roll(faces=20, results=(17, 4), bonus=1, edge="advantage"),
            "2d20kh + 1",
            "17 (of 17 and 4) + 1 = 18",
        ),
        (
            Roll(faces=20, results=(17, 4), bonus=-1, edge="disadvantage"),
            "2d20kl - 1",
            "4 (of 17 and 4) - 1 = 3",
        ),
        (
            Roll(faces=20, results=(9,), bonus_dice=(BonusDie(faces=-4, result=-3),)),
            "1d20 - 1d4",
            "9 - 3 (d4) = 6",
        ),
        (Roll(faces=20, results=(), bonus=23), "23", "a total of 23"),
    ],
)
def test_a_roll_shows_its_formula_and_its_sum(roll, formula, working):
    assert (roll.formula, roll.working) == (formula, working)


@pytest.mark.parametrize(
    ("text", "total"), [("1", 4), ("20", 23), ("0", 0), ("21", 21), ("−20", -20), ("99", 99)]
)
def test_a_typed_number_is_a_die_if_a_d20_shows_it_and_else_a_total(text, total):
    assert (typed_roll(text, 3).total, typed_roll(text, 3).faces) == (total, 20)
    assert typed_roll("12", 3, is_total=True).total == 12


@pytest.mark.parametrize("text", ["-21", "100", "1.5", "ten"])
def test_any_other_typing_is_refused(text):
    with pytest.raises(RuleError):
        typed_roll(text, 0)


def test_bonus_dice_are_added_once_and_never_to_a_stated_total():
    totals = {with_bonus_dice(typed_d20(10, 0), (-4,), Random(seed)).total for seed in range(40)}
    guided, stated = with_bonus_dice(typed_d20(10, 0), (4,), Random(1)), typed_roll("25", 0)
    assert totals == {6, 7, 8, 9}
    assert [with_bonus_dice(each, (6,), Random(2)) for each in (guided, stated)] == [guided, stated]
    assert bonus_dice_odds((2, -2)) == {-1: Fraction(1, 4), 0: Fraction(1, 2), 1: Fraction(1, 4)}


def test_a_check_and_its_outcome_are_told_in_full():
    ada, bo = Roller.of(creature(), ATHLETICS), Roller.of(creature("Bo"), ATHLETICS)
    guided = Check(roller=ada, against=11, bonus_dice=(4,))
    contest = Outcome(
        check=Check(roller=ada, against=bo), roll=typed_d20(9, 0), opposing_roll=typed_d20(9, 0)
    )
    assert guided.chance == Fraction(5, 8)
    assert (
        str(Outcome(check=guided, roll=typed_d20(11, 0)))
        == "Ada rolls Athletics: 11 against DC 11, a success."
    )
    assert str(contest) == "Ada rolls Athletics: 9 against Bo's Athletics 9, a failure."


@pytest.mark.parametrize(
    ("feet", "units", "shown"),
    [
        (0, "ft", "0 ft"),
        (0.4, "ft", "under 0.5 ft"),
        (0.5, "ft", "0.5 ft"),
        (8.4, "ft", "8 ft"),
        (7.5, "m", "2.25 m"),
        (15, "sq", "3 sq"),
    ],
)
def test_a_length_is_rounded_down_to_what_can_be_spent(feet, units, shown):
    assert length(feet, units) == shown


def test_metres_are_the_games_and_squares_need_cells_of_five_feet():
    assert (to_feet(9, "m"), to_feet(9, "ft")) == (30, 9)
    shown = (
        shown_units("m", 5, squares=True),
        shown_units("m", 10, squares=True),
        shown_units("m", 5, squares=False),
    )
    assert shown == ("sq", "m", "m")


def test_a_chance_is_never_rounded_to_a_certainty():
    assert list(map(percent, (0, 0.004, 0.01, 0.99, 0.996, 1))) == [
        "0%",
        "under 1%",
        "1%",
        "99%",
        "over 99%",
        "100%",
    ]


def test_counts_and_lists_read_as_in_a_sentence():
    assert [counted(count, "cell") for count in (0, 1, 1200)] == ["0 cells", "1 cell", "1,200 cells"]
    assert [listed("ABCD"[:count], 3) for count in range(5)] == [
        "",
        "A",
        "A and B",
        "A, B and C",
        "A, B and 2 more",
    ]
    assert [str(DamageDice(count=3, faces=faces, type="fire")) for faces in (1, 2)] == ["3 fire", "3d2 fire"]


@pytest.mark.parametrize(
    ("fields", "told"),
    [
        ({"a": 1}, "a: unknown field"),
        (dict.fromkeys("abcde"), "a: unknown field; b: unknown field; c: unknown field; and 2 more"),
        ({"stairs": {"up": {"start": [5], "end": []}}}, "stairs.up.start.0: Input should be a valid tuple"),
    ],
)
def test_bad_input_is_described_by_its_first_three_real_faults(fields, told):
    with pytest.raises(ValidationError) as raised:
        Scene(id="", columns=1, rows=1, **fields)
    assert describe_faults(raised.value) == told


def test_each_setting_has_a_worked_example_with_the_rules_own_figure():
    examples = worked_examples(house_rules())
    figures = {
        "speed_switch": "and 40 ft of",
        "diagonals": "is 15 ft",
        "squeezing": "costs 30 ft",
        "jumps": "realistic 16 ft, action 30 ft",
        "allies_are_difficult": "costs 10 ft",
        "pass_by_size": "is not allowed",
        "overrun_and_tumble": "62% of the time",
        "collision_damage": "3d6 damage",
        "terrain_slows_push": "10 ft",
        "pushes_trigger_zones": "no damage",
        "edition": "is 0 ft",
        "quarry_failure": "2 successes to 3",
    }
    assert [name for name, figure in figures.items() if figure not in examples[name]] == []
    assert "is 30 ft" in worked_examples(house_rules("srd-5.2"))["edition"]
