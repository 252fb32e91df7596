"""The areas of the Enhanced Terrain Layer module, which kept them in a scene's flags before regions came."""

from bridge.importers.fields import Document, as_number, dig, number, section, text, values
from bridge.importers.reading import skipping


def terrain_layer_regions(scene: Document, warnings: list[str]) -> dict[str, Document]:
    """Each area as the Foundry region that would take its place."""
    regions = {}
    for key, area in section(scene, "flags.enhanced-terrain-layer").items():
        if key.startswith("terrain") and isinstance(area, dict):
            with skipping(f"{key} of {text(scene, 'name')}", warnings):
                regions[key] = _region(area)
    return regions


def _region(area: Document) -> Document:
    base = number(area, "elevation|min", 0)
    other = base + number(area, "depth", number(area, "max", base) - base)
    multiple = number(area, "multiple", 2)
    # Twice the cost is how the module says "difficult". An area with no depth lies on the ground.
    ways = ("walk", "swim") if other == base else ("walk", "swim", "fly", "burrow")
    costly = {"type": "modifyMovementCost", "system": {"difficulties": dict.fromkeys(ways, multiple)}}
    return {
        "name": text(area, "obstacle|environment").capitalize(),
        "shapes": [_shape(area)],
        "elevation": {"bottom": min(base, other), "top": max(base, other), "topInclusive": True},
        "behaviors": [{"type": "dnd5e.difficultTerrain"} if multiple == 2 else costly],
    }


def _shape(area: Document) -> Document:
    """Its points are measured from its corner. Before Foundry 10 they were pairs, and it had no shape."""
    x, y = number(area, "x", 0), number(area, "y", 0)
    width, height = number(area, "shape.width|width", 0), number(area, "shape.height|height", 0)
    if text(area, "shape.type") == "e":
        across, down = width / 2, height / 2
        return {"type": "ellipse", "x": x + across, "y": y + down, "radiusX": across, "radiusY": down}
    if text(area, "shape.type") == "r" or not dig(area, "shape.points|points"):
        return {"type": "rectangle", "x": x, "y": y, "width": width, "height": height}
    points = values(area, "shape.points|points")
    flat = [part for point in points for part in (point if isinstance(point, list) else [point])]
    moved = [as_number(part, "points") + (x, y)[at % 2] for at, part in enumerate(flat)]
    return {"type": "polygon", "points": moved}
