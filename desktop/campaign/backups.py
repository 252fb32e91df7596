"""Rotating copies of a campaign, in a folder beside it.

A backup is a campaign file without its pictures. Those are kept once, by hash, for all the backups.
"""

import shutil
import sqlite3
from contextlib import closing
from datetime import datetime
from itertools import count
from pathlib import Path

from desktop.campaign import schema
from desktop.campaign.database import connect, transaction
from desktop.campaign.errors import CampaignError, explaining

_RECENT_KEPT = 5
_DAYS_KEPT = 7
_STAMP = "%Y-%m-%d %H.%M.%S.%f"


def backups_of(campaign: Path) -> list[Path]:
    """Newest first."""
    return sorted(_folder(campaign).glob("????-??-?? ??.??.??.??????.backup"), reverse=True)


def time_of(backup: Path) -> datetime:
    return datetime.strptime(backup.stem, _STAMP)


def write_backup(database: sqlite3.Connection, campaign: Path) -> None:
    """The new one is whole on disk before any old one is thinned."""
    folder = _folder(campaign)
    with explaining(folder):
        (folder / "pictures").mkdir(parents=True, exist_ok=True)
        for (digest,) in database.execute("SELECT digest FROM pictures").fetchall():
            if not (picture := folder / "pictures" / digest).exists():
                row = database.execute("SELECT data FROM pictures WHERE digest = ?", (digest,)).fetchone()
                picture.with_suffix(".part").write_bytes(row[0])
                picture.with_suffix(".part").replace(picture)
        draft = folder / "backup.part"
        draft.unlink(missing_ok=True)
        _copy_without_pictures(database, draft)
        draft.replace(folder / f"{datetime.now():{_STAMP}}.backup")
        _thin(backups_of(campaign))


def latest_good_backup(campaign: Path) -> Path | None:
    for backup in backups_of(campaign):
        try:
            with closing(connect(backup)) as database:
                if schema.version_of(database):
                    return backup
        except CampaignError:
            continue
    return None


def restore(backup: Path, campaign: Path) -> Path:
    """Make a new campaign from the backup, beside the old one, which stays as it is."""
    names = (f"{campaign.stem} (restored{f' {n}' if n > 1 else ''}){schema.SUFFIX}" for n in count(1))
    target = next(path for name in names if not (path := campaign.with_name(name)).exists())
    draft = target.with_suffix(".part")
    with explaining(target):
        shutil.copyfile(backup, draft)
        with closing(connect(draft)) as database, transaction(database, target):
            pictures = (file for file in (backup.parent / "pictures").glob("*") if not file.suffix)
            rows = ((file.name, file.read_bytes()) for file in pictures)
            database.executemany("INSERT INTO pictures VALUES (?, ?)", rows)
        draft.replace(target)
    return target


def _folder(campaign: Path) -> Path:
    return campaign.with_name(f"{campaign.name}.backups")


def _copy_without_pictures(database: sqlite3.Connection, target: Path) -> None:
    tables = database.execute("SELECT name, sql FROM sqlite_master WHERE type = 'table'").fetchall()
    with closing(sqlite3.connect(target)) as copy, copy:
        copy.execute("BEGIN")
        copy.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
        copy.execute(f"PRAGMA user_version = {schema.version_of(database)}")
        for name, definition in tables:
            copy.execute(definition)
            if name != "pictures":
                rows = database.execute(f'SELECT * FROM "{name}" ORDER BY rowid')
                marks = ", ".join("?" * len(rows.description))
                copy.executemany(f'INSERT INTO "{name}" VALUES ({marks})', rows)


def _thin(backups: list[Path]) -> None:
    """Keep the newest few, and the last of each of the latest days of play."""
    last_of_day = {time_of(backup).date(): backup for backup in reversed(backups)}
    kept = {*backups[:_RECENT_KEPT], *list(last_of_day.values())[-_DAYS_KEPT:]}
    for backup in set(backups) - kept:
        backup.unlink()
