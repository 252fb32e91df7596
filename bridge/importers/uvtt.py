"""Universal VTT maps, as Dungeondraft, Dungeon Alchemist and others export them."""

import base64
import math
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from bridge.importers.extent import check_extent, check_wall_count
from bridge.importers.fields import Document, children, dig, flag, number, required_number, text, values
from bridge.importers.imported import Imported
from bridge.importers.pictures import PICTURE_SUFFIXES, digest_of, find_picture, read_picture
from bridge.importers.reading import UnreadableError, naming, skipping
from rules.scene import Picture, Point, Scene, Wall


def is_uvtt(document: Document) -> bool:
    return "resolution" in document or "line_of_sight" in document


def imported_from_uvtt(document: Document, scene_id: str, path: Path) -> Imported:
    imported = Imported()
    width, height = (required_number(document, f"resolution.map_size.{axis}") for axis in "xy")
    check_extent(math.ceil(width), math.ceil(height))
    picture = None
    with skipping(f"the picture of {path.stem}", imported.warnings):
        if data := _picture_bytes(document, path):
            picture = Picture(digest=digest_of(data), width=width, height=height)
            imported.pictures[picture.digest] = data
    imported.scenes[scene_id] = Scene(
        id=scene_id,
        name=path.stem,
        columns=math.ceil(width),
        rows=math.ceil(height),
        pixels_per_cell=number(document, "resolution.pixels_per_grid", 0) or 100,
        walls=_keyed(_walls(document, path.stem, imported.warnings)),
        picture=picture,
    )
    return imported


def _picture_bytes(document: Document, path: Path) -> bytes:
    """Dungeon Alchemist may save the picture beside the map instead of in it."""
    if encoded := text(document, "image"):
        try:
            return base64.b64decode(encoded.rpartition(",")[2] + "==")
        except ValueError as error:
            raise UnreadableError("it is not valid base64") from error
    beside = (find_picture(path.stem + suffix, path.parent) for suffix in PICTURE_SUFFIXES)
    return next((read_picture(found) for found in beside if found), b"")


def _walls(document: Document, name: str, warnings: list[str]) -> Iterator[Wall]:
    origin = number(document, "resolution.map_origin.x", 0), number(document, "resolution.map_origin.y", 0)
    outlines = [*values(document, "line_of_sight"), *values(document, "objects_line_of_sight")]
    lines = [line for line in outlines if isinstance(line, list) and line]
    portals = children(document, "portals")
    check_wall_count(sum(len(line) - 1 for line in lines) + len(portals))
    for index, line in enumerate(lines, start=1):
        with skipping(f"outline {index} of {name}", warnings):
            yield from (Wall(start=start, end=end) for start, end in pairwise(_points(line, origin)))
    for index, portal in enumerate(portals, start=1):
        with skipping(f"portal {index} of {name}", warnings), naming("bounds"):
            ends = _points(values(portal, "bounds"), origin)
            if len(ends) < 2:
                raise UnreadableError("two points are needed")
            # Dungeondraft marks as closed whatever blocks light, so the rest are windows.
            window = dig(portal, "closed") is not None and not flag(portal, "closed")
            yield Wall(start=ends[0], end=ends[-1], door="closed", blocks_sight=not window, window=window)


def _points(points: list[object], origin: Point) -> list[Point]:
    return [
        (required_number(each, "x") - origin[0], required_number(each, "y") - origin[1]) for each in points
    ]


def _keyed(walls: Iterator[Wall]) -> dict[str, Wall]:
    """The format has no ids. A wall is known by its place, which survives edits elsewhere on the map."""
    keyed: dict[str, Wall] = {}
    copies: dict[str, int] = {}
    for wall in walls:
        place = ",".join(f"{part:g}" for part in (*wall.start, *wall.end))
        copies[place] = copies.get(place, 0) + 1
        keyed[f"{place}#{copies[place]}"] = wall
    return keyed
