"""The documents of one collection or pack, whichever database holds them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from bridge.importers.fields import Document, flag, text
from bridge.importers.reading import UnreadableError, decode, parse_json, read_file, skipping
from bridge.importers.storage.leveldb import read_leveldb

# The embedded documents that matter here. LevelDB stores each under a key of its own.
_EMBEDDED = {
    "actors": ("items", "effects"),
    "items": ("effects",),
    "scenes": ("walls", "tokens", "regions", "levels"),
    "tokens": ("delta",),
    "delta": ("items", "effects"),
    "regions": ("behaviors",),
    "tables": ("results",),
}


class Stored(NamedTuple):
    """A document that is kept as bytes until it is wanted, since a data folder can hold gigabytes."""

    id: str
    collection: str  # Such as "actors". Empty where the database does not say.
    read: Callable[[], Document]


Visit = Callable[[Stored, Document], None]  # Also given the document without its embedded ones.


def visit_collection(path: Path, visit: Visit, warnings: list[str]) -> None:
    (_visit_leveldb if path.is_dir() else _visit_nedb)(path, visit, warnings)


def _document(source: str | bytes) -> dict[str, Any]:
    document = parse_json(source)
    if not isinstance(document, dict):
        raise UnreadableError("it is not a document")
    return document


def _visit_nedb(path: Path, visit: Visit, warnings: list[str]) -> None:
    """Each line is a document, and the last line with an id replaces or deletes those before it."""
    seen: set[str] = set()
    lines = decode(read_file(path)).split("\n")
    for number, line in reversed(list(enumerate(lines, start=1))):
        if not line.strip():
            continue
        with skipping(f"line {number} of {path.name}", warnings):
            document = _document(line)
            own_id = text(document, "_id") or f"line-{number}"
            if own_id not in seen and not flag(document, "$$deleted") and not _is_index(document):
                visit(Stored(own_id, "", partial(_document, line)), document)
            seen.add(own_id)


def _is_index(document: Document) -> bool:
    return "$$indexCreated" in document or "$$indexRemoved" in document


def _visit_leveldb(path: Path, visit: Visit, warnings: list[str]) -> None:
    records = read_leveldb(path, warnings)
    for key, value in records.items():
        if b"." in key or key.count(b"!") != 2:
            continue
        _, collection, own_id = key.decode(errors="replace").split("!")
        with skipping(f"record {own_id} of {path.name}", warnings):
            visit(
                Stored(own_id, collection, partial(_assemble, records, collection, own_id)), _document(value)
            )


def _assemble(records: dict[bytes, bytes], collection: str, ids: str) -> Document:
    """A parent holds its children's ids. A child that it does not list was deleted."""
    document = _document(records[f"!{collection}!{ids}".encode()])

    def child(field: str, held: object) -> object:
        if not isinstance(held, str):
            return held
        if f"!{collection}.{field}!{ids}.{held}".encode() not in records:
            return None
        return _assemble(records, f"{collection}.{field}", f"{ids}.{held}")

    for field in _EMBEDDED.get(collection.rpartition(".")[2], ()):
        held = document.get(field)
        document[field] = (
            [child(field, each) for each in held] if isinstance(held, list) else child(field, held)
        )
    return document
