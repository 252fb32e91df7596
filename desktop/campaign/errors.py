"""What can go wrong with a campaign's file, in the GM's words."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rules.errors import HeadlongError

_PRIMARY_CODE = 0xFF
_CODES_OF_THE_SURROUNDINGS = (
    sqlite3.SQLITE_BUSY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR, sqlite3.SQLITE_PERM, sqlite3.SQLITE_READONLY,
)  # fmt: skip


class CampaignError(HeadlongError):
    """The file could not be opened or written, and is as it was."""


class UnreadableCampaignError(CampaignError):
    """The file is damaged, foreign or too new. A backup may stand in for it."""


class OvertakenError(HeadlongError):
    """Play in Foundry has gone on, so this step can no longer be taken, or taken back, there."""


def damaged(path: Path) -> UnreadableCampaignError:
    return UnreadableCampaignError(f"{path} is damaged, or is not a campaign. It has been left untouched.")


def in_use(path: Path) -> CampaignError:
    return CampaignError(f"{path.name} is open in another Headlong window. Close that one first.")


@contextmanager
def suspecting(path: Path) -> Iterator[None]:
    """While a file is being checked, any failure to read its content means that it is damaged."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        if _code_of(error) in _CODES_OF_THE_SURROUNDINGS:
            raise
        raise damaged(path) from error
    except (ValueError, TypeError, MemoryError) as error:
        raise damaged(path) from error


@contextmanager
def explaining(path: Path) -> Iterator[None]:
    """Turn SQLite's and the system's errors into ones that name the cause."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        raise _explained(error, path) from error
    except OSError as error:
        raise CampaignError(f"Cannot write to {error.filename or path}: {error.strerror}.") from error


def _code_of(error: sqlite3.DatabaseError) -> int:
    return getattr(error, "sqlite_errorcode", 0) & _PRIMARY_CODE


def _explained(error: sqlite3.DatabaseError, path: Path) -> CampaignError:
    match _code_of(error):
        case sqlite3.SQLITE_BUSY:
            return in_use(path)
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
            return damaged(path)
        case sqlite3.SQLITE_FULL:
            cause = "its disk is full. Free some space and try again"
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_PERM:
            cause = "the file, its folder or its disk is read-only"
        case sqlite3.SQLITE_CANTOPEN:
            cause = "its folder is missing or read-only, or that name is a folder"
        case sqlite3.SQLITE_IOERR:
            cause = "its disk refused the write, and may be full or unplugged"
        case _:
            cause = str(error)
    return CampaignError(f"Cannot save to {path}: {cause}. Nothing was changed.")
