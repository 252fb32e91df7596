"""A battle map that the tests draw for themselves, and the shapes of what is on it, in cells."""

from io import BytesIO

import numpy as np
import shapely
from PIL import Image

COLUMNS, ROWS = 24, 16

RIVER = shapely.LineString([(-1, 9), (6, 8), (12, 10), (25, 8.5)]).buffer(1.4)
POND = shapely.Point(20.5, 13.5).buffer(1.7)
STREAM = shapely.LineString([(12.5, -1), (12.5, 9)]).buffer(0.19)
WOODS = shapely.union_all([shapely.Point(4, 3).buffer(2.6), shapely.Point(19, 3).buffer(2.2)])
BOULDERS = shapely.union_all([shapely.Point(3.5, 13.5).buffer(1.6), shapely.Point(9.5, 14).buffer(1.3)])
WATER = shapely.union_all([RIVER, POND, STREAM])

_GRASS = (104, 132, 62)
_PIXELS = 20  # To a cell.


def picture():
    """The woods have the grass's own colour, so only their texture tells them apart. Light falls unevenly."""
    random = np.random.default_rng(1)
    y, x = (np.indices((ROWS * _PIXELS, COLUMNS * _PIXELS)) + 0.5) / _PIXELS
    pixels = np.full((*x.shape, 3), _GRASS, float) + random.normal(0, 3, (*x.shape, 1))
    for shape, colour, grain in (
        (WOODS, _GRASS, 30),
        (BOULDERS, (140, 138, 134), 8),
        (WATER, (52, 104, 150), 2),
    ):
        inside = shapely.contains_xy(shape, x, y)
        pixels[inside] = colour + random.normal(0, grain, (inside.sum(), 1))
    light = 1 + 0.1 * np.sin(x / 3) * np.cos(y / 4)
    return Image.fromarray((pixels * light[..., None]).clip(0, 255).astype(np.uint8))


def png():
    picture().save(buffer := BytesIO(), "PNG")
    return buffer.getvalue()


def covered(grid, shape, share):
    """The cells of which the shape covers more than that share."""
    cells = [(column, row) for column in range(grid.columns) for row in range(grid.rows)]
    outlines = shapely.polygons([grid.corners(cell) for cell in cells])
    shares = shapely.area(shapely.intersection(outlines, shape)) / shapely.area(outlines)
    return {cell for cell, each in zip(cells, shares, strict=True) if each > share}
