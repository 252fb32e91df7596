"""One running checksum for each table, since SQLite would not notice a changed byte inside a row.

A table's total is the sum of its rows' CRC-32s, so a write adjusts it without reading the other rows.
"""

import sqlite3
import zlib

from desktop.campaign.schema import TABLES, columns_of

FIRST_FORMAT = 2  # The first to have them.
_BLOBS = ("body", "data")


def agree(database: sqlite3.Connection) -> bool:
    return dict(database.execute("SELECT name, total FROM checksums")) == _totals(database)


def store_afresh(database: sqlite3.Connection) -> None:
    database.execute("DELETE FROM checksums")
    database.executemany("INSERT INTO checksums VALUES (?, ?)", _totals(database).items())


def keep_up(database: sqlite3.Connection) -> None:
    """From now on, each write through this connection adjusts the totals in its own transaction."""
    _add_function(database)
    for table in TABLES:
        new, old = (_row_checksum(database, table, row) for row in ("new", "old"))
        for event, change in (("INSERT", f"+ {new}"), ("DELETE", f"- {old}"), ("UPDATE", f"+ {new} - {old}")):
            database.execute(
                f"CREATE TEMP TRIGGER sum_{table}_{event} AFTER {event} ON main.{table} BEGIN "
                f"UPDATE checksums SET total = total {change} WHERE name = '{table}'; END"
            )


def _totals(database: sqlite3.Connection) -> dict[str, int]:
    _add_function(database)
    query = "SELECT ifnull(sum({}), 0) FROM {}"
    return {
        table: database.execute(query.format(_row_checksum(database, table, table), table)).fetchone()[0]
        for table in TABLES
    }


def _add_function(database: sqlite3.Connection) -> None:
    database.create_function("crc32", 1, zlib.crc32, deterministic=True)


def _row_checksum(database: sqlite3.Connection, table: str, row: str) -> str:
    """SQL for the CRC-32 of its columns' types and values, joined. A blob's own CRC-32 is added."""
    columns = columns_of(database, table)
    fields = (f"typeof({row}.{name})" + ("" if name in _BLOBS else f" || {row}.{name}") for name in columns)
    blobs = "".join(f" + crc32({row}.{name})" for name in columns if name in _BLOBS)
    return f"(crc32(CAST({' || '.join(fields)} AS BLOB)){blobs})"
