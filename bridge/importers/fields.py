"""Fields of other programs' JSON, where a number may be a string and null means the same as missing.

A path is dotted. Alternatives, for a field that moved between versions, are joined with `|`.
"""

import math
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, TypeVar

from bridge.importers.reading import UnreadableError

Document = Mapping[str, Any]
_Default = TypeVar("_Default", float, None)

_LARGEST = 1e12  # Beyond any real coordinate, and small enough that no product of two overflows.
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d\d?$)")
_YES = ("true", "yes", "1")


@lru_cache(maxsize=1024)
def _steps(path: str) -> list[list[str]]:
    return [alternative.split(".") for alternative in path.split("|")]


def dig(document: object, path: str) -> Any:
    """The first alternative that holds something, else None."""
    for steps in _steps(path):
        value = document
        for step in steps:
            value = value.get(step) if isinstance(value, dict) else None
        if value is not None and value != "":
            return value
    return None


def as_number(value: object, field: str) -> float:
    try:
        amount = float(_DECIMAL_COMMA.sub(".", value.strip()) if isinstance(value, str) else value)  # type: ignore[arg-type]
    except (TypeError, ValueError, OverflowError):
        amount = math.nan
    if not abs(amount) <= _LARGEST:
        raise UnreadableError(f"{field} should be a number, not {quoted(value)}")
    return amount


def number(document: object, path: str, default: _Default) -> float | _Default:
    value = dig(document, path)
    return default if value is None else as_number(value, path.partition("|")[0])


def required_number(document: object, path: str) -> float:
    if (amount := number(document, path, None)) is None:
        raise UnreadableError(f"{path.partition('|')[0]} is missing")
    return amount


def text(document: object, path: str) -> str:
    value = dig(document, path)
    if isinstance(value, float) and value.is_integer():
        value = int(value)  # Some tools write every number with a point.
    return str(value).strip() if isinstance(value, str | int | float) else ""


def is_yes(value: object) -> bool:
    return str(value).strip().lower() in _YES


def flag(document: object, path: str) -> bool:
    return is_yes(dig(document, path))


def section(document: object, path: str) -> Document:
    value = dig(document, path)
    return value if isinstance(value, dict) else {}


def values(document: object, path: str) -> list[Any]:
    """A list, which some versions store as an object by id, and some tools as its only member."""
    value = dig(document, path)
    if isinstance(value, dict):
        return list(value.values())
    return value if isinstance(value, list) else [] if value is None else [value]


def children(document: object, path: str) -> list[Document]:
    return [child for child in values(document, path) if isinstance(child, dict)]


def words(document: object, path: str) -> list[str]:
    return [word.strip() for word in values(document, path) if isinstance(word, str) and word.strip()]


def slug(name: str) -> str:
    return "-".join(re.findall(r"\w+", re.sub("['’]", "", name.lower())))


def quoted(value: object) -> str:
    shown = str(value)
    return f'"{shown[:60]}…"' if len(shown) > 60 else f'"{shown}"'
