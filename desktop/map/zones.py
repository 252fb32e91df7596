"""How spells' zones look: the very cells that they cover, in a colour that nothing else has."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtGui import QPainter

from desktop.map.camera import Camera
from desktop.map.ink import MAGIC, colour, haloed
from desktop.map.labels import Tag
from desktop.map.patterns import pattern_brush
from desktop.map.shapes import CellShape
from rules.board.geometry.grid import Grid
from rules.scene import Cell, Scene, Zone
from rules.token import Token

_TAGS_FROM = 10  # Pixels to a cell.


class _Drawn(NamedTuple):
    zone: Zone
    cells: frozenset[Cell]
    shape: CellShape


def describe_zone(zone: Zone) -> list[str]:
    """What it does, in a few words each."""
    effect = zone.effect
    facts = (
        effect.impassable and "impassable",
        effect.difficult and "difficult",
        effect.multiplier > 1 and f"costs × {effect.multiplier:g}",
        effect.halves_speed and "halves speed",
        effect.damage and f"{effect.damage}{' for each step' if effect.damage_every else ''}",
        effect.save and f"{effect.save.capitalize()} save{f' DC {zone.dc}' if zone.dc else ''}",
        effect.casting_save and f"{effect.casting_save.capitalize()} save when cast",
        zone.secret and "secret",
    )
    return [fact for fact in facts if isinstance(fact, str)]


def paint_zone(painter: QPainter, camera: Camera, shape: CellShape, *, hurts: bool = False) -> None:
    marks = [pattern_brush("dots", MAGIC, camera, 190)] if hurts else []
    shape.paint(painter, camera, colour("#9d3df5", 78), *marks)
    shape.outline(painter, camera, *haloed(MAGIC, 1.8, dashes=(3, 2)))


class ZoneArt:
    def __init__(self, scene: Scene, level: str, tokens: Sequence[Token]) -> None:
        """An aura follows its owner among the `tokens`, which are those of this level."""
        self._drawn: dict[str, _Drawn] = {}
        grid, owners = Grid.of(scene), {token.id: token for token in tokens}
        for name, zone in scene.zones.items():
            from rules.board.terrain.areas import cells_in  # Here, so that the first window does not wait.

            is_here = zone.area.shape == "aura" or zone.is_on(level)
            if is_here and (cells := cells_in(zone.area, grid, owners.get(zone.owner))):
                self._drawn[name] = _Drawn(zone, frozenset(cells), CellShape(grid, cells))

    def at(self, cell: Cell) -> dict[str, Zone]:
        return {name: each.zone for name, each in self._drawn.items() if cell in each.cells}

    def paint(self, painter: QPainter, camera: Camera) -> None:
        for zone, _, shape in self._drawn.values():
            paint_zone(painter, camera, shape, hurts=zone.effect.damage is not None)

    def tags(self, camera: Camera) -> Iterator[Tag]:
        """At the top of each, where it covers nobody inside, or else at its foot or in its middle."""
        for zone, _, shape in self._drawn.values() if camera.scale >= _TAGS_FROM else ():
            xs, ys = shape.centres.T
            top, *others = (
                camera.to_screen((xs.mean(), y)) for y in (ys.min() - 0.5, ys.max() + 0.5, ys.mean())
            )
            yield Tag(
                top, zone.name, MAGIC, "eye-off" if zone.secret else "auto-fix", elsewhere=tuple(others)
            )
