import pytest

from rules.errors import HeadlongError
from tests.support import exports
from tests.support.exports import only

LASH = {"name": "Lash", "entries": ["{@atk mw} {@hit 4} to hit, reach 15 ft., one target."]}
HERON = {
    "name": "Heron",
    "source": "FEN",
    "size": ["L"],
    "cr": "5",
    "hp": {"average": 30},
    "speed": {"walk": 20, "swim": True, "fly": {"number": 50, "condition": "(hover)"}, "canHover": True},
    "str": 17,
    "dex": 14,
    "con": 15,
    "int": 2,
    "wis": 11,
    "cha": 5,
    "skill": {"athletics": "+5"},
    "save": {"dex": "+4"},
    "senses": ["{@sense blindsight|XPHB} 10 ft."],
    "trait": [{"name": "Flyby", "entries": ["It provokes nothing."]}],
    "action": [
        LASH,
        {"name": "Spark", "entries": ["{@atk ms} {@hit 4} to hit, reach 60 ft."]},
        {
            "name": "Teleport {@recharge 4}",
            "entries": [{"type": "list", "items": ["It teleports up to 45 feet."]}],
        },
    ],
    "spellcasting": [{"headerEntries": ["Spell save {@dc 12}:"], "daily": {"1e": ["{@spell grease|PHB}"]}}],
}


def copy_of(name, source="FEN", **copy):
    return {"name": f"Old {name}", "source": "MINE", "_copy": {"name": name, "source": source, **copy}}


def test_a_monster_is_read_whole(read):
    sheet = only(read({"_meta": {}, "monster": [HERON]}).creatures)
    assert (sheet.size, sheet.speeds, sheet.reach) == (
        "large",
        {"walk": 20, "fly": 50, "swim": 20, "hover": 50},
        15,
    )
    assert (sheet.skills, sheet.saves, sheet.senses) == ({"athletics": 5}, {"dex": 4}, {"blindsight": 10})
    assert (sheet.source, sheet.doubts) == ("FEN", ())
    assert {each.identifier: each.figures for each in sheet.features} == {
        "flyby": {},
        "teleport": {"feet": 45},
        "grease": {"dc": 12},
    }


def test_a_copy_takes_its_original_from_the_book_beside_it_and_lays_its_changes_over(tmp_path, read):
    template = {
        "name": "Runt",
        "source": "FEN",
        "apply": {
            "_root": {"speed": {"walk": 25}},
            "_mod": {"_": [{"mode": "maxSize", "max": "S"}, {"mode": "addSkills", "skills": {"stealth": 2}}]},
        },
    }
    exports.write(tmp_path / "bestiary-fen.json", {"monster": [HERON]})
    exports.write(tmp_path / "template.json", {"monsterTemplate": [template]})
    changes = {
        "skill": {"mode": "scalarAddProp", "prop": "*", "scalar": -2},
        "*": {"mode": "replaceTxt", "replace": "heron", "with": "runt"},
        "trait": [
            {"mode": "removeArr", "names": "Flyby"},
            {"mode": "appendArr", "items": {"name": "Web Walker"}},
        ],
        "action": {
            "mode": "replaceArr",
            "replace": "Lash",
            "items": {"name": "Peck", "entries": ["reach 10 ft."]},
        },
    }
    runt = copy_of("Heron", _templates=[{"name": "Runt", "source": "FEN"}], _mod=changes) | {"str": 6}
    elder, first = read({"monster": [copy_of("Old Heron", "MINE"), runt]}).creatures.values()
    assert (first.name, first.size, first.speeds, first.reach) == ("Old Heron", "small", {"walk": 25}, 10)
    assert (first.score("str"), first.skills, first.doubts) == (6, {"athletics": 3, "stealth": 8}, ())
    assert [each.identifier for each in first.features] == ["web-walker", "teleport", "grease"]
    assert elder == first.changed(id=elder.id, name="Old Old Heron")


def test_a_copy_whose_book_is_missing_falls_back_on_the_srd_or_is_named(read):
    imported = read({"monster": [copy_of("Owl", "MM") | {"str": 9}, copy_of("Heron")]})
    owl = only(imported.creatures)
    assert (owl.speeds["fly"], owl.score("str"), owl.score("dex")) == (60, 9, 13)
    assert "SRD" in owl.doubts[0]
    assert "copy of Heron from FEN" in imported.warnings[0]


def test_a_copy_of_itself_is_refused(read):
    with pytest.raises(HeadlongError, match="copy of itself"):
        read({"monster": [copy_of("Heron", "MINE") | {"name": "Heron"}]})


@pytest.mark.parametrize(
    ("fields", "doubt"),
    [
        ({"str": {"special": "varies"}}, "Strength"),
        ({"skill": {"stealth": "+2 plus PB"}}, "stealth"),
        ({"speed": {"walk": "swift"}}, "swift"),
        ({"speed": {"walk": 30, "teleport": 30}}, "teleport"),
        ({"speed": {"walk": {"number": 30, "condition": "(40 ft. as a wolf)"}}}, "wolf"),
    ],
)
def test_what_cannot_be_read_is_a_doubt(read, fields, doubt):
    assert doubt in " ".join(only(read({"monster": [HERON | fields]}).creatures).doubts)
