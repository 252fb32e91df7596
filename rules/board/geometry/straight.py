"""The path of a token that is dragged straight to a place, whatever is in the way."""

from rules.board.geometry.grid import Grid
from rules.board.route import Stride
from rules.scene import Point


def straight(
    grid: Grid, start: Point, stride: Stride, height: float, *, diagonal: bool = True
) -> list[Stride]:
    """One stride for each cell. The height, which starts at `height`, changes as early as it can."""
    if grid.is_gridless or stride.motion == "jump":
        return [stride]
    cells = grid.line(
        (round(start[0]), round(start[1])), (round(stride.at[0]), round(stride.at[1])), diagonal=diagonal
    )
    if stride.elevation is None or not cells:
        return [stride._replace(at=cell) for cell in cells] or [stride]
    rise, strides = stride.elevation - height, []
    for number, cell in enumerate(cells, 1):
        # A descent is left to the end, so that neither way does it skim the ground.
        steps = number if rise > 0 else grid.steps_in(rise) - (len(cells) - number)
        change = abs(rise) if number == len(cells) else min(abs(rise), max(steps, 0) * grid.cell_feet)
        strides.append(stride._replace(at=cell, elevation=height + (change if rise > 0 else -change)))
    return strides
