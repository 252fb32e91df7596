"""Gets the module into Foundry: copied into a local data folder, or zipped for a hosted game."""

import json
import os
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from platformdirs import user_data_path

from rules.errors import HeadlongError

_ID = "headlong"
_SOURCE = Path(__file__).with_name("module")


def module_version() -> str:
    return str(json.loads((_SOURCE / "module.json").read_bytes())["version"])


def find_foundry_data() -> Path | None:
    """This computer's Foundry user data folder, if it is where Foundry puts it or where its options say."""
    usual = [user_data_path("FoundryVTT", appauthor=False)]
    if sys.platform == "linux":
        usual += [Path.home() / ".local/share/FoundryVTT", Path.home() / "FoundryVTT"]
    for folder in usual:
        moved = _json_field(folder / "Config/options.json", "dataPath")
        for candidate in (Path(moved), folder) if moved else (folder,):
            if os.path.isdir(candidate / "Data"):  # noqa: PTH112 - Unlike Path's, it never raises.
                return candidate
    return None


def installed_version(foundry_data: Path) -> str | None:
    return _json_field(_modules_folder(foundry_data) / _ID / "module.json", "version")


def install(foundry_data: Path) -> Path:
    """Replaces any earlier copy, which stays if this one cannot be written. Returns the module's folder."""
    modules = _modules_folder(foundry_data)
    target = modules / _ID
    try:
        modules.mkdir(exist_ok=True)
        with TemporaryDirectory(dir=modules.parent) as scratch:
            new, old = Path(scratch, "new"), Path(scratch, "old")
            for file in _files():
                copy = new / file.relative_to(_SOURCE)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, copy)
            if target.exists():
                target.rename(old)
            try:
                new.rename(target)
            except OSError:
                if old.exists():
                    old.rename(target)
                raise
    except OSError as error:
        raise HeadlongError(f"Cannot install the module in {modules}: {error.strerror}.") from error
    return target


def write_zip(path: Path) -> None:
    """The zip holds one folder, to be unpacked into the host's Data/modules."""
    try:
        with ZipFile(path, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
            for file in _files():
                archive.write(file, _ID / file.relative_to(_SOURCE))
    except OSError as error:
        raise HeadlongError(f"Cannot write {path}: {error.strerror}.") from error


def _files() -> list[Path]:
    return sorted(file for file in _SOURCE.rglob("*") if file.suffix in (".json", ".js", ".css"))


def _modules_folder(foundry_data: Path) -> Path:
    """People pick the user data folder, the Data folder in it, or the modules folder in that."""
    for data in (foundry_data / "Data", foundry_data, foundry_data.parent):
        if (data / "worlds").is_dir() or (data / "systems").is_dir():
            return data / "modules"
    raise HeadlongError(
        f"{foundry_data} is not Foundry's user data folder, which holds Data/worlds. "
        "Foundry shows its path on the setup screen, under Configure."
    )


def _json_field(path: Path, key: str) -> str | None:
    try:
        value = json.loads(path.read_bytes())[key]
    except (OSError, ValueError, LookupError, TypeError):
        return None
    return value if isinstance(value, str) else None
