import pytest

from bridge.importers.catalogue import read_path
from tests.support import exports


def contents(folder):
    return {
        path: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.rglob("*") if path.is_file()
    }


@pytest.mark.parametrize("leveldb", [True, False])
def test_a_world_loads_whole_and_is_left_as_it_was(tmp_path, leveldb):
    wolf = exports.actor()
    scene = exports.scene(tokens=[exports.placed(wolf, "k" * 16, (1, 1))])
    setting = {"_id": "d" * 16, "key": "core.gridDiagonals", "value": "4"}
    folder = exports.write_world(
        tmp_path / "vale", leveldb=leveldb, actors=[wolf], scenes=[scene], settings=[setting]
    )
    before = contents(folder)
    imported = read_path(folder)
    (token,) = imported.tokens.values()
    assert (token.at, token.creature.speeds, imported.diagonals, len(imported.pictures)) == (
        (1, 1),
        {"walk": 40},
        "5/10/5",
        1,
    )
    assert (imported.warnings, contents(folder)) == ([], before)


def test_the_newest_record_wins_and_a_deleted_one_is_gone(tmp_path):
    folder = exports.write_world(tmp_path / "vale")
    old, new, gone = exports.actor("Old"), exports.actor("New"), exports.actor("Gone", "g" * 16)
    records = [record for each in (old, gone, new) for record in exports.records_of("actors", each)]
    exports.write_leveldb(folder / "data" / "actors", [*records, (f"!actors!{gone['_id']}", None)])
    assert [sheet.name for sheet in read_path(folder).creatures.values()] == ["New"]


def test_one_bad_document_is_named_and_the_rest_load(tmp_path):
    broken = exports.scene("Broken", "b" * 16, grid={"size": -5})
    imported = read_path(exports.write_world(tmp_path / "vale", scenes=[broken, exports.scene()]))
    assert [scene.name for scene in imported.scenes.values()] == ["Glade"]
    assert "Broken" in imported.warnings[0]


def test_another_systems_world_gives_its_scenes(tmp_path):
    stranger = exports.actor() | {"_stats": {"systemId": "pf2e"}}
    imported = read_path(
        exports.write_world(tmp_path / "vale", system="pf2e", actors=[stranger], scenes=[exports.scene()])
    )
    assert (len(imported.scenes), imported.creatures) == (1, {})
    assert "pf2e" in " ".join(imported.warnings)


def test_a_systems_packs_are_a_bestiary(tmp_path):
    folder = tmp_path / "Data" / "systems" / "dnd5e"
    exports.write(
        folder / "system.json",
        {"id": "dnd5e", "packs": [{"name": "monsters", "path": "packs/monsters", "type": "Actor"}]},
    )
    (folder / "packs").mkdir()
    exports.write_leveldb(folder / "packs" / "monsters", list(exports.records_of("actors", exports.actor())))
    assert list(read_path(tmp_path).creatures) == ["dnd5e.monsters." + "a" * 15 + "1"]
