"""The shapes of a Foundry region, joined into polygons."""

import math
from collections.abc import Callable

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from bridge.importers.fields import (
    Document,
    as_number,
    children,
    flag,
    number,
    quoted,
    required_number,
    section,
    text,
    values,
)
from bridge.importers.reading import UnreadableError
from rules.board.geometry.grid import Grid
from rules.scene import Point, Polygon, Scene

MAX_SHAPES = 10_000

_ARC_STEPS = 16  # In a quarter turn.
_SEAM = 0.01  # Pixels. Closes the hairline between neighbouring cells.


def polygons_of(shapes: list[Document], scene: Scene) -> tuple[Polygon, ...]:
    """Shapes apply in order, and a hole is cut from those before it."""
    if len(shapes) > MAX_SHAPES:
        raise UnreadableError(f"it has more shapes than the limit of {MAX_SHAPES:,}")
    pieces: list[BaseGeometry] = []
    for shape in shapes:
        area = _area(shape, scene)
        if flag(shape, "hole"):
            pieces = [shapely.union_all(pieces).difference(area)]
        else:
            pieces.append(area)

    def in_cells(ring: shapely.LinearRing) -> tuple[Point, ...]:
        return tuple((x / scene.pixels_per_cell, y / scene.pixels_per_cell) for x, y in ring.coords[:-1])

    return tuple(
        Polygon(outline=in_cells(part.exterior), holes=tuple(map(in_cells, part.interiors)))
        for part in shapely.get_parts(shapely.union_all(pieces))
        if isinstance(part, shapely.Polygon) and part.area
    )


def _area(shape: Document, scene: Scene) -> BaseGeometry:
    kind = text(shape, "type").lower()
    if kind not in _SHAPES:
        raise UnreadableError(f"a shape's type, {quoted(kind)}, is not known")
    return shapely.make_valid(_SHAPES[kind](shape, scene), method="structure", keep_collapsed=False)


def _placed(area: BaseGeometry, shape: Document) -> BaseGeometry:
    """Turned about its origin, which then moves to the shape's x and y."""
    turned = affinity.rotate(area, number(shape, "rotation", 0), origin=(0, 0))
    return affinity.translate(turned, number(shape, "x", 0), number(shape, "y", 0))


def _disc(radius: float) -> BaseGeometry:
    return shapely.Point(0, 0).buffer(radius, quad_segs=_ARC_STEPS)


def _rectangle(shape: Document, _: Scene) -> BaseGeometry:
    width, height = required_number(shape, "width"), required_number(shape, "height")
    # Version 14 added the anchor, and turns a rectangle about it instead of about the centre.
    if "anchorX" not in shape:
        centred = _placed(shapely.box(-width / 2, -height / 2, width / 2, height / 2), shape)
        return affinity.translate(centred, width / 2, height / 2)
    left, top = -number(shape, "anchorX", 0) * width, -number(shape, "anchorY", 0) * height
    return _placed(shapely.box(left, top, left + width, top + height), shape)


def _ellipse(shape: Document, _: Scene) -> BaseGeometry:
    across, down = required_number(shape, "radius|radiusX"), required_number(shape, "radius|radiusY")
    return _placed(affinity.scale(_disc(1), across, down, origin=(0, 0)), shape)


def _polygon(shape: Document, _: Scene) -> BaseGeometry:
    flat = [as_number(part, "points") for part in values(shape, "points")]
    corners = list(zip(flat[::2], flat[1::2], strict=False))
    return shapely.Polygon(corners if len(corners) > 2 else None)


def _ring(shape: Document, _: Scene) -> BaseGeometry:
    radius = required_number(shape, "radius")
    outer, inner = radius + number(shape, "outerWidth", 0), radius - number(shape, "innerWidth", 0)
    return _placed(_disc(outer).difference(_disc(inner)), shape)


def _line(shape: Document, _: Scene) -> BaseGeometry:
    half = required_number(shape, "width") / 2
    return _placed(shapely.box(0, -half, required_number(shape, "length"), half), shape)


def _cone(shape: Document, _: Scene) -> BaseGeometry:
    radius, half = (
        required_number(shape, "radius"),
        math.radians(min(required_number(shape, "angle"), 360)) / 2,
    )
    curvature = text(shape, "curvature") if 0 < half < math.pi / 2 else "round"
    sweep = [step / _ARC_STEPS for step in range(-_ARC_STEPS, _ARC_STEPS + 1)]
    if curvature == "flat":
        rim = [(radius, side * radius * math.tan(half)) for side in (-1, 1)]
    elif curvature == "semicircle":
        depth = radius / (1 + math.tan(half))
        cap = radius - depth
        rim = [(depth + cap * math.cos(at * math.pi / 2), cap * math.sin(at * math.pi / 2)) for at in sweep]
    else:
        rim = [(radius * math.cos(at * half), radius * math.sin(at * half)) for at in sweep]
    return _placed(shapely.Polygon([(0, 0), *rim]), shape)


def _token(shape: Document, scene: Scene) -> BaseGeometry:
    width, height = (number(shape, side, 1) * scene.pixels_per_cell for side in ("width", "height"))
    return _placed(shapely.box(0, 0, width, height), shape)


def _emanation(shape: Document, scene: Scene) -> BaseGeometry:
    return _area(section(shape, "base"), scene).buffer(number(shape, "radius", 0), quad_segs=_ARC_STEPS)


def _cells(shape: Document, scene: Scene) -> BaseGeometry:
    offsets = children(shape, "offsets")
    cells = [(int(required_number(offset, "j")), int(required_number(offset, "i"))) for offset in offsets]
    grid, size = Grid.of(scene), scene.pixels_per_cell
    outlines = [shapely.Polygon([(x * size, y * size) for x, y in grid.corners(cell)]) for cell in cells]
    joined = shapely.union_all([outline.buffer(_SEAM, join_style="mitre") for outline in outlines])
    return joined.buffer(-_SEAM, join_style="mitre")


_SHAPES: dict[str, Callable[[Document, Scene], BaseGeometry]] = {
    "rectangle": _rectangle, "circle": _ellipse, "ellipse": _ellipse, "polygon": _polygon, "ring": _ring,
    "line": _line, "cone": _cone, "token": _token, "emanation": _emanation, "grid": _cells,
}  # fmt: skip
