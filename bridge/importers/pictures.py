"""Finding the picture that a scene names, where a GM would have it."""

import hashlib
from collections.abc import Iterator
from pathlib import Path

from bridge.importers.reading import MEGABYTE, read_file
from bridge.importers.storage.folders import find_path, name_parts, usual_data_folder

MAX_PICTURE_BYTES = 300 * MEGABYTE
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".avif", ".gif", ".bmp", ".svg")

_PICTURE_FOLDERS = ("", "images", "maps", "assets", "scenes")


def digest_of(picture: bytes) -> str:
    return hashlib.sha256(picture).hexdigest()


def read_picture(path: Path) -> bytes:
    return read_file(path, MAX_PICTURE_BYTES)


def find_picture(source: str, near: Path) -> Path | None:
    """`near` is the folder of the file or package that names it. No address is ever fetched."""
    parts = name_parts(source)
    if not parts or not parts[-1].lower().endswith(PICTURE_SUFFIXES):
        return None
    found = (find_path(folder, steps) for folder, steps in _places(parts, near.absolute()))
    return next((path for path in found if path and path.is_file()), None)


def _places(parts: list[str], near: Path) -> Iterator[tuple[Path, list[str]]]:
    # A package inside Foundry's data folder, or an export beside it.
    for folder in (near, *near.parents[:3], usual_data_folder()):
        yield folder, parts
    # A package that was copied elsewhere, or renamed.
    for start in range(1, len(parts) - 1):
        yield near, parts[start:]
    for name in _PICTURE_FOLDERS:
        yield near, [name, parts[-1]] if name else parts[-1:]
