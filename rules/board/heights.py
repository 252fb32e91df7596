"""A change of height, spread along a leg so that the diagonal rule pays for most of it."""

import math
from collections.abc import Iterator, Sequence

from rules.board.route import Stride
from rules.board.tariff import Posture
from rules.scene import Point


def cruising(before: Posture, after: Posture) -> Posture:
    """The posture in which a leg between two others is searched: the higher flight, or the deeper tunnel."""
    heights = [each for each in (before, after) if each.altitude is not None]
    if len(heights) < 2:
        return heights[0] if heights else before
    return max(
        heights,
        key=lambda each: (each.altitude or 0, 0) if _either_flies(heights) else (0, -(each.altitude or 0)),
    )


def _either_flies(postures: Sequence[Posture]) -> bool:
    return any((each.altitude or 0) > 0 for each in postures)


def slopes(
    start: Point, strides: Sequence[Stride], heights: tuple[float, float], step: float, *, early: bool
) -> Iterator[list[Stride]]:
    """Ways to get from one height to another, each with more of it straight up or down than the last.

    `early` makes the change at once, to reach the cruising height. Otherwise it is left to the end.
    """
    first, last = heights
    count = math.ceil(abs(last - first) / step - 1e-9)
    levels = [first + math.copysign(step * number, last - first) for number in range(1, count)] + [last]
    least = max(0, count - len(strides))
    for vertical in sorted({least, min(least + 1, count), (least + count + 1) // 2, count}):
        slanted = count - vertical
        if early:
            rising = levels[vertical:] + [last] * (len(strides) - slanted)
            yield [Stride(start, level) for level in levels[:vertical]] + _at_heights(strides, rising)
        else:
            sinking = [first] * (len(strides) - slanted) + levels[:slanted]
            end = strides[-1].at if strides else start
            yield _at_heights(strides, sinking) + [Stride(end, level) for level in levels[slanted:]]


def in_cell_lengths(start: Point, strides: Sequence[Stride]) -> list[Stride]:
    """With no grid: the same lines, cut so that each part can be at a height of its own."""
    parts = []
    for stride in strides:
        (x, y), count = start, math.ceil(math.dist(start, stride.at))
        dx, dy = stride.at[0] - x, stride.at[1] - y
        parts += [stride._replace(at=(x + dx * n / count, y + dy * n / count)) for n in range(1, count)]
        parts.append(stride)
        start = stride.at
    return parts


def _at_heights(strides: Sequence[Stride], heights: Sequence[float]) -> list[Stride]:
    return [stride._replace(elevation=height) for stride, height in zip(strides, heights, strict=True)]
