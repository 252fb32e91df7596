"""Counts and lists, as a sentence has them."""

from collections.abc import Sequence


def counted(count: int, thing: str) -> str:
    """Such as "1 cell" and "1,200 cells"."""
    return f"{count:,} {thing}{'s' * (count != 1)}"


def listed(names: Sequence[str], most: int | None = None) -> str:
    """Such as "Ada, Bo and Cy". With more than `most` names, the last place says how many are left out."""
    if most and len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1:,} more"]
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))
