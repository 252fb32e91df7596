"""Small array tools that the board's modules share."""

from collections.abc import Iterable
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]
Array = NDArray[Any]
Record = Any  # One row of a table, whose fields are read by name.


def record(**fields: str) -> np.dtype[np.void]:
    """The type of a table's rows, from each field's name and numpy's code for its type."""
    return np.dtype(list(fields.items()), align=True)


def spread_ranges(first: Ints, last: Ints) -> tuple[Ints, Ints]:
    """Every whole number in each inclusive range: which range it is from, and the number."""
    counts = np.maximum(last - first + 1, 0)
    owner = np.repeat(np.arange(len(counts)), counts)
    return owner, np.arange(len(owner)) + (first - np.cumsum(counts) + counts)[owner]


def ahead(values: Array, offset: int) -> Array:
    """At each index, the value that lies `offset` further on. It wraps round, into the closed margin."""
    if not (cut := offset % len(values)):
        return values
    return np.concatenate((values[cut:], values[:cut]))


def over(combine: np.ufunc, values: Array, offsets: Iterable[int]) -> Array:
    """At each index, the values at all those offsets from it, combined."""
    return reduce(combine, (ahead(values, offset) for offset in offsets))
