"""Where Foundry keeps things, and how its documents name them."""

import unicodedata
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from platformdirs import user_data_path

from bridge.importers.fields import text
from bridge.importers.reading import UnreadableError, read_json


def usual_data_folder() -> Path:
    """The Data folder of a Foundry on this computer, if there is one."""
    home = user_data_path("FoundryVTT", appauthor=False)
    with suppress(OSError, UnreadableError):
        home = Path(text(read_json(home / "Config" / "options.json"), "dataPath") or home)
    return home / "Data"


def name_parts(source: str) -> list[str]:
    """The folders and the file that a document's path names, with nothing that could lead out of a folder."""
    path = unquote(source.partition("?")[0]).replace("\\", "/")
    return [part for part in path.split("/") if part not in ("", ".", "..") and ":" not in part]


def find_path(folder: Path, parts: list[str]) -> Path | None:
    """Whatever the letter case, and however accents are encoded: folders move between systems."""
    try:
        for part in parts:
            exact = folder / part
            folder = (
                exact
                if exact.exists()
                else next(it for it in folder.iterdir() if _key(it.name) == _key(part))
            )
    except (OSError, ValueError, StopIteration):
        return None
    return folder


def _key(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
