"""A world, a module or a system: its own documents and its packs."""

from pathlib import Path

from bridge.importers.collector import Actors, Collector
from bridge.importers.fields import Document, children, text
from bridge.importers.imported import Listing
from bridge.importers.reading import UnreadableError, naming, read_json, skipping
from bridge.importers.storage.databases import Stored, Visit, visit_collection
from bridge.importers.storage.folders import find_path, name_parts
from bridge.importers.storage.leveldb import is_leveldb

MANIFESTS = ("world.json", "system.json", "module.json")

_PACK_TYPES = {"actor": "actors", "scene": "scenes", "rolltable": "tables", "adventure": "adventures"}


def manifest_in(folder: Path) -> Path | None:
    return next(filter(None, (find_path(folder, [name]) for name in MANIFESTS)), None)


def list_package(manifest_file: Path, listing: Listing, all_actors: Actors) -> None:
    with naming(manifest_file.name):
        manifest = read_json(manifest_file)
    folder, kind = manifest_file.parent, manifest_file.stem.lower()
    package_id = text(manifest, "id|name") or folder.name
    system = {"world": text(manifest, "system"), "system": package_id}.get(kind, "")
    title = text(manifest, "title") or package_id
    collector = Collector(listing, package_id, title, folder, system.lower(), all_actors=all_actors)
    if kind == "world":
        for collection in ("actors", "scenes", "tables", "settings", "users"):
            if database := _database(folder, ["data", collection]):
                with skipping(f"the {collection} of {title}", listing.warnings):
                    _list_database(database, collection, collector)
    for pack in children(manifest, "packs"):
        with skipping(f"the pack {text(pack, 'label|name')} of {title}", listing.warnings):
            _list_pack(pack, collector)


def _list_pack(pack: Document, package: Collector) -> None:
    if collection := _PACK_TYPES.get(text(pack, "type|entity").lower()):
        name = text(pack, "name")
        path = text(pack, "path") or f"packs/{name}"
        parts = name_parts(path)
        # Some old manifests give the path from the data folder.
        database = _database(package.folder, parts) or _database(package.folder, parts[2:])
        if database is None:
            raise UnreadableError(f"{path} is not there")
        collector = package.within(name, text(pack, "label") or name, text(pack, "system").lower())
        _list_database(database, collection, collector)


def _database(folder: Path, parts: list[str]) -> Path | None:
    """An upgrade to LevelDB leaves the old file behind, and a manifest may go on naming it."""
    if not parts:
        return None
    stem = parts[-1].removesuffix(".db")
    newer, older = (find_path(folder, [*parts[:-1], name]) for name in (stem, f"{stem}.db"))
    return newer if newer and is_leveldb(newer) else older


def _list_database(database: Path, collection: str, collector: Collector) -> None:
    offers: dict[str, Visit] = {"settings": collector.offer_setting, "users": collector.offer_user}
    offer = offers.get(collection, collector.offer)

    def visit(stored: Stored, head: Document) -> None:
        offer(stored if stored.collection else stored._replace(collection=collection), head)

    visit_collection(database, visit, collector.listing.warnings)
