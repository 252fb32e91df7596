"""Keeping an open campaign whole when another program, such as a sync tool, replaces or removes its file."""

import sqlite3
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from desktop.campaign import mirror, schema
from desktop.campaign.backups import free_name, keep_picture, restore, write_rows
from desktop.campaign.errors import explaining
from desktop.campaign.file import CampaignFile, Standing


@dataclass(frozen=True)
class Rescue:
    was: Path
    now: Path  # The same, unless another version lies there.

    def __str__(self) -> str:
        if self.now == self.was:
            return (
                f"Another program removed {self.was.name}, or swapped it for a copy, while it was open. "
                "Headlong has written it again, and nothing is lost."
            )
        return (
            f"Another program, perhaps a sync tool, replaced {self.was.name} while it was open. Both "
            f"versions are kept: that file is untouched, and your work goes on in {self.now.name}."
        )


def rescue(file: CampaignFile, standing: Standing) -> Rescue:
    """Write the campaign anew from its mirror, by way of a backup."""
    target = file.path if standing == "gone" else free_name(file.path, "kept")
    with explaining(target):
        _keep_pictures(file)
        backup = write_rows(file.database, file.path, schema.current_version(), mirror.PREFIX)
    return Rescue(file.path, restore(backup, file.path, target))


def _keep_pictures(file: CampaignFile) -> None:
    """Older pictures are among the backups' already, or else can still be read through the open handle."""
    for digest, data in file.database.execute(f"SELECT * FROM {mirror.PREFIX}pictures"):
        keep_picture(file.path, digest, data)
    # If the file was overwritten in place, any read may fail, so each picture is read on its own.
    with suppress(sqlite3.DatabaseError):
        for (digest,) in file.database.execute("SELECT digest FROM pictures").fetchall():
            with suppress(sqlite3.DatabaseError):
                query = "SELECT CAST(data AS BLOB) FROM pictures WHERE digest = ?"
                for (data,) in file.database.execute(query, (digest,)).fetchall():
                    if sha256(data or b"").hexdigest() == digest:
                        keep_picture(file.path, digest, data)
