"""What can go wrong with a campaign's file, in the GM's words."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rules.errors import HeadlongError

_PRIMARY_CODE = 0xFF


class CampaignError(HeadlongError):
    """The file could not be opened or written, and is as it was."""


class UnreadableCampaignError(CampaignError):
    """The file is damaged, foreign or too new. A backup may stand in for it."""


def damaged(path: Path) -> UnreadableCampaignError:
    return UnreadableCampaignError(f"{path} is damaged, or is not a campaign. It has been left untouched.")


@contextmanager
def explaining(path: Path) -> Iterator[None]:
    """Turn SQLite's and the system's errors into ones that name the cause."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        raise _explained(error, path) from error
    except OSError as error:
        raise CampaignError(f"Cannot write to {error.filename or path}: {error.strerror}.") from error


def _explained(error: sqlite3.DatabaseError, path: Path) -> CampaignError:
    match getattr(error, "sqlite_errorcode", 0) & _PRIMARY_CODE:
        case sqlite3.SQLITE_BUSY:
            return CampaignError(f"{path.name} is open in another Headlong window. Close that one first.")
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
