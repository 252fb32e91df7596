"""The records of a LevelDB folder, read from a copy so that Foundry may have it open."""

import re
import shutil
import struct
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from rleveldb import KeyState, RawLevelDb  # type: ignore[import-untyped]

from bridge.importers.reading import MEGABYTE, UnreadableError, read_file

MAX_DATABASE_BYTES = 2000 * MEGABYTE

_ATTEMPTS = 3
_BLOCK = 32_768
_FRAGMENT_HEADER = struct.Struct("<4xHB")  # A checksum, the length and the type.
_ENDS_A_RECORD = (1, 4)
_TABLE_MAGIC = bytes.fromhex("57fb808b247547db")
_DATA_FILE = re.compile(r"(\d+)\.(ldb|sst|log)", re.IGNORECASE)
_LOG_NUMBER, _DELETED_TABLE, _NEW_TABLE = 2, 6, 7
# The fields of each kind of entry in a manifest: a number, or a string that starts with its length.
_ENTRY_FIELDS = {
    1: "s",
    _LOG_NUMBER: "n",
    3: "n",
    4: "n",
    5: "ns",
    _DELETED_TABLE: "nn",
    _NEW_TABLE: "nnnss",
    9: "n",
}


def is_leveldb(folder: Path) -> bool:
    return folder.is_dir() and (bool(_data_files(folder, tables_only=True)) or (folder / "CURRENT").is_file())


def read_leveldb(folder: Path, warnings: list[str]) -> dict[bytes, bytes]:
    """The newest value of each key that has not been deleted."""
    with TemporaryDirectory(prefix="headlong-") as scratch:
        copy = _copy(folder, Path(scratch), warnings)
        try:
            with RawLevelDb(str(copy)) as database:
                records = database.iterate_records_raw()
        except BaseException as error:
            # The reader is written in Rust, whose panics derive from BaseException.
            if not isinstance(error, Exception) and type(error).__name__ != "PanicException":
                raise
            raise UnreadableError(f"its database is damaged: {error}") from error
    records.sort(key=lambda record: record.seq)
    deleted = KeyState.Deleted
    newest = {record.user_key: record for record in records}
    return {key: record.value for key, record in newest.items() if record.state != deleted}


def _copy(folder: Path, scratch: Path, warnings: list[str]) -> Path:
    """A running Foundry may compact its files at any moment, and then the copy starts again."""
    for attempt in range(_ATTEMPTS):
        copy = scratch / str(attempt)
        copy.mkdir()
        faults: list[str] = []
        try:
            files = _live_files(folder, faults)
            _copy_files(files, copy, faults)
            if files == _live_files(folder, []):
                warnings += (f"{folder.name}: {fault}" for fault in faults)
                return copy
        except FileNotFoundError:
            continue
    raise UnreadableError("Foundry kept rewriting it; try again in a moment")


def _copy_files(files: list[Path], copy: Path, faults: list[str]) -> None:
    if sum(file.stat().st_size for file in files) > MAX_DATABASE_BYTES:
        raise UnreadableError(f"it is larger than the limit of {MAX_DATABASE_BYTES / MEGABYTE:g} MB")
    for index, file in enumerate(files):
        # The reader takes only names of six digits, and passes over a broken table without a word.
        copied = Path(shutil.copyfile(file, copy / f"{index:06}{file.suffix.lower()}"))
        if copied.suffix != ".log" and not _is_whole_table(copied):
            faults.append(f"{file.name} is damaged, so its documents are missing.")
            copied.unlink()


def _is_whole_table(table: Path) -> bool:
    with table.open("rb") as file:
        file.seek(max(0, table.stat().st_size - len(_TABLE_MAGIC)))
        return file.read() == _TABLE_MAGIC


def _data_files(folder: Path, *, tables_only: bool = False) -> dict[int, Path]:
    named = ((_DATA_FILE.fullmatch(file.name), file) for file in sorted(folder.iterdir()) if file.is_file())
    return {
        int(name[1]): file for name, file in named if name and not (tables_only and name[2].lower() == "log")
    }


def _live_files(folder: Path, faults: list[str]) -> list[Path]:
    """Those that the manifest lists: a left-over table would bring deleted documents back."""
    files = _data_files(folder)
    try:
        name = read_file(folder / "CURRENT").decode("utf-8-sig").strip()
        tables, first_log = _manifest_state(read_file(folder / Path(name).name))
    except (OSError, ValueError, LookupError, UnreadableError):
        faults.append("its manifest is missing or damaged, so deleted documents may show.")
        return list(files.values())
    if missing := tables - files.keys():
        faults.append(f"{min(missing):06}.ldb is missing, so documents may be missing or out of date.")
        return list(files.values())
    logs = {key for key, file in files.items() if file.suffix.lower() == ".log" and key >= first_log}
    return [files[key] for key in sorted(tables | logs)]


def _manifest_state(manifest: bytes) -> tuple[set[int], int]:
    tables: set[tuple[int, ...]] = set()  # Level and number, as a table may move between levels.
    logs = []
    for record in _log_records(manifest):
        stream = BytesIO(record)
        while stream.tell() < len(record):
            tag = _varint(stream)
            numbers = tuple(_field(stream, kind) for kind in _ENTRY_FIELDS[tag])
            if tag == _LOG_NUMBER:
                logs.append(numbers[0])
            elif tag == _NEW_TABLE:
                tables.add(numbers[:2])
            elif tag == _DELETED_TABLE:
                tables.discard(numbers)
    return {table for _, table in tables}, logs[-1]


def _log_records(log: bytes) -> Iterator[bytes]:
    """A record that was still being written when the file was read is not yet a record."""
    record = b""
    for start in range(0, len(log), _BLOCK):
        block = BytesIO(log[start : start + _BLOCK])
        while len(header := block.read(_FRAGMENT_HEADER.size)) == _FRAGMENT_HEADER.size:
            length, kind = _FRAGMENT_HEADER.unpack(header)
            record += (fragment := block.read(length))
            if kind in _ENDS_A_RECORD and len(fragment) == length:
                yield record
                record = b""


def _field(stream: BytesIO, kind: str) -> int:
    value = _varint(stream)
    if kind == "s":
        stream.read(min(value, MEGABYTE))
    return value


def _varint(stream: BytesIO) -> int:
    value = 0
    for shift in range(0, 70, 7):
        byte = stream.read(1)[0]
        value |= (byte & 0x7F) << shift
        if byte < 0x80:
            return value
    raise ValueError("a number does not end")
