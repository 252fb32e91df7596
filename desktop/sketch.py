"""Maps that are written as text, one character a cell."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby

from rules.scene import Patch, Terrain


def paint_of(rows: Sequence[str], legend: Mapping[str, Terrain]) -> tuple[Patch, ...]:
    """A character that is not in the legend is plain ground."""
    runs: defaultdict[str, list[tuple[int, int, int]]] = defaultdict(list)
    for row, text in enumerate(rows):
        column = 0
        for character, alike in groupby(text):
            width = len(list(alike))
            runs[character].append((row, column, column + width - 1))
            column += width
    return tuple(Patch(terrain=legend[each], runs=tuple(runs[each])) for each in legend if each in runs)
