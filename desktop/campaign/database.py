"""Opening a campaign's SQLite file: held alone, checked, and up to date."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from desktop.campaign import schema
from desktop.campaign.errors import UnreadableCampaignError, damaged, explaining


def connect(path: Path) -> sqlite3.Connection:
    """Lock the file against other instances and check it, writing nothing."""
    with explaining(path):
        database = sqlite3.connect(path, timeout=0, isolation_level=None)
        try:
            # The lock lasts until the connection closes, and the system drops it if the process dies.
            database.execute("PRAGMA locking_mode = EXCLUSIVE")
            database.execute("PRAGMA synchronous = FULL")
            database.execute("BEGIN EXCLUSIVE")
            _check(database, path)
            database.rollback()
        except BaseException:
            database.close()
            raise
    return database


@contextmanager
def transaction(database: sqlite3.Connection, path: Path) -> Iterator[None]:
    with explaining(path), database:
        database.execute("BEGIN")
        yield


def _check(database: sqlite3.Connection, path: Path) -> None:
    version = schema.version_of(database)
    if version == 0 and not database.execute("SELECT 1 FROM sqlite_master").fetchone():
        return
    if database.execute("PRAGMA application_id").fetchone()[0] != schema.APPLICATION_ID:
        raise damaged(path)
    if version > schema.current_version():
        raise UnreadableCampaignError(
            f"{path} was saved by a newer Headlong (format {version}; this one reads up to "
            f"{schema.current_version()}). It has been left untouched. Update Headlong to open it."
        )
    if database.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise damaged(path)
    # SQLite checks its own structure, but would not notice a changed byte inside a document.
    documents = database.execute("SELECT checksum, CAST(body AS BLOB) FROM documents")
    if any(zlib.crc32(body) != checksum for checksum, body in documents):
        raise damaged(path)
