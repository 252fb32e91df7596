"""One file: an export, a map, a list of monsters or a stat block."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from bridge.importers.collector import Collector, collection_of
from bridge.importers.fields import Document, children, section, text
from bridge.importers.imported import Imported, source_id
from bridge.importers.monster_lists import creature_from_list, is_listed_monster, listed_key
from bridge.importers.pictures import PICTURE_SUFFIXES, digest_of
from bridge.importers.reading import UnreadableError, decode, parse_json, read_file, read_json
from bridge.importers.stat_blocks import creature_from_stat_block, is_stat_block
from bridge.importers.storage.databases import Stored
from bridge.importers.storage.folders import find_path
from bridge.importers.uvtt import imported_from_uvtt, is_uvtt

MAP_SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt")

_ID_IN_FILE_NAME = re.compile(r"fvtt-\w+-.*-([A-Za-z0-9]{16})\b")
_ADVICE = {
    **dict.fromkeys(PICTURE_SUFFIXES, "it is a picture; drop it on the window to line up a grid on it"),
    ".zip": "it is an archive; unpack it and import the folder",
    **dict.fromkeys((".yml", ".yaml"), "YAML cannot be read; import the pack itself, or unpack it as JSON"),
}


def list_file(path: Path, collector: Collector) -> None:
    """A file that holds nothing of use adds nothing."""
    if advice := _ADVICE.get(path.suffix.lower()):
        raise UnreadableError(advice)
    content = decode(read_file(path))
    if not content.strip():
        raise UnreadableError("it is empty")
    if not re.match(r"\s*[{\[]", content[:1000]) and is_stat_block(content):
        creature = creature_from_stat_block(content)
        collector.add(
            creature.id, "creature", creature.name, partial(Imported, creatures={creature.id: creature})
        )
    elif re.match(r"\s*[{\[]", content[:1000]) or path.suffix.lower() in (".json", *MAP_SUFFIXES):
        details = cache(partial(_open5e_details, path.parent))
        for document in _documents(parse_json(content)):
            _offer(document, path, collector, details)


def _documents(content: object) -> list[Document]:
    """One document, a list of them, or a page of Open5e's answers."""
    if isinstance(content, list):
        return [each for each in content if isinstance(each, dict)]
    page = children(content, "results")
    return page if page and is_listed_monster(page[0]) else [content] if isinstance(content, dict) else []


def _offer(
    document: Document, path: Path, collector: Collector, details: Callable[[], dict[str, list[Document]]]
) -> None:
    if is_listed_monster(document):
        creature_id = source_id("list", listed_key(document))
        load = partial(_load_monster, document, creature_id, details)
        collector.add(creature_id, "creature", text(document, "name|fields.name"), load)
    elif is_uvtt(document):
        scene_id = _id_of_file(path)
        collector.add(scene_id, "scene", path.stem, partial(imported_from_uvtt, document, scene_id, path))
    elif collection := collection_of(document):
        world = text(document, "_stats.exportSource.worldId|flags.exportSource.world")
        own_id = _foundry_id(document, path)
        # With no id, a name tells documents apart within one world, or else within one file.
        home = world or ("export" if own_id else _id_of_file(path))
        own_id = own_id or f"{collection}.{text(document, 'name')}"
        replace(collector, home=home).offer(Stored(own_id, collection, partial(dict, document)), document)


def _foundry_id(document: Document, path: Path) -> str:
    """An export drops the id, but it may be in the export's stamp or in the file's name."""
    in_name = _ID_IN_FILE_NAME.match(path.stem)
    stamped = text(document, "_stats.exportSource.uuid").rpartition(".")[2]
    return text(document, "_id") or stamped or (in_name[1] if in_name else "")


def _id_of_file(path: Path) -> str:
    return source_id("file", digest_of(bytes(path.resolve()))[:16])


def _load_monster(
    record: Document, creature_id: str, details: Callable[[], dict[str, list[Document]]]
) -> Imported:
    if "fields" in record and (features := details().get(text(record, "pk"))):
        record = {**section(record, "fields"), "actions": features}
    return Imported(creatures={creature_id: creature_from_list(record, creature_id)})


def _open5e_details(folder: Path) -> dict[str, list[Document]]:
    """Open5e's data keeps each creature's attacks and traits in files beside the list."""
    by_creature = defaultdict(list)
    for name in ("CreatureAction.json", "CreatureTrait.json"):
        if path := find_path(folder, [name]):
            for record in _documents(read_json(path)):
                by_creature[text(record, "fields.parent")].append(section(record, "fields"))
    return by_creature
