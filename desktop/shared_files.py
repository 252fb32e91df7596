"""Writing the small JSON files that tables pass around."""

from pathlib import Path

from rules.errors import HeadlongError
from rules.values import Value


def write_shared(path: Path, content: Value) -> None:
    try:
        path.write_text(content.model_dump_json(indent=2), "utf-8")
    except OSError as error:
        raise HeadlongError(f"Cannot write {path}: {error.strerror}.") from error
