"""The limits on a map's size, checked before any work is spent on it."""

from bridge.importers.reading import UnreadableError
from rules.scene import MAX_CELLS, MAX_WALLS


def check_extent(columns: int, rows: int) -> None:
    if min(columns, rows) < 1:
        raise UnreadableError(f"its size, {columns} × {rows} cells, leaves no map")
    if columns * rows > MAX_CELLS:
        raise UnreadableError(f"its {columns:,} × {rows:,} cells are more than the limit of {MAX_CELLS:,}")


def check_wall_count(count: int) -> None:
    if count > MAX_WALLS:
        raise UnreadableError(f"its {count:,} walls are more than the limit of {MAX_WALLS:,}")
