"""The stored documents of one collection."""

import sqlite3
import zlib
from collections.abc import Iterator, Mapping
from typing import Any, Generic

from pydantic import ValidationError

from desktop.campaign.documents import V
from desktop.campaign.errors import CampaignError
from rules.errors import describe_faults


class DocumentStore(Mapping[str, V], Generic[V]):
    """By id, oldest first. Each is parsed when first read, so a hundred scenes open as fast as one."""

    def __init__(self, database: sqlite3.Connection, collection: str, model: type[V]) -> None:
        self.database, self._collection, self._model = database, collection, model
        query = "SELECT id, name FROM documents WHERE collection = ? ORDER BY rowid"
        self._names: dict[str, str] = dict(database.execute(query, (collection,)))
        self._parsed: dict[str, V] = {}

    @property
    def names(self) -> Mapping[str, str]:
        """Each document's name by its id, without parsing any."""
        return self._names

    def __getitem__(self, document_id: str) -> V:
        if document_id not in self._parsed:
            name = self._names[document_id] or document_id
            try:
                body = read_body(self.database, self._collection, document_id)
                self._parsed[document_id] = self._model.model_validate_json(body or b"")
            except ValidationError as error:
                raise CampaignError(f"Cannot read “{name}”: {describe_faults(error)}.") from error
        return self._parsed[document_id]

    def __contains__(self, document_id: object) -> bool:
        return document_id in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def note_saved(self, document_id: str, name: str | None, document: V | None) -> None:
        """Follow a committed write. With no name it is gone; with no document it is read again."""
        self._parsed.pop(document_id, None)
        if name is None:
            self._names.pop(document_id, None)
            return
        self._names[document_id] = name
        if document is not None:
            self._parsed[document_id] = document


def read_body(database: sqlite3.Connection, collection: str, document_id: str) -> bytes | None:
    query = "SELECT body FROM documents WHERE collection = ? AND id = ?"
    row: Any = database.execute(query, (collection, document_id)).fetchone()
    return row[0] if row else None


def write_body(
    database: sqlite3.Connection, collection: str, document_id: str, name: str, body: bytes
) -> None:
    database.execute(
        "INSERT INTO documents VALUES (?, ?, ?, ?, ?) ON CONFLICT (collection, id) DO UPDATE "
        "SET name = excluded.name, checksum = excluded.checksum, body = excluded.body",
        (collection, document_id, name, zlib.crc32(body), body),
    )


def delete_body(database: sqlite3.Connection, collection: str, document_id: str) -> None:
    database.execute("DELETE FROM documents WHERE collection = ? AND id = ?", (collection, document_id))
